// Permission rules in order, of which the last that matches a tool's name and its input decides.
import { matchesWildcards } from '../core/wildcards.js';
import type { OrderedRule, OrderedRules } from './capability.js';
import { isMap, valueAt } from './values.js';

/** From least to most. */
const ACTIONS = ['deny', 'ask', 'allow'];

/** Each rule is held against every other, so longer lists are not weighed. */
export const MAX_WEIGHED_RULES = 200;

export function isOrderedRules(value: unknown): value is readonly OrderedRule[] {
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

/** What the rules say of a tool and its input. Where none matches, the host's defaults decide. */
export function actionFor(rules: readonly OrderedRule[], name: string, input: string): string | undefined {
  return rules.findLast((rule) => matches(rule.name, name) && matches(rule.pattern, input))?.action;
}

/** Only a denial of every input takes a tool away, and only if no later rule gives some of it back. */
export function leavesTool(
  { rules, inherited = [], governedBy }: Pick<OrderedRules, 'rules' | 'inherited' | 'governedBy'>,
  tool: string,
): boolean {
  const name = governingName(tool, governedBy);
  const last = [...inherited, ...rules].findLast(
    (rule) => matches(rule.name, name) && (rule.pattern === '*' || rule.action !== 'deny'),
  );
  return last?.action !== 'deny';
}

/** The name under which the rules for a tool stand. That is its own, unless the rules of another name govern it. */
export function governingName(tool: string, governedBy: OrderedRules['governedBy']): string {
  return String(valueAt(governedBy, tool.toLowerCase()) ?? tool.toLowerCase());
}

/** The rules that no later one covers. */
export function effectiveRules(rules: readonly OrderedRule[]): readonly OrderedRule[] {
  if (rules.length > MAX_WEIGHED_RULES) return rules;
  return rules.filter((rule, index) => !rules.slice(index + 1).some((later) => covers(later, rule)));
}

/** A last ` *` may also match nothing at all. */
function matches(pattern: string, text: string): boolean {
  return (pattern.endsWith(' *') && matches(pattern.slice(0, -2), text)) || matchesWildcards(pattern, text);
}

/**
 * Proves that `rules` answer no call more freely than `others` do, whatever the host's defaults say: no laxer rule of
 * the one list and stricter rule of the other can both be the last to match a call.
 */
export function permitsAtMost(rules: readonly OrderedRule[], others: readonly OrderedRule[]): boolean {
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
