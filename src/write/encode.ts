import { refuse } from '../core/diagnostics/locate.js';
import { tooDeep } from '../core/header/limits.js';
import type { ProfileChoice } from '../hosts/profiles.js';
import { emitEntry, entriesOf, isTooDeep } from './emit.js';
import type { FieldsFor, FieldValues } from './fields.js';
import { verified, type WriteResult } from './verify.js';

export interface EncodeInput<P extends ProfileChoice = ProfileChoice, F extends FieldValues = FieldValues> {
  readonly profile: P;
  /** Keys that are not in the profile are written too. */
  readonly fields: FieldsFor<P, F>;
  readonly body: string;
  /** For the header. The body is written as it is. */
  readonly lineEnding?: '\n' | '\r\n' | undefined;
  /** A label for diagnostics. */
  readonly source?: string | undefined;
  /** As when decoding. */
  readonly strict?: boolean | undefined;
}

/** Writes a new file, and gives it only if it decodes. */
export function encodeFrontmatter<P extends ProfileChoice, const F extends FieldValues = FieldValues>({
  profile,
  fields,
  body,
  lineEnding = '\n',
  source = '<new file>',
  strict,
}: EncodeInput<P, F>): WriteResult {
  if (typeof body !== 'string') throw new TypeError('body must be a string');
  if (lineEnding !== '\n' && lineEnding !== '\r\n')
    throw new TypeError("lineEnding must be '\\n' or '\\r\\n'");
  if (isTooDeep(fields)) return refuse(source, '', [tooDeep()]);

  const lines = ['---', ...entriesOf(fields).flatMap(emitEntry), '---', body];
  return verified({ source, content: lines.join(lineEnding), profile, strict });
}
