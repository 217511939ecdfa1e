// Hooks that are well formed but never run: their event is unknown, or their matcher or their `if` matches no call.
import type { Problem } from '../../core/diagnostics/fault.js';
import { placesIn } from '../../core/header/places.js';
import { findPair, type MapNode, type ScalarNode } from '../../core/header/tree.js';
import { emptyDenial } from '../../core/near-miss/denials.js';
import { type Objection, respelling, toItem } from '../../core/near-miss/tool-lists.js';
import { isKnownTool, nearestName } from '../../core/near-miss/tool-names.js';
import type { Check, Reading } from '../reader.js';
import { EVENTS } from './hook-shapes.js';
import { eventsOf, fieldOf, GUARD_EVENTS, groupsOf, handlersOf, INNER_KEYS } from './hooks.js';
import { unprefixedServer } from './plugin-servers.js';
import { idleCondition } from './tool-rules.js';
import { TOOLS_IN, tools } from './tools.js';

/** The matchers of other events name other things. */
const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PermissionRequest'];

/** The host compares these exactly. Any other matcher is a regular expression, which is never run here. */
const PLAIN_NAMES = /^[\w |,]+$/;

/** A regular expression that only lists alternatives, such as `^(Edit|Write)$`, and each name that is one of them. */
const LIST_OF_ALTERNATIVES = /^\^?(\((\?:)?)?[^()[\]]*\)?\$?$/;
const NAME_IN_REGEXP = /(?<=^|[|^(:])\w+(?=(\.\*)?($|[|$)]))/g;

/** What stands between the bars of a matcher. A bar in brackets separates nothing. */
const ALTERNATIVE = /(\([^()]*\)|[^|])+/g;

/** No tool has such a character in its name, so `tool == "Bash"` matches none. */
const EXPRESSION = /^[^|[(\\]*["'=]/;

export const idleHooks: Check = (reading) => [...unknownEvents(reading), ...unmatchedHooks(reading)];

/** A later version may know the event. A near miss of a known one is `invalid-hook`. */
const unknownEvents: Check = (reading) =>
  eventsOf(reading)
    // A key such as `_comment` holds only text.
    .filter(({ key, value }) => value.kind !== 'scalar' || /^[A-Z]/.test(key))
    .filter(({ key }) => !INNER_KEYS.includes(key) && !nearestName(key, { names: EVENTS }))
    .map(({ keyAt }) => ({
      code: 'ignored-field',
      at: keyAt,
      field: fieldOf(reading),
      expected: "one of the host's events",
      message: 'Claude Code has no event of this name, so these hooks never run.',
      hint: 'Use one of its events, such as PreToolUse, PostToolUse, SessionStart or Stop.',
    }));

const unmatchedHooks: Check = (reading) =>
  eventsOf(reading).flatMap((event) => {
    if (!TOOL_EVENTS.includes(event.key)) return [];
    return [
      ...filtersAt('matcher', groupsOf(event)).flatMap((matcher) => problemsOfMatcher(matcher, reading)),
      ...filtersAt('if', handlersOf(event)).flatMap((rule) => problemsOfCondition(rule, reading)),
    ].map((problem) => ({
      code: 'ineffective-rule',
      field: fieldOf(reading, event.key),
      expected: 'a matcher that names a tool',
      ...(GUARD_EVENTS.includes(event.key) && { loses: 'restriction' }),
      ...problem,
    }));
  });

/** The texts under this key that can leave a call out. An empty one and a star match every call. */
function filtersAt(key: string, maps: readonly MapNode[]): ScalarNode[] {
  return maps.flatMap((map) => {
    const node = findPair(map, key)?.value;
    const isText = node?.kind === 'scalar' && typeof node.value === 'string';
    return isText && node.text !== '' && node.text !== '*' && node.text.length <= 4096 ? node : [];
  });
}

function problemsOfCondition(at: ScalarNode, reading: Reading): Problem[] {
  const item = toItem(at.text.trim());
  const place = { at, expected: 'one rule, such as "Bash(git *)"' };
  const unprefixed = unprefixedServer(item.tool, reading);
  if (unprefixed) return [{ at, ...unprefixed }];
  const misnamed = emptyDenial(item, { tools: TOOLS_IN.skillDenyList, denies: true });
  if (misnamed)
    return [
      { ...place, message: 'This hook never runs, because its "if" names no tool.', hint: misnamed.hint },
    ];
  const row = idleCondition(item);
  if (!row) return [];
  const message = `This hook ${row.isDoubtful ? 'may not run when you mean it to' : 'never runs'}, because ${row.because}.`;
  return [{ ...place, message, hint: row.hint, ...(row.isDoubtful && { loses: undefined }) }];
}

function problemsOfMatcher(matcher: ScalarNode, reading: Reading): Problem[] {
  const { text } = matcher;
  const never = (because: string, hint: string): Problem[] => [
    { at: matcher, message: `These hooks never run, because ${because}.`, hint },
  ];
  const alternatives = text.match(ALTERNATIVE) ?? [];
  const ruled = alternatives.flatMap((each) => toolOfRule(each.trim()) ?? []);
  const because = "a matcher sees only the tool's name";
  const hint =
    'Make the matcher the name alone, such as "Bash". To narrow it, give the hook a rule such as "if": "Bash(git *)".';
  if ((ruled.length > 0 && ruled.length === alternatives.length) || EXPRESSION.test(text))
    return never(because, hint);
  // Beside `Bash`, `^Bash$` or `.*`, a rule for Bash loses nothing.
  const matched = alternatives.map((each) => each.replace(/[$()^]|\.[*+]/g, ''));
  const matchesAll = matched.includes('');
  const isValid = isRegExp(text);
  if (isValid && !matchesAll && ruled.some((tool) => !matched.includes(tool)))
    return [
      {
        at: matcher,
        message: `These hooks never run for a tool with a rule in brackets, because ${because}.`,
        hint,
      },
    ];
  const unprefixed = unprefixedServer(text, reading);
  if (unprefixed) return [{ at: matcher, ...unprefixed }];
  if (!isValid)
    return never(
      'the matcher is no valid regular expression',
      'Write the names of tools, with "|" between them.',
    );
  const isPlain = PLAIN_NAMES.test(text);
  if (!isPlain && (matchesAll || !LIST_OF_ALTERNATIVES.test(text))) return [];

  const names = [...text.matchAll(isPlain ? /\w+( +\w+)*/g : NAME_IN_REGEXP)];
  const listed = new Set(names.map(([name]) => name));
  const place = placesIn(reading.text, matcher);
  const problems = names.flatMap(({ 0: name, index: start }): Problem[] => {
    const { meant, ...words } = objectionTo(name) ?? {};
    if (!words.message || (meant && listed.has(meant))) return [];
    // In a regular expression, a part of a tool's name is enough.
    if (!isPlain && (!meant || meant.includes(name))) return [];
    const at = place({ start, end: start + name.length });
    const suggestion =
      meant && reading.text.slice(at.start, at.end) === name ? respelling(at, meant) : undefined;
    return [{ at, ...words, suggestion }];
  });
  if (!isPlain || problems.length > 0 || [...listed].some((name) => isKnownTool(name, tools)))
    return problems;
  // Another version may have such a tool.
  const retired = tools.retired?.find((name) => listed.has(name));
  const message = `Claude Code ${retired ? `no longer has ${retired}` : 'has no tool of this name'}, so these hooks never run.`;
  return [
    {
      at: matcher,
      message,
      hint: 'Name one of its tools, such as Bash or Edit, or remove the hooks.',
      severity: 'warning',
    },
  ];
}

/** The tool of `Bash(git *)` or `Edit(src/**)`, but not of `Bash(.*)` or `Task(Create|Get)`, which do match. */
function toolOfRule(text: string): string | undefined {
  const [, tool, pattern = ''] = /^([A-Z]\w+)\((.*)\)$/.exec(text) ?? [];
  return pattern.split('|').every((each) => /^[*a-z]|[ :/]|\.\w/.test(each)) ? tool : undefined;
}

function objectionTo(name: string): Objection | undefined {
  const message = 'These hooks never run for this tool, because Claude Code compares names exactly.';
  const meant = isKnownTool(name, tools) ? undefined : nearestName(name, tools);
  if (meant)
    return { expected: `the tool to be spelled "${meant}"`, message, hint: `Change it to ${meant}.`, meant };
  if (name.includes(' '))
    return {
      message: 'These hooks never run, because a space does not separate tools in a matcher.',
      hint: 'Put "|" between the tools.',
    };
  return /^mcp__((?!__)\w)+$/.test(name)
    ? {
        message: 'These hooks never run, because this names a server and not its tools.',
        hint: 'Add "__.*" after the name of the server.',
      }
    : undefined;
}

function isRegExp(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}
