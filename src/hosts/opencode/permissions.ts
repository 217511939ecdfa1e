// How OpenCode turns `tools` and `permission` into one list of rules, of which the last that matches decides.
import type { Metadata } from '../host.js';
import { matchesWildcards } from '../wildcards.js';

export interface PermissionRule {
  readonly name: string;
  readonly pattern: string;
  readonly action: string;
}

/** In `tools`, these share one switch. */
export function switchOf(tool: string): string {
  return tool === 'write' || tool === 'patch' ? 'edit' : tool;
}

/** A name in both maps has its value from `permission`, at its place in `tools`: the host assigns one to the other. */
export function permissionRules({ tools, permission }: Metadata): PermissionRule[] {
  const merged = Object.fromEntries([
    ...entriesOf(tools).map(([tool, isOn]) => [switchOf(tool), isOn ? 'allow' : 'deny']),
    ...entriesOf(permission),
  ]);
  return Object.entries(merged).flatMap(([name, actions]) =>
    entriesOf(actions).map(([pattern, action]) => ({ name, pattern, action: String(action) })),
  );
}

/** What the file's own rules say of a tool and its input. Where none matches, the host's defaults decide. */
export function actionFor(rules: readonly PermissionRule[], name: string, input: string): string | undefined {
  return rules.findLast((rule) => matches(rule.name, name) && matches(rule.pattern, input))?.action;
}

/** Only a denial of every input takes a tool away, and only if no later rule gives some of it back. */
export function mayUse(metadata: Metadata, tool: string): boolean {
  const name = switchOf(tool.toLowerCase());
  const last = permissionRules(metadata).findLast(
    (rule) => matches(rule.name, name) && (rule.pattern === '*' || rule.action !== 'deny'),
  );
  return metadata.disable !== true && last?.action !== 'deny';
}

/** A lone action stands for `{ "*": action }`. */
function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'string' ? [['*', value]] : Object.entries(value ?? {});
}

/** A last ` *` may also match nothing at all. */
function matches(pattern: string, text: string): boolean {
  return (pattern.endsWith(' *') && matches(pattern.slice(0, -2), text)) || matchesWildcards(pattern, text);
}
