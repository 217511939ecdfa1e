import type { Profile } from '../core/decoders/profile.js';
import type { DecodeFailure, NonEmpty } from '../core/diagnostics/diagnostic.js';
import type { Fault, Result } from '../core/diagnostics/fault.js';
import { refuse } from '../core/diagnostics/locate.js';
import { toText } from '../core/diagnostics/text.js';
import { decodeWith, strictnessOf } from '../decode.js';
import { identityOf } from '../trees/places.js';
import type { Candidate } from './discover.js';
import { type Name, namesInRefused, toName } from './names.js';
import type { Settings } from './options.js';
import type { LoaderTree } from './tree.js';

export interface Format<M> {
  readonly profile: Profile<M>;
  /** For a body that follows a header. */
  readonly trim: (body: string) => string;
}

/** The result of decoding a file. Several paths may lead to it, so its diagnostics have no source yet. */
export type Outcome<M> = (
  | { readonly ok: true; readonly metadata: M; readonly body: string }
  | DecodeFailure
) & {
  /** The header's `name`. Only a refused file can have more than one. */
  readonly declared: readonly Name[];
};

/** The files that the catalogs of one bundle have read, by `identityOf`. */
export type Texts = Map<string, { readonly bytes: number; readonly text: Result<string> }>;

/** Reads and decodes the files of one catalog, each once, however many links lead to it. */
export class Reader<M extends object> {
  readonly #tree: LoaderTree;
  readonly #format: Format<M>;
  readonly #settings: Settings;
  readonly #texts: Texts | undefined;
  readonly #outcomes = new Map<string, Outcome<M>>();
  #totalBytes = 0;

  constructor(tree: LoaderTree, format: Format<M>, settings: Settings, texts: Texts | undefined) {
    this.#tree = tree;
    this.#format = format;
    this.#settings = settings;
    this.#texts = texts;
  }

  get totalBytes(): number {
    return this.#totalBytes;
  }

  read(source: Candidate['source']): Outcome<M> {
    if (typeof source === 'string') return this.#decode(source);
    const { real, fault } = source;
    if (fault) return unread([fault]);
    const { fs, maxFileBytes } = this.#settings;
    const file = identityOf(real, fs);
    return remembered(this.#outcomes, file, () => {
      const { bytes, text } = remembered(this.#texts, file, () => {
        const read = this.#tree.read(real, maxFileBytes);
        return read.ok ? { bytes: read.value.length, text: toText(read.value) } : { bytes: 0, text: read };
      });
      this.#totalBytes += bytes;
      return text.ok ? this.#decode(text.value) : unread(text.faults);
    });
  }

  #decode(content: string): Outcome<M> {
    const { profile, trim } = this.#format;
    const strictness = strictnessOf(profile, this.#settings.strict);
    const result = decodeWith(strictness === 'none' ? 'delimiters' : strictness, {
      source: '',
      content,
      profile,
    });
    if (!result.ok) return { ...result, declared: namesInRefused(content, profile) };

    const { metadata, hasFrontmatter } = result;
    const slice = hasFrontmatter ? trim(result.body) : result.body;
    // A slice would keep its whole file in memory, so it is copied, unless `texts` keeps the file anyway.
    const body = this.#texts ? slice : Buffer.from(slice).toString();
    const declared = 'name' in metadata && typeof metadata.name === 'string' ? [toName(metadata.name)] : [];
    return { ok: true, metadata, body, declared };
  }
}

function unread(faults: NonEmpty<Fault>): Outcome<never> {
  return { ...refuse('', '', faults), declared: [] };
}

function remembered<T>(memory: Map<string, T> | undefined, key: string, compute: () => T): T {
  const value = memory?.get(key) ?? compute();
  memory?.set(key, value);
  return value;
}
