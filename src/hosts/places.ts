// The usual forms of a fact's `when`. Any other is a plain function.
import { FILE_START, type Problem } from '../core/diagnostics/fault.js';
import type { Node, Pair } from '../core/header/tree.js';
import { type Item, judgeItems, type ToolList } from '../core/near-miss/tool-lists.js';
import type { Match, When } from './fact.js';
import type { Reading } from './reader.js';

/** `true` gives the row's own words, and an object more exact ones. */
export type Verdict = boolean | undefined | Match;

/** Gives one match at the place if the verdict holds, and none if it does not. */
export function matchAt(place: Match, verdict: Verdict): Match[] {
  if (!verdict) return [];
  return [verdict === true ? place : { ...place, ...verdict }];
}

/** About the file as a whole. */
export function atFile(holds: (reading: Reading) => Verdict): When {
  return (reading) => matchAt({ at: FILE_START }, holds(reading));
}

type Test = (value: Node, reading: Reading, key: string) => Verdict;

/** At the value of a key. A key in a section has a dotted path. One that the profile refuses is reported already. */
export function atValue(paths: string | readonly string[], holds: Test = () => true): When {
  return atPair(paths, holds, ({ value }, field) => ({ at: value, field }));
}

/** The same at the key itself, which the profile need not know. */
export function atKey(paths: string | readonly string[], holds: Test = () => true): When {
  return atPair(paths, holds, ({ keyAt }, field, isKnown) => ({
    at: keyAt,
    field: isKnown ? field : undefined,
  }));
}

function atPair(
  paths: string | readonly string[],
  holds: Test,
  placeOf: (pair: Pair, field: string, isKnown: boolean) => Match,
): When {
  const wanted = new Set([paths].flat());
  return (reading) => {
    const matches: Match[] = [];
    for (const { prefix, node, fields, failedKeys } of reading.sections) {
      for (const pair of node.pairs) {
        const field = prefix + pair.key;
        if (!wanted.has(field) || failedKeys.includes(pair.key)) continue;
        matches.push(
          ...matchAt(placeOf(pair, field, fields.has(pair.key)), holds(pair.value, reading, pair.key)),
        );
      }
    }
    return matches;
  };
}

/** At an item of a list of tools. With `meant`, the editor offers that name in place of the item's. */
export function atToolRule(
  holds: (item: Item, list: ToolList, reading: Reading) => Verdict | (Match & { readonly meant?: string }),
): When {
  return (reading) => judgeItems(reading, (item, list) => matchAt({}, holds(item, list, reading))[0]);
}

/** For what the decoder finds too, and so words itself. */
export function matchOf({ hint, loses, ...rest }: Problem): Match {
  return { ...rest, remedy: hint, effect: loses && `loses-${loses}` };
}

/** Whether the test holds of the node, or of any value inside it. */
export function someBelow(node: Node, holds: (node: Node) => boolean): boolean {
  const children =
    node.kind === 'map' ? node.pairs.map(({ value }) => value) : node.kind === 'list' ? node.items : [];
  return holds(node) || children.some((child) => someBelow(child, holds));
}
