import { type FileInput, NEAR_MISSES, validate } from '../decode.js';
import { fieldsOf, type Profile } from '../decoders/profile.js';
import { decodeFields } from '../decoders/struct.js';
import { bySourceOrder, type Fault, faultsOf } from '../diagnostics/fault.js';
import { type Finding, toFinding } from '../diagnostics/finding.js';
import { locate, MAX_DIAGNOSTICS } from '../diagnostics/locate.js';
import { toText } from '../diagnostics/text.js';
import { type Document, parseDocument } from '../header/document.js';
import { resolveProfile } from '../profiles/index.js';
import { findNameMismatch, findUnknownFields } from './keys.js';
import { findMisreadValues } from './values.js';

/** What the command line knows of a file, beyond its content. */
export interface Setting {
  /** The name of the folder that holds it. */
  readonly directory?: string | undefined;
  /** With neither a header nor a near miss, it is no definition at all. */
  readonly optional?: boolean | undefined;
}

/** Gives the decoder's diagnostics as errors, and what decodes but is not what the author meant. */
export function checkFrontmatter(input: FileInput): Finding[] {
  return checkDefinition(input, {}) ?? [];
}

/** Gives `undefined` for an optional file that is no definition. */
export function checkDefinition(
  { source, content, profile: choice }: FileInput,
  setting: Setting,
): Finding[] | undefined {
  const profile = resolveProfile(choice);

  const text = toText(content);
  if (!text.ok) return locate(source, '', text.faults).map(toFinding);

  const document = parseDocument(text.value, fieldsOf(profile));
  const faults = document.ok ? findFaults(document.value, profile, setting) : document.faults;
  return faults && locate(source, text.value, faults).map(toFinding);
}

function findFaults(
  document: Document,
  profile: Profile,
  { directory, optional }: Setting,
): Fault[] | undefined {
  const fields = fieldsOf(profile);
  const nearMisses = NEAR_MISSES.flatMap((inspect) => inspect(document, fields));
  if (optional && !document.header && nearMisses.length === 0) return undefined;

  const metadata = validate(document, profile, []);
  const decoded = metadata.ok
    ? { values: metadata.value, failedKeys: [] }
    : decodeFields(fields, document.root);
  return [
    ...nearMisses,
    ...faultsOf(metadata).toSorted(bySourceOrder).slice(0, MAX_DIAGNOSTICS),
    ...findMisreadValues(document, fields, decoded),
    ...findUnknownFields(document, profile),
    ...(directory === undefined ? [] : findNameMismatch(document, fields, directory)),
  ];
}
