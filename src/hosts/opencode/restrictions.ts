// Restrictions that an author wrote, and that the host does not end up with.

import type { Remark, Span } from '../../core/diagnostics/fault.js';
import { findPair, type Node } from '../../core/header/tree.js';
import { respelling } from '../../core/near-miss/tool-lists.js';
import { hasWildcard, nearestName } from '../../core/near-miss/tool-names.js';
import type { Analysis, Inspection } from '../host.js';
import { actionFor, type PermissionRule, permissionRules, switchOf } from './permissions.js';
import { PERMISSION_NAMES } from './profiles.js';

/** Each restriction is held against every rule, so what is merely advice stops at a header that no person wrote. */
const MAX_WEIGHED_CHARACTERS = 8192;

const STRICTNESS = ['allow', 'ask', 'deny'];

/** The host looks these tools up as `edit`. */
const EDITING_TOOLS = ['write', 'patch', 'apply_patch', 'multiedit'];

const KNOWN_NAMES = [...PERMISSION_NAMES, ...EDITING_TOOLS];

const NOT_OF_A_NAME = /[^\p{L}\p{M}\p{N}_*?.:/@-]/u;

interface Restriction extends PermissionRule {
  readonly field: string;
  readonly at: Span;
  readonly nameAt: Span;
}

export const misspelledDenials: Inspection = (analysis) => {
  const denials = restrictionsIn(analysis).filter(
    ({ name, action }) => action === 'deny' && !KNOWN_NAMES.includes(name),
  );
  if (denials.length === 0) return [];
  const rules = permissionRules(analysis.values);
  const stillAllowed = KNOWN_NAMES.filter((name) => actionFor(rules, permissionOf(name), '*') !== 'deny');
  return denials.flatMap(({ name, field, nameAt }): Remark[] => {
    const known = hasWildcard(name) ? undefined : nearestName(name, { names: KNOWN_NAMES });
    if (known === undefined && NOT_OF_A_NAME.test(name) && stillAllowed.length > 0) {
      const hint =
        'It matches no tool, so it denies nothing. Look for curly quotes, and give each tool a key of its own.';
      return [{ at: nameAt, field, expected: "only characters that a tool's name can have", hint }];
    }
    if (known === undefined || !stillAllowed.includes(known)) return [];
    const meant = permissionOf(known);
    const suggestion = respelling(nameAt, meant);
    return [
      {
        at: nameAt,
        field,
        expected: `the name "${meant}"`,
        hint: `As it is written it matches no tool, so this agent keeps ${meant}.`,
        suggestion,
      },
    ];
  });
};

export const undoneRestrictions: Inspection = (analysis) => {
  const rules = permissionRules(analysis.values);
  const characters = rules.reduce((sum, { name, pattern }) => sum + name.length + pattern.length, 0);
  if (characters > MAX_WEIGHED_CHARACTERS) return [];

  return restrictionsIn(analysis).flatMap(({ name, pattern, action, field, at }): Remark[] => {
    const outcome = actionFor(rules, permissionOf(name), pattern) ?? 'allow';
    if (STRICTNESS.indexOf(outcome) >= STRICTNESS.indexOf(action)) return [];
    const words = EDITING_TOOLS.includes(name)
      ? {
          expected: 'the name "edit"',
          hint: 'The host asks "edit" about every tool that writes, so this agent can still write.',
        }
      : {
          expected: 'no later rule that undoes this one',
          hint: `The last rule that matches decides, and here that is "${outcome}". Put wildcards first, and use "permission" alone: in "tools", write, edit and patch are one switch.`,
        };
    return [{ at, field, ...words }];
  });
};

function permissionOf(tool: string): string {
  return EDITING_TOOLS.includes(tool) ? 'edit' : tool;
}

function restrictionsIn({ document: { root }, failedKeys }: Analysis): Restriction[] {
  if (failedKeys.includes('tools') || failedKeys.includes('permission')) return [];
  const pairsOf = (node: Node | undefined): readonly { key: string; keyAt: Span; value: Node }[] =>
    node?.kind === 'map' ? node.pairs : node ? [{ key: '*', keyAt: node, value: node }] : [];

  return ['tools', 'permission'].flatMap((field) =>
    pairsOf(findPair(root, field)?.value).flatMap(({ key, keyAt: nameAt, value: actions }) =>
      pairsOf(actions).flatMap(({ key: pattern, value }): Restriction[] => {
        const action = value.kind === 'scalar' && (value.value === false ? 'deny' : value.value);
        if (action !== 'deny' && action !== 'ask') return [];
        return [{ name: field === 'tools' ? switchOf(key) : key, pattern, action, field, at: value, nameAt }];
      }),
    ),
  );
}
