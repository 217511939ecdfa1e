import { fieldsOf, type Profile } from '../core/decoders/profile.js';
import type { DecodeFailure } from '../core/diagnostics/diagnostic.js';
import type { Result } from '../core/diagnostics/fault.js';
import { refuse } from '../core/diagnostics/locate.js';
import { toText } from '../core/diagnostics/text.js';
import { parseDocument } from '../core/header/document.js';
import { findPair } from '../core/header/tree.js';
import { findMalformedDelimiter } from '../core/near-miss/delimiter.js';
import { decodeRefusing, NEAR_MISSES } from '../decode.js';
import { identityOf } from '../trees/places.js';
import { readBounded } from '../trees/read.js';
import type { Candidate } from './discover.js';
import { type Name, toName } from './names.js';
import type { Settings } from './options.js';

export interface Format<M> {
  readonly profile: Profile<M>;
  /** For a body that follows a header. */
  readonly trim: (body: string) => string;
}

/** What a file gives, wherever it stands. So its diagnostics have no source yet. */
export type Outcome<M> = (
  | { readonly ok: true; readonly metadata: M; readonly body: string }
  | DecodeFailure
) & {
  /** The header's `name`. */
  readonly declared?: Name | undefined;
};

/** The files that the catalogs of one bundle have read, by `identityOf`. */
export type Texts = Map<string, { readonly bytes: number; readonly text: Result<string> }>;

/** Reads and decodes the files of one catalog, each once, however many links lead to it. */
export class Reader<M extends object> {
  readonly #format: Format<M>;
  readonly #settings: Settings;
  readonly #texts: Texts | undefined;
  readonly #outcomes = new Map<string, Outcome<M>>();
  #totalBytes = 0;

  constructor(format: Format<M>, settings: Settings, texts: Texts | undefined) {
    this.#format = format;
    this.#settings = settings;
    this.#texts = texts;
  }

  get totalBytes(): number {
    return this.#totalBytes;
  }

  read(source: Candidate['source']): Outcome<M> {
    if (typeof source === 'string') return this.#decode(source);
    if (!source.ok) return refuse('', '', source.faults);
    const { real } = source.value;
    const { fs, maxFileBytes } = this.#settings;
    const file = identityOf(real, fs);
    return remembered(this.#outcomes, file, () => {
      const { bytes, text } = remembered(this.#texts, file, () => {
        const read = readBounded(real, maxFileBytes, fs);
        return read.ok ? { bytes: read.value.length, text: toText(read.value) } : { bytes: 0, text: read };
      });
      this.#totalBytes += bytes;
      return text.ok ? this.#decode(text.value) : refuse('', '', text.faults);
    });
  }

  #decode(content: string): Outcome<M> {
    const { profile, trim } = this.#format;
    const inspectors = this.#settings.strict ? NEAR_MISSES : [findMalformedDelimiter];
    const result = decodeRefusing(inspectors, { source: '', content, profile });
    if (!result.ok) return { ...result, declared: nameInRefused(content, profile) };

    const { metadata, hasFrontmatter } = result;
    const slice = hasFrontmatter ? trim(result.body) : result.body;
    // A slice keeps its whole file, at two bytes a character if the header has one that needs them.
    const body = this.#texts ? slice : Buffer.from(slice).toString();
    const declared =
      'name' in metadata && typeof metadata.name === 'string' ? toName(metadata.name) : undefined;
    return { ok: true, metadata, body, declared };
  }
}

/** The name that the file would have had. If the name itself is at fault, it counts as it is typed. */
function nameInRefused(text: string, profile: Profile<unknown>): Name | undefined {
  const fields = fieldsOf(profile);
  const document = parseDocument(text, fields);
  const node = document.ok ? findPair(document.value.root, 'name')?.value : undefined;
  const decoded = node && fields.get('name')?.run(node);
  if (!decoded) return undefined;
  const name = decoded.ok ? decoded.value : node.kind === 'scalar' && node.text;
  return typeof name === 'string' ? toName(name) : undefined;
}

function remembered<T>(memory: Map<string, T> | undefined, key: string, compute: () => T): T {
  const value = memory?.get(key) ?? compute();
  memory?.set(key, value);
  return value;
}
