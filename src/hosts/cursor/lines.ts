// Cursor reads an agent's header line by line, not as YAML. It splits each line at its first colon, ignores indentation
// and the case of the key, keeps quotes and comments, and takes the last of two lines with one key.
import { parseEnvelope } from '../../../grammar/envelope.js';
import type { Span } from '../../core/diagnostics/fault.js';
import type { Match, When } from '../fact.js';
import { nodeAt } from '../reader.js';

const FLAGS = ['readonly', 'is_background', 'background', 'force-default-model'];
const TEXTS = ['name', 'model', 'tools'];

function linesOf(text: string): Map<string, Span & { readonly value: string }> {
  const envelope = parseEnvelope(text);
  if (envelope.kind !== 'present') return new Map();
  const lines = text.slice(envelope.headerStart, envelope.headerEnd).matchAll(/^([^:\r\n]*):(.*)/gm);
  return new Map(
    Array.from(lines, ({ 0: line, 1: key = '', 2: value = '', index }) => {
      const start = envelope.headerStart + index;
      return [key.trim().toLowerCase(), { start, end: start + line.length, value: value.trim() }];
    }),
  );
}

/** The flags that Cursor reads otherwise than YAML does. */
export const misreadFlags: When = (reading) => {
  const { text, values, failedKeys } = reading;
  const lines = linesOf(text);
  return FLAGS.flatMap((field): Match[] => {
    const line = lines.get(field);
    const isTrue = line?.value.toLowerCase() === 'true';
    if (failedKeys.includes(field) || isTrue === (values[field] ?? false)) return [];
    const canWrite = field === 'readonly' && !isTrue;
    const result = canWrite ? 'this agent can write' : `it takes "${field}" as ${isTrue}`;
    return [
      {
        at: line ?? nodeAt(reading, field),
        field,
        message: `Cursor reads the header line by line, so ${result}.`,
        remedy: `Write one line for the key, as in "${field}: true", with no quotes and no comment.`,
      },
    ];
  });
};

/** The lines that Cursor takes for a key of the agent, although they belong to another value. */
export const strayLines: When = ({ text, source }) => {
  const lines = linesOf(text);
  return TEXTS.flatMap((field) => {
    const at = lines.get(field);
    const own = source.root.pairs.findLast(({ key }) => key === field)?.keyAt;
    if (!at || (own && at.start <= own.start && own.start < at.end)) return [];
    return {
      at,
      field,
      message: `Cursor ignores indentation, so it takes this line for the agent's "${field}".`,
    };
  });
};

/** A fix may put quotes around the description. Any other change to a line would change what Cursor reads. */
export function readsAlike(before: string, after: string): boolean {
  const [old, now] = [linesOf(before), linesOf(after)];
  const description = now.get('description')?.value;
  const isSame = (key: string): boolean => old.get(key)?.value === now.get(key)?.value;
  const isQuoted = description?.startsWith('"') === true;
  return old.size === 0 || ([...FLAGS, ...TEXTS].every(isSame) && (isSame('description') || isQuoted));
}
