// Matchers of hooks that were meant for a tool, and match none.
import type { Remark } from '../../core/diagnostics/fault.js';
import { placesIn } from '../../core/header/places.js';
import { findPair, type ScalarNode } from '../../core/header/tree.js';
import { type Objection, respelling } from '../../core/near-miss/tool-lists.js';
import { isKnownTool, nearestName } from '../../core/near-miss/tool-names.js';
import type { Analysis } from '../host.js';
import { eventsOf } from './hooks.js';
import { tools } from './tools.js';

/** The matchers of other events name other things. */
const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PermissionRequest'];

/** The host compares these exactly. Any other matcher is a regular expression, which is never run here. */
const PLAIN_NAMES = /^[\w |,]+$/;

/** `Bash(git *)`, but not `Bash(.*)` or `Task(Create|Get)`, which do match. */
const SHELL_RULE = /^(Bash|PowerShell)\((\*|\w[\w.-]*[ :][^|]*)\)$/;

export function idleMatchers(analysis: Analysis): Remark[] {
  return eventsOf(analysis).flatMap(({ key, value }) =>
    (TOOL_EVENTS.includes(key) && value.kind === 'list' ? value.items : [])
      .map((group) => (group.kind === 'map' ? findPair(group, 'matcher')?.value : undefined))
      .flatMap((matcher) => (matcher?.kind === 'scalar' ? faultsOf(analysis.document.text, matcher) : []))
      .map((remark) => ({ ...remark, field: `hooks.${key}` })),
  );
}

function faultsOf(file: string, matcher: ScalarNode): Remark[] {
  if (SHELL_RULE.test(matcher.text)) {
    const hint =
      'A matcher sees only the name, so these hooks never run. Put the rule in the handler\'s "if".';
    return [{ at: matcher, expected: 'the name of a tool, without a pattern', hint }];
  }
  if (!PLAIN_NAMES.test(matcher.text)) return [];

  const names = [...matcher.text.matchAll(/\w+( +\w+)*/g)];
  const listed = new Set(names.map(([name]) => name));
  const place = placesIn(file, matcher);
  return names.flatMap(({ 0: name, index: start }): Remark[] => {
    const objection = objectionTo(name);
    if (!objection) return [];
    const { meant, ...words } = objection;
    if (meant && listed.has(meant)) return [];
    const at = place({ start, end: start + name.length });
    const suggestion = meant && file.slice(at.start, at.end) === name ? respelling(at, meant) : undefined;
    return [{ at, ...words, suggestion }];
  });
}

function objectionTo(name: string): Objection | undefined {
  const hint = 'The host compares names exactly, so these hooks never run for what this one means.';
  const meant = isKnownTool(name, tools) ? undefined : nearestName(name, tools);
  if (meant) return { expected: `the tool to be spelled "${meant}"`, hint, meant };
  if (name.includes(' ')) return { expected: '"|" between tools', hint };
  const isServer = /^mcp__((?!__)\w)+$/.test(name);
  return isServer ? { expected: '"__.*" after the name of a server', hint } : undefined;
}
