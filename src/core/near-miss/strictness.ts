import type { FieldOutcome, FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import type { MapNode } from '../header/tree.js';
import { findEmptyDenials } from './denials.js';
import { findMisspelledFields } from './misspelled.js';

/** Which near misses are refused. Each level includes those before it. */
export type Strictness = 'none' | 'delimiters' | 'lost-restrictions' | 'all';

/** The near misses among a header's keys and denials that `strictness` refuses. */
export function findNearMisses(
  { text, root: node }: { readonly text: string; readonly root: MapNode },
  { fields, closed }: { readonly fields: FieldTable; readonly closed: boolean },
  { values, failedKeys }: FieldOutcome,
  strictness: Strictness,
): Fault[] {
  if (strictness === 'none' || strictness === 'delimiters') return [];
  const misspelled = findMisspelledFields(node, fields, closed).filter(
    ({ loses }) => loses || strictness === 'all',
  );
  // Most headers deny nothing, and their lists of tools need not be parsed again.
  if (!node.pairs.some(({ key }) => mayDeny(fields.get(key)?.meaning.authority?.kind))) return misspelled;
  return [
    ...misspelled,
    ...findEmptyDenials({ text, sections: [{ prefix: '', node, fields, values, failedKeys }] }),
  ];
}

function mayDeny(kind: string | undefined): boolean {
  return kind === 'deny-list' || kind === 'last-match';
}
