// How OpenCode turns `tools` and `permission` into one list of rules, and the denials in them that match no tool.
import type { OrderedRule } from '../../authority/capability.js';
import { actionFor, EDITING_TOOLS, ruleNameOf } from '../../authority/ordered-rules.js';
import type { Section } from '../../core/decoders/sections.js';
import type { Problem, Span } from '../../core/diagnostics/fault.js';
import { findPair, type Node, type Pair } from '../../core/header/tree.js';
import { respelling } from '../../core/near-miss/tool-lists.js';
import { hasWildcard, nearestName } from '../../core/near-miss/tool-names.js';

/** These take an action, and no map of patterns. */
export const WITHOUT_PATTERNS = ['todowrite', 'question', 'webfetch', 'websearch', 'doom_loop'];

export const PERMISSION_NAMES = [
  ...['read', 'edit', 'glob', 'grep', 'list', 'bash', 'task', 'external_directory', 'lsp', 'skill'],
  ...WITHOUT_PATTERNS,
];

const KNOWN_NAMES = [...PERMISSION_NAMES, ...EDITING_TOOLS];

const NOT_OF_A_NAME = /[^\p{L}\p{M}\p{N}_*?.:/@-]/u;

/** In `tools`, these share one switch. */
function switchOf(tool: string): string {
  return tool === 'write' || tool === 'patch' ? 'edit' : tool;
}

/** A name in both maps has its value from `permission`, at its place in `tools`: the host assigns one to the other. */
export function permissionRules({ tools, permission }: Section['values']): OrderedRule[] {
  const merged = Object.fromEntries([
    ...entriesOf(tools).map(([tool, isOn]) => [switchOf(tool), isOn ? 'allow' : 'deny']),
    ...entriesOf(permission),
  ]);
  return Object.entries(merged).flatMap(([name, actions]) =>
    entriesOf(actions).map(([pattern, action]) => ({ name, pattern, action: String(action) })),
  );
}

/** A lone action stands for `{ "*": action }`. */
function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'string' ? [['*', value]] : Object.entries(value ?? {});
}

export interface Restriction extends OrderedRule {
  readonly at: Span;
  readonly nameAt: Span;
}

/** The rules under `tools` or `permission` that deny or ask, as the author wrote them. */
export function restrictionsUnder({ node, failedKeys }: Section, field: string): Restriction[] {
  if (failedKeys.includes('tools') || failedKeys.includes('permission')) return [];
  const pairsOf = (map: Node | undefined): readonly Pair[] =>
    map?.kind === 'map' ? map.pairs : map ? [{ key: '*', keyAt: map, value: map }] : [];

  return pairsOf(findPair(node, field)?.value).flatMap(({ key, keyAt: nameAt, value: actions }) =>
    pairsOf(actions).flatMap(({ key: pattern, value: at }) => {
      const action = at.kind === 'scalar' && (at.value === false ? 'deny' : at.value);
      const name = field === 'tools' ? switchOf(key) : key;
      return action === 'deny' || action === 'ask' ? [{ name, pattern, action, at, nameAt }] : [];
    }),
  );
}

/** A denial loses nothing if another rule denies the tool that was meant. */
export function findEmptyDenials(section: Section, field: string): Problem[] {
  const denials = restrictionsUnder(section, field).filter(
    ({ name, action }) => action === 'deny' && !KNOWN_NAMES.includes(name),
  );
  if (denials.length === 0) return [];
  const rules = permissionRules(section.values);
  const stillAllowed = KNOWN_NAMES.filter((name) => actionFor(rules, ruleNameOf(name), '*') !== 'deny');

  return denials.flatMap(({ name, nameAt: at }): Problem[] => {
    const near = hasWildcard(name) ? undefined : nearestName(name, { names: KNOWN_NAMES });
    const isLost = near ? stillAllowed.includes(near) : NOT_OF_A_NAME.test(name) && stillAllowed.length > 0;
    const meant = near && ruleNameOf(near);
    const remedy = meant
      ? { expected: `the name "${meant}"`, hint: `Write ${meant}.`, suggestion: respelling(at, meant) }
      : { hint: 'Give each tool a key of its own, without curly quotes.' };
    return isLost
      ? [{ at, field, message: 'This denies nothing, because no tool has this name.', ...remedy }]
      : [];
  });
}
