// One comparison for each kind of authority. Each first makes sure of the shape that it was given.
import type { Meaning } from '../core/decoders/meaning.js';
import type { Metadata } from '../hosts/host.js';
import { type Difference, valuesChanged } from './change.js';
import { compareRules, isRules } from './last-match.js';
import { compareAllowLists, compareDenyLists, compareGrants } from './lists.js';
import { isSame, isSameInOrder, isStrings, valueAt } from './values.js';

/** `record` is the whole of the later version. */
export function compareField(
  { authority, tools }: Meaning,
  before: unknown,
  after: unknown,
  record: Metadata,
): Difference | undefined {
  if (before === after) return undefined;
  const values = valuesChanged(before, after);

  switch (authority?.kind) {
    case undefined:
      return isSame(before, after) ? undefined : unproved(before, after);
    case 'descriptive':
      return undefined;
    case 'grant': {
      if (!isListOrAbsent(before) || !isListOrAbsent(after)) break;
      const when = authority.barsOthersWhen;
      if (when && valueAt(record, when.key) === when.is && before?.length && !after?.length) {
        const how = `Beside "${when.key}: ${when.is}" the list barred all other tools, and now it bars none.`;
        return { effect: 'widens', how, removed: before };
      }
      return compareGrants(before ?? [], after ?? [], tools);
    }
    case 'allow-list':
      if (!isListOrAbsent(before) || !isListOrAbsent(after)) break;
      return compareAllowLists(before, after, tools);
    case 'deny-list':
      if (!isListOrAbsent(before) || !isListOrAbsent(after)) break;
      return compareDenyLists(before ?? [], after ?? [], tools);
    case 'switch':
      if (before === authority.restrictsWhen)
        return { effect: 'widens', how: 'The restriction is lifted.', ...values };
      if (after === authority.restrictsWhen)
        return { effect: 'narrows', how: 'It now restricts.', ...values };
      break;
    case 'ceiling':
      // A new one may lie above the host's default.
      if (typeof before !== 'number') break;
      if (after === undefined) return { effect: 'widens', how: 'The limit is gone.', ...values };
      if (typeof after !== 'number') break;
      return after < before
        ? { effect: 'narrows', how: 'The limit falls.', ...values }
        : { effect: 'widens', how: 'The limit rises.', ...values };
    case 'last-match':
      if (isRules(before) && isRules(after)) return compareRules(before, after);
  }
  // In a shape that is not known, even the order of keys may decide.
  return isSameInOrder(before, after) ? undefined : unproved(before, after);
}

export function unproved(before: unknown, after: unknown): Difference {
  const how =
    before === undefined
      ? 'The key is new.'
      : after === undefined
        ? 'The key is gone.'
        : 'Its value changed.';
  return { effect: 'changes', how, ...valuesChanged(before, after) };
}

function isListOrAbsent(value: unknown): value is readonly string[] | undefined {
  return value === undefined || isStrings(value);
}
