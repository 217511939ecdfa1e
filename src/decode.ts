import { INTERNAL } from './core/decoders/core.js';
import { fieldsOf, isClosed, type Profile } from './core/decoders/profile.js';
import { complete } from './core/decoders/struct.js';
import type { DecodeFailure } from './core/diagnostics/diagnostic.js';
import type { Fault, Result } from './core/diagnostics/fault.js';
import { refuse } from './core/diagnostics/locate.js';
import { type Content, toText } from './core/diagnostics/text.js';
import { type Document, parseDocument, placedRoot } from './core/header/document.js';
import { findMalformedDelimiter } from './core/near-miss/delimiter.js';
import { findEmptyDenials } from './core/near-miss/denials.js';
import { findMisspelledFields } from './core/near-miss/misspelled.js';
import { type MetadataOf, type ProfileChoice, profiles, resolveProfile } from './hosts/profiles.js';

export interface FileInput<P extends ProfileChoice = ProfileChoice> {
  /** A label for diagnostics, such as the file's path. It never implies a profile. */
  readonly source: string;
  readonly content: Content;
  readonly profile: P;
}

export interface DecodeInput<P extends ProfileChoice = ProfileChoice> extends FileInput<P> {
  /**
   * By default a lost restriction is refused, except with `skill`, `bundle-skill` and `agent`. `true` refuses it with
   * every profile, and any other misspelled key too. `false` gives the bare specification.
   */
  readonly strict?: boolean | undefined;
}

export type DecodeResult<M> =
  | { readonly ok: true; readonly metadata: M; readonly body: string; readonly hasFrontmatter: boolean }
  | DecodeFailure;

/** Which near misses are refused. Each level includes those before it. */
export type Strictness = 'none' | 'delimiters' | 'lost-restrictions' | 'all';

/** Their specification fixes what these accept. */
const SPECIFIED: readonly Profile[] = [profiles.skill, profiles['bundle-skill'], profiles.agent];

export function strictnessOf(profile: Profile, strict: boolean | undefined): Strictness {
  if (strict !== undefined) return strict ? 'all' : 'none';
  return SPECIFIED.includes(profile) ? 'none' : 'lost-restrictions';
}

/** Gives complete typed metadata and the untouched body, or diagnostics and nothing else. */
export function decodeFrontmatter<P extends ProfileChoice>(
  input: DecodeInput<P>,
): DecodeResult<MetadataOf<P>> {
  return decodeWith(strictnessOf(resolveProfile<ProfileChoice>(input.profile), input.strict), input);
}

export function decodeWith<P extends ProfileChoice>(
  strictness: Strictness,
  { source, content, profile: choice }: FileInput<P>,
): DecodeResult<MetadataOf<P>> {
  const profile = resolveProfile(choice);

  const text = toText(content);
  if (!text.ok) return refuse(source, '', text.faults);

  const document = parseDocument(text.value, fieldsOf(profile));
  if (!document.ok) return refuse(source, text.value, document.faults);

  const metadata = validate(document.value, profile, strictness);
  if (!metadata.ok) return refuse(source, text.value, metadata.faults);

  const { header, bodyStart } = document.value;
  return { ok: true, metadata: metadata.value, body: text.value.slice(bodyStart), hasFrontmatter: !!header };
}

function validate<M>(document: Document, profile: Profile<M>, strictness: Strictness): Result<M> {
  const outcome = profile[INTERNAL].read(placedRoot(document));
  if (strictness === 'none') return complete(outcome);

  const { text, root: node } = document;
  const { values, failedKeys } = outcome;
  const fields = fieldsOf(profile);
  const faults: Fault[] = findMalformedDelimiter(document, fields);
  // The keys of a header that was not recognised only seem to be missing.
  const refusals = outcome.faults.filter(({ code }) => faults.length === 0 || code !== 'missing-field');
  if (strictness !== 'delimiters') {
    const misspelled = findMisspelledFields(node, fields, isClosed(profile));
    faults.push(...misspelled.filter(({ loses }) => loses || strictness === 'all'));
    if (node.pairs.some(({ key }) => mayDeny(fields.get(key)?.meaning.authority?.kind))) {
      faults.push(
        ...findEmptyDenials({ text, sections: [{ prefix: '', node, fields, values, failedKeys }] }),
      );
    }
  }
  return complete({ values, failedKeys, faults: faults.concat(refusals) });
}

/** Most headers deny nothing, and their lists of tools need not be parsed again. */
function mayDeny(kind: string | undefined): boolean {
  return kind === 'deny-list' || kind === 'last-match';
}
