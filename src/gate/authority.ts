import type { Authority } from '../decoders/meaning.js';
import type { FieldTable } from '../decoders/struct.js';

export interface Widening {
  readonly field: string;
  /** Says what happened, without a word from either record. */
  readonly how: string;
}

/** The fields whose change may give more authority. It never reasons about which tool pattern covers which. */
export function findWidenings(fields: FieldTable, before: object, after: object): Widening[] {
  return [...fields].flatMap(([field, { meaning }]): Widening[] => {
    const change = { old: Reflect.get(before, field), now: Reflect.get(after, field), record: after };
    const how =
      canonical(change.old) === canonical(change.now) ? undefined : widening(meaning.authority, change);
    return how === undefined ? [] : [{ field, how }];
  });
}

interface Change {
  readonly old: unknown;
  readonly now: unknown;
  /** The whole record after the change. */
  readonly record: object;
}

function widening(authority: Authority | undefined, { old, now, record }: Change): string | undefined {
  const changed =
    old === undefined ? 'The key is new.' : now === undefined ? 'The key is gone.' : 'Its value changed.';
  switch (authority?.kind) {
    case 'descriptive':
      return undefined;
    case 'grant': {
      if (hasMore(now, old)) return 'The list grants something new.';
      const { barsOthersWhen: when } = authority;
      if (when && Reflect.get(record, when.key) === when.is && itemsOf(now).size === 0) {
        return `Beside "${when.key}: ${when.is}" the list barred all other tools, and now it bars none.`;
      }
      return old === undefined ? changed : undefined;
    }
    case 'allow-list':
      if (now === undefined) return 'Without the list, every tool is allowed.';
      return old !== undefined && hasMore(now, old) ? 'The list allows something new.' : undefined;
    case 'deny-list':
      if (hasMore(old, now)) return 'The list no longer denies all that it did.';
      return hasMore(now, old) ? undefined : changed;
    case 'switch':
      if (old === authority.restrictsWhen) return 'The restriction is lifted.';
      return now === authority.restrictsWhen ? undefined : changed;
    case 'ceiling':
      return typeof old === 'number' && typeof now === 'number' && now < old ? undefined : changed;
    default:
      return changed;
  }
}

function hasMore(list: unknown, than: unknown): boolean {
  const known = itemsOf(than);
  return [...itemsOf(list)].some((item) => !known.has(item));
}

function itemsOf(list: unknown): Set<string> {
  return new Set(Array.isArray(list) ? list.map(withSortedKeys) : []);
}

/** A field's own list is a set. A list further in, such as a hook's arguments, keeps its order. */
function canonical(value: unknown): string {
  return Array.isArray(value) ? `[${[...itemsOf(value)].sort().join()}]` : withSortedKeys(value);
}

function withSortedKeys(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(withSortedKeys).join()}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
  const entries = Object.entries(value).map(
    ([key, child]) => `${JSON.stringify(key)}:${withSortedKeys(child)}`,
  );
  return `{${entries.sort().join()}}`;
}
