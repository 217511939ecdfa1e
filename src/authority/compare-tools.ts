// How the capabilities that name tools are compared.
import type { ToolTable } from '../core/decoders/meaning.js';
import type { ToolAccess } from './capability.js';
import type { Comparison, Found } from './difference.js';
import { MAX_WEIGHED_RULES, permitsAtMost, spellRule } from './ordered-rules.js';
import { deniedBy, exceeds, isException, missingFrom, offeredBy, plainRule } from './tool-lists.js';

type List = readonly string[];
type Tools = ToolTable | undefined;
type Access = Pick<ToolAccess, 'only' | 'except'>;

const NO_ACCESS: Access = { only: [], except: { items: [] } };

/** An agent gains a tool in one of two ways: its list names more, or a denial of something in that list goes. */
export const compareAccess: Comparison<'tool'> = (before, after, either) => {
  const { tools } = either;
  const of = either.of ?? 'tools';
  const [old, now] = [before ?? NO_ACCESS, after ?? NO_ACCESS];

  const inList = (): Found[] => {
    if (old.only === now.only) return [];
    if (typeof now.only === 'string') {
      const code = now.only === 'all' ? 'unlimited' : 'inherited';
      return [{ code, effect: 'widens', of, before: before?.value, except: now.except.items }];
    }
    if (typeof old.only === 'string')
      return [{ code: 'limited', effect: old.only === 'all' ? 'narrows' : 'widens', of, after: now.only }];

    const [added, removed] = [
      usable(missingFrom(old.only, now.only, tools), now),
      usable(missingFrom(now.only, old.only, tools), old),
    ];
    const items = { code: 'allow-list', of, added, removed } as const;
    const takesPatterns = (tool: string): boolean => tools?.limitable?.includes(tool) === true;
    if (exceeds(added, old.only, tools, takesPatterns)) return [{ ...items, effect: 'widens' }];
    const narrows = exceeds(removed, now.only, tools, takesPatterns);
    return (
      amongExceptions(old.only, now.only, tools, 'allows') ??
      (narrows ? [{ ...items, effect: 'narrows' }] : [])
    );
  };

  const inDenials = (): Found[] => {
    const [added, removed] = [before ? liftedDenials(now, old, tools) : [], liftedDenials(old, now, tools)];
    const items = { code: 'deny-list', of, added, removed } as const;
    if (removed.length > 0) return [{ ...items, effect: 'widens' }];
    const unproved = before && amongExceptions(old.except.items, now.except.items, tools, 'denies');
    return unproved ?? (added.length > 0 ? [{ ...items, effect: 'narrows' }] : []);
  };
  const placeOfDenials = { field: (now.except.at ? now : old).except.field, at: now.except.at };
  return [...inList(), ...inDenials().map((found) => ({ ...found, ...placeOfDenials }))];
};

function usable(items: List, { except }: Access): string[] {
  const isDenied = deniedBy(except.items, except.tools);
  return items.filter((item) => !isDenied(item));
}

/** The denials of `from` that `to` lacks, as far as `to` has the tools that they denied. */
function liftedDenials(from: Access, to: Access, tools: Tools): string[] {
  const isOffered = typeof to.only === 'string' ? () => true : offeredBy(to.only, tools);
  return usable(missingFrom(to.except.items, from.except.items, tools), to).filter((item) => isOffered(item));
}

export const comparePermissions: Comparison<'permission'> = (before, after, { tools }) => {
  const [old, now] = [before?.items ?? [], after?.items ?? []];
  const items = { added: missingFrom(old, now, tools), removed: missingFrom(now, old, tools) };
  if (after?.barsOthers && now.length === 0 && (!before || old.length > 0))
    return [{ code: 'unlimited-fork', effect: 'widens', ...items }];
  if (exceeds(items.added, old, tools, () => true)) return [{ code: 'grants', effect: 'widens', ...items }];
  const narrows = exceeds(items.removed, now, tools, () => true);
  return (
    amongExceptions(old, now, tools, 'allows') ??
    (narrows ? [{ code: 'grants', effect: 'narrows', ...items }] : [])
  );
};

export const compareDenials: Comparison<'denial'> = (before, after, { tools, refused }) => {
  const [old, now] = [before?.items ?? [], after?.items ?? []];
  const isStillDenied = deniedBy([...now, ...(after?.refused ?? [])], tools);
  const added = missingFrom(old, now, tools);
  const removed = missingFrom(now, old, tools).filter((item) => !isStillDenied(item));
  const items = { code: refused ? 'prompts' : 'denials', added, removed } as const;
  if (removed.length > 0) return [{ ...items, effect: 'widens' }];
  return (
    amongExceptions(old, now, tools, 'denies') ?? (added.length > 0 ? [{ ...items, effect: 'narrows' }] : [])
  );
};

/**
 * A list with an exception is no set, since each item acts on those before it. Only two edits of one are known to be
 * harmless: a list of denials gains plain items, and a list that allows is emptied. For any other, this gives what to report.
 */
function amongExceptions(old: List, now: List, tools: Tools, does: 'allows' | 'denies'): Found[] | undefined {
  if (![...old, ...now].some(isException) || (does === 'allows' && now.length === 0)) return undefined;
  const [added, removed] = [missingFrom(old, now, tools), missingFrom(now, old, tools)];
  const harmless = new Set(does === 'denies' ? added.filter((item) => !isException(item)) : []);
  const spelled = (list: List): string => JSON.stringify(list.map((item) => plainRule(item, tools)));
  if (spelled(old) === spelled(now.filter((item) => !harmless.has(item)))) return undefined;
  return added.length + removed.length > 0
    ? [{ code: 'exceptions', effect: 'changes', added, removed }]
    : [{ code: 'order', effect: 'changes', before: old, after: now }];
}

export const compareRules: Comparison<'rules'> = (before, after, { isLayer }) => {
  const [was, is] = [before?.rules ?? [], after?.rules ?? []];
  const [old, now] = [was.map(spellRule), is.map(spellRule)];
  if (!before && !isLayer) return [{ code: 'first-rules', effect: 'widens', added: now, removed: [] }];
  if (JSON.stringify(was) === JSON.stringify(is)) return [];

  const isShort = Math.max(was.length, is.length) <= MAX_WEIGHED_RULES;
  const [atMost, atLeast] = [isShort && permitsAtMost(is, was), isShort && permitsAtMost(was, is)];
  if (atMost && atLeast) return [];
  const effect = atMost ? 'narrows' : atLeast ? 'widens' : 'changes';
  const [added, removed] = [missingFrom(old, now), missingFrom(now, old)];
  return added.length + removed.length > 0
    ? [{ code: 'rules', effect, added, removed }]
    : [{ code: 'order', effect, before: old, after: now }];
};
