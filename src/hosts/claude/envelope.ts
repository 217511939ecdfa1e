// Where Claude Code finds a header other than the one that was written. Run: 2.1.358, on 2026-12-26.
import type { Span } from '../../core/diagnostics/fault.js';
import { inWords } from '../../core/diagnostics/wording.js';
import { parseHeader } from '../../core/header/parse.js';
import type { Node, Pair } from '../../core/header/tree.js';
import type { Check, Reading } from '../reader.js';

/** It ends the header at the first three dashes, wherever they stand. */
export const earlyEnd: Check = (reading) => {
  const { text, header, root } = reading.source;
  if (!header || root.pairs.length === 0) return [];
  const cut = text.indexOf('---', header.start);
  if (cut >= root.end) return [];

  const { ok } = parseHeader(text, { start: header.start, end: cut }, reading.fields);
  const isInValue = root.pairs.some(({ keyAt, value }) => keyAt.start <= cut && cut < value.end);
  const lost = root.pairs.filter(({ keyAt }) => !ok || keyAt.end > cut);
  const effect = ok ? 'drops all that follows' : 'cannot read what is left of it';
  return [
    {
      code: 'host-misreads',
      at: { start: cut, end: cut + 3 },
      expected: 'no three dashes in a row inside the header',
      message: `Claude Code ends the header at these dashes, and ${effect}${consequence(lost, reading)}.`,
      hint: isInValue ? 'Remove a dash, or write them as -\\u002d- in double quotes.' : 'Remove them.',
    },
  ];
};

/** Its parser refuses an escape such as `"\ud83d"` without the other half. */
export const halfOfSurrogatePair: Check = (reading) => {
  const { root } = reading.source;
  return halfPairsIn(root)
    .slice(0, 1)
    .map((at) => ({
      code: 'host-misreads',
      at,
      expected: 'both halves of a surrogate pair',
      message: `Claude Code cannot read a header with half of a surrogate pair${consequence(root.pairs, reading)}.`,
      hint: 'Type the character itself, or remove the escape.',
    }));
};

function halfPairsIn(node: Node): Span[] {
  if (node.kind === 'scalar') return node.text.isWellFormed() ? [] : [node];
  if (node.kind === 'list') return node.items.flatMap(halfPairsIn);
  return node.pairs.flatMap(({ key, keyAt, value }) => (key.isWellFormed() ? halfPairsIn(value) : [keyAt]));
}

function consequence(lost: readonly Pair[], { fields }: Reading): string {
  const keys = lost.map(({ key }) => key).filter((key) => fields.has(key));
  if (keys.some((key) => fields.get(key)?.required)) return ', so it skips this agent';
  if (keys.includes('tools')) return ', so "tools" is lost and this agent gets every tool';
  return keys.length > 0 ? `, so the file loads without ${inWords(keys.map((key) => `"${key}"`))}` : '';
}
