import { inspect } from 'node:util';
import { cut } from '../core/diagnostics/wording.js';

/** A value on one short line, however large or deep an implementation made it. */
export function excerpt(value: unknown): string {
  if (value === undefined) return 'nothing';
  const text = inspect(value, { depth: 3, compact: true, breakLength: Infinity });
  return cut(text);
}
