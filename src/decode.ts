import { INTERNAL, shapeOf } from './core/decoders/core.js';
import { fieldsOf, lineageOf, type Profile, restOf } from './core/decoders/profile.js';
import { complete } from './core/decoders/struct.js';
import type { DecodeFailure } from './core/diagnostics/diagnostic.js';
import type { Fault, Result } from './core/diagnostics/fault.js';
import { refuse } from './core/diagnostics/locate.js';
import { type Content, toText } from './core/diagnostics/text.js';
import { type Document, parseDocument, placedRoot } from './core/header/document.js';
import { findMalformedDelimiter } from './core/near-miss/delimiter.js';
import { findMisspelledOwnKeys } from './core/near-miss/own-keys.js';
import { findNearMisses, type Strictness } from './core/near-miss/strictness.js';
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

export type { Strictness };

export function strictnessOf(profile: Profile, strict: boolean | undefined): Strictness {
  if (strict !== undefined) return strict ? 'all' : 'none';
  return profile[INTERNAL].strictness;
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

  const faults = findMalformedDelimiter(document, fieldsOf(profile));
  // The keys of a header that was not recognised only seem to be missing.
  const refusals = outcome.faults.filter(({ code }) => faults.length === 0 || code !== 'missing-field');
  const nearMisses = findNearMisses(document, profile[INTERNAL], outcome, strictness);
  const ownKeys = strictness === 'all' ? misspelledOwnKeys(document, profile) : [];
  return complete({ values: outcome.values, faults: [...faults, ...nearMisses, ...ownKeys, ...refusals] });
}

function misspelledOwnKeys({ root }: Document, profile: Profile<unknown>): Fault[] {
  const [rest, base] = [restOf(profile), builtInBaseOf(profile)];
  return findMisspelledOwnKeys(root, fieldsOf(profile), rest && shapeOf(rest), base && fieldsOf(base));
}

/** The nearest built-in profile that `profile` is or extends. */
export function builtInBaseOf(profile: Profile<unknown>): Profile<unknown> | undefined {
  return lineageOf(profile).find((base) => Object.values<unknown>(profiles).includes(base));
}
