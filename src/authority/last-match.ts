// Permission rules in order, of which the last that matches a tool's name and its input decides.
import { type Difference, itemsChanged } from './change.js';
import { isMap, isSame } from './values.js';

export interface OrderedRule {
  readonly name: string;
  readonly pattern: string;
  readonly action: string;
}

/** From least to most. */
const ACTIONS = ['deny', 'ask', 'allow'];

/** Each rule is held against every other, so longer lists are not weighed. */
const MAX_RULES = 200;

export function isRules(value: unknown): value is readonly OrderedRule[] {
  const isRule = (rule: unknown): boolean =>
    isMap(rule) &&
    typeof rule.name === 'string' &&
    typeof rule.pattern === 'string' &&
    ACTIONS.some((action) => action === rule.action);
  return Array.isArray(value) && value.every(isRule);
}

export function spellRule({ name, pattern, action }: OrderedRule): string {
  return `${name}${pattern === '*' ? '' : `(${pattern})`}: ${action}`;
}

export function compareRules(
  before: readonly OrderedRule[],
  after: readonly OrderedRule[],
): Difference | undefined {
  if (isSame(before, after)) return undefined;
  const [old, now] = [before.map(spellRule), after.map(spellRule)];
  const items = itemsChanged(old, now);
  const values = items.added || items.removed ? items : { before: old, after: now };
  const isShort = Math.max(before.length, after.length) <= MAX_RULES;
  const [atMost, atLeast] = [
    isShort && permitsAtMost(after, before),
    isShort && permitsAtMost(before, after),
  ];

  if (atMost) return atLeast ? undefined : { effect: 'narrows', how: 'The rules permit less.', ...values };
  const how = `The rules may permit more${values === items ? '' : ' in this order'}.`;
  return { effect: atLeast ? 'widens' : 'changes', how, ...values };
}

/**
 * Proves that `rules` answer no call more freely than `others` do, whatever the host's defaults say: no laxer rule of
 * the one list and stricter rule of the other can both be the last to match a call.
 */
function permitsAtMost(rules: readonly OrderedRule[], others: readonly OrderedRule[]): boolean {
  const placed = (list: readonly OrderedRule[], defaults: string) =>
    [{ name: '*', pattern: '*', action: defaults }, ...list].map((rule, index) => ({
      place: index - 1,
      freedom: ACTIONS.indexOf(rule.action),
      onlyName: /[*?\\]/.test(rule.name) ? undefined : rule.name.toLowerCase(),
      lastInRules: rules.findLastIndex((later) => covers(later, rule)),
      lastInOthers: others.findLastIndex((later) => covers(later, rule)),
    }));
  // The defaults stand before every rule, at place -1, and are taken at their worst.
  const strict = placed(others, 'deny');
  return placed(rules, 'allow').every((a) =>
    strict.every(
      (b) =>
        a.freedom <= b.freedom ||
        (a.place === -1 && b.place === -1) ||
        (a.onlyName !== undefined && b.onlyName !== undefined && a.onlyName !== b.onlyName) ||
        Math.max(a.lastInRules, b.lastInRules) > a.place ||
        Math.max(a.lastInOthers, b.lastInOthers) > b.place,
    ),
  );
}

function covers(wide: OrderedRule, narrow: OrderedRule): boolean {
  return (
    (wide.name === '*' || wide.name === narrow.name) &&
    (wide.pattern === '*' || wide.pattern === narrow.pattern)
  );
}
