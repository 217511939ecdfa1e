import { INTERNAL } from './core/decoders/core.js';
import { fieldsOf, isClosed, type Profile } from './core/decoders/profile.js';
import type { FieldTable } from './core/decoders/struct.js';
import { type DecodeFailure, isNonEmpty } from './core/diagnostics/diagnostic.js';
import { type Fault, faultsOf, type Result } from './core/diagnostics/fault.js';
import { refuse } from './core/diagnostics/locate.js';
import { type Content, toText } from './core/diagnostics/text.js';
import { type Document, parseDocument } from './core/header/document.js';
import type { MapNode } from './core/header/tree.js';
import { findMalformedDelimiter } from './core/near-miss/delimiter.js';
import { findEmptyDenials } from './core/near-miss/denials.js';
import { findMisspelledFields } from './core/near-miss/misspelled.js';
import { type MetadataOf, type ProfileChoice, resolveProfile } from './hosts/profiles.js';

export interface FileInput<P extends ProfileChoice = ProfileChoice> {
  /** A label for diagnostics, such as the file's path. It never implies a profile. */
  readonly source: string;
  readonly content: Content;
  readonly profile: P;
}

export interface DecodeInput<P extends ProfileChoice = ProfileChoice> extends FileInput<P> {
  /** Also refuse a malformed delimiter, a misspelled field, and an item of a deny-list that denies nothing. */
  readonly strict?: boolean | undefined;
}

export type DecodeResult<M> =
  | { readonly ok: true; readonly metadata: M; readonly body: string; readonly hasFrontmatter: boolean }
  | DecodeFailure;

/** Finds what decodes, but is not what the author meant. */
export type Inspector = (document: Document, fields: FieldTable, closed: boolean) => Fault[];

export const NEAR_MISSES: readonly Inspector[] = [
  findMalformedDelimiter,
  findMisspelledFields,
  findEmptyDenials,
];

/** Gives complete typed metadata and the untouched body, or diagnostics and nothing else. */
export function decodeFrontmatter<P extends ProfileChoice>(
  input: DecodeInput<P>,
): DecodeResult<MetadataOf<P>> {
  return decodeRefusing(input.strict ? NEAR_MISSES : [], input);
}

export function decodeRefusing<P extends ProfileChoice>(
  inspectors: readonly Inspector[],
  { source, content, profile: choice }: FileInput<P>,
): DecodeResult<MetadataOf<P>> {
  const profile = resolveProfile(choice);

  const text = toText(content);
  if (!text.ok) return refuse(source, '', text.faults);

  const document = parseDocument(text.value, fieldsOf(profile));
  if (!document.ok) return refuse(source, text.value, document.faults);

  const metadata = validate(document.value, profile, inspectors);
  if (!metadata.ok) return refuse(source, text.value, metadata.faults);

  const { header, bodyStart } = document.value;
  return { ok: true, metadata: metadata.value, body: text.value.slice(bodyStart), hasFrontmatter: !!header };
}

/** What concerns the header as a whole, such as a missing key, is placed at its closing line. */
export function placedRoot({ root, header }: Document): MapNode {
  const closer = header?.end ?? 0;
  return { kind: 'map', start: closer, end: closer, pairs: root.pairs, flow: root.flow };
}

export function validate<M>(
  document: Document,
  profile: Profile<M>,
  inspectors: readonly Inspector[],
): Result<M> {
  const metadata = profile[INTERNAL].run(placedRoot(document));
  if (inspectors.length === 0) return metadata;
  const found: readonly Fault[] = inspectors.flatMap((inspect) =>
    inspect(document, fieldsOf(profile), isClosed(profile)),
  );
  if (!isNonEmpty(found)) return metadata;
  // The keys of a header that was not recognised only seem to be missing.
  const isUnseen = found.some(({ code }) => code === 'malformed-delimiter');
  const refusals = faultsOf(metadata).filter(({ code }) => !isUnseen || code !== 'missing-field');
  return { ok: false, faults: [...found, ...refusals] };
}
