/** One way in which what a definition may do differs between two of its versions. */
export interface Change {
  /** Absent if the change is to the body, or to the file as a whole. */
  readonly field?: string;
  /** `changes` cannot be proved to narrow, so treat it as you do `widens`. */
  readonly effect: 'widens' | 'narrows' | 'changes';
  /** The items that a list gains and loses. */
  readonly added?: readonly string[];
  readonly removed?: readonly string[];
  /** Any other value, where there is one. */
  readonly before?: unknown;
  readonly after?: unknown;
}

export interface Difference extends Change {
  /** A sentence in our own words. */
  readonly how: string;
}

/** What two lists do not share, with an empty side left out. */
export function itemsChanged(
  before: readonly string[],
  after: readonly string[],
  identify: (item: string) => string = (item) => item,
): Pick<Change, 'added' | 'removed'> {
  const byIdentity = (items: readonly string[]): Map<string, string> =>
    new Map(items.map((item) => [identify(item), item]));
  const [old, now] = [byIdentity(before), byIdentity(after)];
  const added = [...now].flatMap(([identity, item]) => (old.has(identity) ? [] : [item]));
  const removed = [...old].flatMap(([identity, item]) => (now.has(identity) ? [] : [item]));
  return { ...(added.length > 0 && { added }), ...(removed.length > 0 && { removed }) };
}

export function valuesChanged(before: unknown, after: unknown): Pick<Change, 'before' | 'after'> {
  return { ...(before !== undefined && { before }), ...(after !== undefined && { after }) };
}
