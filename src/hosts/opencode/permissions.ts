// How OpenCode turns `tools` and `permission` into one list of rules, and the denials in them that match no tool.
import type { OrderedRule } from '../../authority/capability.js';
import { actionFor } from '../../authority/ordered-rules.js';
import { isMap } from '../../authority/values.js';
import type { Section } from '../../core/decoders/sections.js';
import type { Problem, Span } from '../../core/diagnostics/fault.js';
import { findPair, type Node, type Pair } from '../../core/header/tree.js';
import { respelling } from '../../core/near-miss/tool-lists.js';
import { hasWildcard, nearestName } from '../../core/near-miss/tool-names.js';
import generated from './generated-tools.json' with { type: 'json' };

type Values = Section['values'];

export const PERMISSION_NAMES: readonly string[] = generated.names;

/** These take an action, and no map of patterns. */
export const WITHOUT_PATTERNS: readonly string[] = generated.withoutPatterns;

/** Every tool that writes a file follows the rules for `edit`. */
export const GOVERNED_BY = { write: 'edit', patch: 'edit', apply_patch: 'edit', multiedit: 'edit' };

export const KNOWN_NAMES = [...PERMISSION_NAMES, ...Object.keys(GOVERNED_BY)];

export function ruleNameOf(tool: string): string {
  return Object.hasOwn(GOVERNED_BY, tool) ? 'edit' : tool;
}

const NOT_OF_A_NAME = /[^\p{L}\p{M}\p{N}_*?.:/@-]/u;

/** In `tools`, these share one switch. */
function switchOf(tool: string): string {
  return tool === 'write' || tool === 'patch' ? 'edit' : tool;
}

/** A name in both maps has its value from `permission`, at its place in `tools`: the host assigns one to the other. */
export function permissionMap({ tools, permission }: Values): Values {
  const switches = Object.entries(isMap(tools) ? tools : {});
  return Object.fromEntries([
    ...switches.map(([tool, isOn]) => [switchOf(tool), isOn ? 'allow' : 'deny']),
    ...Object.entries(asMap(permission)),
  ]);
}

export function permissionRules(values: Values): OrderedRule[] {
  return Object.entries(permissionMap(values)).flatMap(([name, actions]) =>
    Object.entries(asMap(actions)).flatMap(([pattern, action]) =>
      action === 'allow' || action === 'ask' || action === 'deny' ? { name, pattern, action } : [],
    ),
  );
}

/** A lone action stands for `{ "*": action }`. */
export function asMap(value: unknown): Values {
  return typeof value === 'string' ? { '*': value } : isMap(value) ? value : {};
}

/** A rule as its author wrote it. `at` is the place of its action. */
export interface WrittenRule extends OrderedRule {
  readonly field: string;
  readonly at: Span;
  readonly nameAt: Span;
  readonly patternAt: Span;
}

/** `key` is `tools` or `permission`. */
export function rulesUnder({ node, prefix, failedKeys }: Section, key: string): WrittenRule[] {
  if (failedKeys.includes('tools') || failedKeys.includes('permission')) return [];
  const pairsOf = (map: Node | undefined): readonly Pair[] =>
    map?.kind === 'map' ? map.pairs : map ? [{ key: '*', keyAt: map, value: map }] : [];

  return pairsOf(findPair(node, key)?.value).flatMap(({ key: tool, keyAt: nameAt, value: actions }) =>
    pairsOf(actions).flatMap(({ key: pattern, keyAt: patternAt, value: at }) => {
      if (at.kind !== 'scalar') return [];
      const [name, action] =
        key === 'tools' ? [switchOf(tool), at.value ? 'allow' : 'deny'] : [tool, at.text];
      return { name, pattern, action, field: prefix + key, at, nameAt, patternAt };
    }),
  );
}

/** Puts a name in the place of a key, inside its quotes if it has any. */
export function renaming(
  { name, nameAt: { start, end } }: WrittenRule,
  meant: string,
): Problem['suggestion'] {
  const quotes = end - start === name.length + 2 ? 1 : 0;
  return respelling({ start: start + quotes, end: end - quotes }, meant);
}

/** A denial loses nothing if another rule denies the tool that was meant. */
export function findEmptyDenials(section: Section, key: string): Problem[] {
  const denials = rulesUnder(section, key).filter(
    ({ name, action }) => action === 'deny' && !KNOWN_NAMES.includes(name),
  );
  if (denials.length === 0) return [];
  const rules = permissionRules(section.values);
  const stillAllowed = KNOWN_NAMES.filter((name) => actionFor(rules, ruleNameOf(name), '*') !== 'deny');

  return denials.flatMap((denial): Problem[] => {
    const { name, field, nameAt: at } = denial;
    const near = hasWildcard(name) ? undefined : nearestName(name, { names: KNOWN_NAMES });
    const isLost = near ? stillAllowed.includes(near) : NOT_OF_A_NAME.test(name) && stillAllowed.length > 0;
    const meant = near && ruleNameOf(near);
    const remedy = meant
      ? { expected: `the name "${meant}"`, hint: `Write ${meant}.`, suggestion: renaming(denial, meant) }
      : { hint: 'Give each tool a key of its own, without curly quotes.' };
    return isLost
      ? [{ at, field, message: 'This denies nothing, because no tool has this name.', ...remedy }]
      : [];
  });
}
