import { decodeFrontmatter, type FileInput } from '../decode.js';
import type { DecodeFailure } from '../diagnostics/diagnostic.js';
import { refuse } from '../diagnostics/locate.js';
import { tooDeep } from '../header/limits.js';
import type { ProfileChoice } from '../hosts/profiles.js';
import { emitEntry, entriesOf, isTooDeep } from './emit.js';
import type { FieldsFor, FieldValues } from './fields.js';

export type WriteResult = { readonly ok: true; readonly content: string } | DecodeFailure;

export interface EncodeInput<P extends ProfileChoice = ProfileChoice, F extends FieldValues = FieldValues> {
  readonly profile: P;
  /** Keys that the profile does not own are written too. */
  readonly fields: FieldsFor<P, F>;
  readonly body: string;
  /** For the header. The body is written as it is. */
  readonly lineEnding?: '\n' | '\r\n' | undefined;
  /** A label for diagnostics. */
  readonly source?: string | undefined;
}

/** Writes a new file, and gives it only if it decodes. */
export function encodeFrontmatter<P extends ProfileChoice, const F extends FieldValues = FieldValues>({
  profile,
  fields,
  body,
  lineEnding = '\n',
  source = '<new file>',
}: EncodeInput<P, F>): WriteResult {
  if (typeof body !== 'string') throw new TypeError('body must be a string');
  if (lineEnding !== '\n' && lineEnding !== '\r\n')
    throw new TypeError("lineEnding must be '\\n' or '\\r\\n'");
  if (isTooDeep(fields)) return refuse(source, '', [tooDeep()]);

  const lines = ['---', ...entriesOf(fields).flatMap(emitEntry), '---', body];
  return ifItDecodes({ source, content: lines.join(lineEnding), profile });
}

export function ifItDecodes(file: FileInput & { readonly content: string }): WriteResult {
  const result = decodeFrontmatter(file);
  return result.ok ? { ok: true, content: file.content } : result;
}
