import { type FileInput, NEAR_MISSES, validate } from '../decode.js';
import { fieldsOf } from '../decoders/profile.js';
import { decodeFields } from '../decoders/struct.js';
import { bySourceOrder, faultsOf } from '../diagnostics/fault.js';
import { type Finding, toFindings } from '../diagnostics/finding.js';
import { MAX_DIAGNOSTICS } from '../diagnostics/locate.js';
import { toText } from '../diagnostics/text.js';
import { type Document, parseDocument } from '../header/document.js';
import { resolveProfile } from '../hosts/profiles.js';
import { findNameMismatch, findUnknownFields } from './keys.js';
import { findMisreadValues } from './values.js';

/** What the command line knows of a file, beyond its content. */
export interface Setting {
  /** The name of the folder that holds it. */
  readonly directory?: string | undefined;
  /** With neither a header nor a near miss, it is no definition at all. */
  readonly optional?: boolean | undefined;
}

export interface Examination {
  readonly findings: Finding[];
  /** The file is optional, and turned out to be no definition. */
  readonly skipped?: true;
  /** Present if the file is structurally sound. */
  readonly document?: Document;
  /** Present if the decoder accepts it. */
  readonly metadata?: object;
}

/** Gives the decoder's diagnostics as errors, and what decodes but is not what the author meant. */
export function checkFrontmatter(input: FileInput): Finding[] {
  return examine(input, {}).findings;
}

export function examine({ source, content, profile: choice }: FileInput, setting: Setting): Examination {
  const profile = resolveProfile(choice);
  const fields = fieldsOf(profile);

  const text = toText(content);
  if (!text.ok) return { findings: toFindings(source, '', text.faults) };

  const parsed = parseDocument(text.value, fields);
  if (!parsed.ok) return { findings: toFindings(source, text.value, parsed.faults) };
  const document = parsed.value;

  const nearMisses = NEAR_MISSES.flatMap((inspect) => inspect(document, fields));
  if (setting.optional && !document.header && nearMisses.length === 0) return { findings: [], skipped: true };

  const metadata = validate(document, profile, []);
  const outcome = metadata.ok
    ? { values: metadata.value, failedKeys: [] }
    : decodeFields(fields, document.root, false);
  const findings = toFindings(source, text.value, [
    ...nearMisses,
    ...faultsOf(metadata).toSorted(bySourceOrder).slice(0, MAX_DIAGNOSTICS),
    ...findMisreadValues(document, fields, outcome),
    ...findUnknownFields(document, profile),
    ...(setting.directory === undefined ? [] : findNameMismatch(document, fields, setting.directory)),
  ]);
  return metadata.ok ? { findings, document, metadata: metadata.value } : { findings, document };
}
