// Where Claude Code finds a header other than the one that was written. Run: 2.1.358, on 2026-12-26.
import type { Remark, Span } from '../../core/diagnostics/fault.js';
import { parseHeader } from '../../core/header/parse.js';
import type { Node, Pair } from '../../core/header/tree.js';
import type { Analysis, Reading } from '../host.js';

/** Adds what goes wrong in every kind of its files. */
export function withEnvelope({ remarks, ...reading }: Reading): Reading {
  const misreadings = [findEarlyEnd, findHalfPair, ...(remarks?.['host-misreads'] ?? [])];
  return { ...reading, remarks: { ...remarks, 'host-misreads': misreadings } };
}

/** It ends the header at the first three dashes, wherever they stand. */
function findEarlyEnd(analysis: Analysis): Remark[] {
  const { document, fields } = analysis;
  const { text, header, root } = document;
  if (!header || root.pairs.length === 0) return [];
  const cut = text.indexOf('---', header.start);
  if (cut >= root.end) return [];

  const { ok } = parseHeader(text, { start: header.start, end: cut }, fields);
  const isInValue = root.pairs.some(({ keyAt, value }) => keyAt.start <= cut && cut < value.end);
  const lost = root.pairs.filter(({ keyAt }) => !ok || keyAt.end > cut);
  const effect = ok ? 'drops all that follows' : 'cannot read what is left of it';
  const remedy = isInValue ? 'Remove a dash, or write them as -\\u002d- in double quotes.' : 'Remove them.';
  return [
    {
      at: { start: cut, end: cut + 3 },
      expected: 'no three dashes in a row inside the header',
      hint: `Claude Code ends the header here, and ${effect}${consequence(lost, analysis)}. ${remedy}`,
    },
  ];
}

/** Its parser refuses an escape such as `"\ud83d"` without the other half. */
function findHalfPair(analysis: Analysis): Remark[] {
  const { root } = analysis.document;
  return halfPairsIn(root)
    .slice(0, 1)
    .map((at) => ({
      at,
      expected: 'both halves of a surrogate pair',
      hint: `Claude Code cannot read this header at all${consequence(root.pairs, analysis)}. Type the character itself, or remove the escape.`,
    }));
}

function halfPairsIn(node: Node): Span[] {
  if (node.kind === 'scalar') return node.text.isWellFormed() ? [] : [node];
  if (node.kind === 'list') return node.items.flatMap(halfPairsIn);
  return node.pairs.flatMap(({ key, keyAt, value }) => (key.isWellFormed() ? halfPairsIn(value) : [keyAt]));
}

function consequence(lost: readonly Pair[], { fields }: Analysis): string {
  const keys = lost.map(({ key }) => key).filter((key) => fields.has(key));
  if (keys.some((key) => fields.get(key)?.required)) return ', so it skips this agent';
  if (keys.includes('tools')) return ', so "tools" is lost and this agent gets every tool';
  return keys.length > 0 ? `, so the file loads without ${keys.map((key) => `"${key}"`).join(', ')}` : '';
}
