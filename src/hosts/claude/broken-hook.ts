// Hooks whose command cannot start or cannot block. A guard that fails with any status but 2 lets the call go ahead.

import { plainValue, valueAt } from '../../authority/values.js';
import type { Problem } from '../../core/diagnostics/fault.js';
import { MAX_CHECKED_ITEMS, notAllChecked } from '../../core/file-limits.js';
import { childOf, type MapNode } from '../../core/header/tree.js';
import {
  type CommandLine,
  inlineScriptOf,
  isQuickToParse,
  parseCommandLine,
  scriptOf,
  textOf,
  variablesOf,
  type Word,
} from '../../core/shell.js';
import type { Reading } from '../reader.js';
import type { Rule } from '../rule.js';
import { type Failure, NEVER_SET, scriptFailures } from './hook-scripts.js';
import { EVENTS } from './hook-shapes.js';
import { eventsOf, fieldOf, GUARD_EVENTS, handlersOf } from './hooks.js';

/** Each script of a command costs a look at the disk, and a call of git if it is missing. */
const MAX_SCRIPTS = 20;

export const brokenHook: Rule = {
  level: 'warning',
  summary: "A hook's command cannot start, or cannot block",
  help: 'A guard is a hook that can block a call, such as one for PreToolUse. If it fails with any status but 2, Claude Code lets the call go ahead. It is an error if a guard never starts: its script is missing or a folder, has CRLF line ends, or is run directly and is not executable. It is a warning if a guard fails only sometimes, as with a relative path or an unquoted variable, and if a hook that never starts is no guard. What a script does is not analysed. An `async` hook never blocks, and is reported if its command looks like a guard, as with `exit 2`.',
  expected: 'a command that starts wherever the host runs it',
  check: (reading) => {
    const hooks = eventsOf(reading)
      .filter(({ key }) => EVENTS.includes(key))
      // The guards come first, so that the limit never hides one behind other hooks.
      .sort((a, b) => Number(GUARD_EVENTS.includes(b.key)) - Number(GUARD_EVENTS.includes(a.key)))
      .flatMap((event) => handlersOf(event).map((handler) => ({ event: event.key, handler })));
    const unchecked = hooks[MAX_CHECKED_ITEMS];
    return [
      ...hooks
        .slice(0, MAX_CHECKED_ITEMS)
        .flatMap(({ event, handler }) => problemsOf(handler, event, reading)),
      ...(unchecked ? [notAllChecked('This list of hooks is', unchecked.handler)] : []),
    ];
  },
};

function problemsOf(node: MapNode, event: string, reading: Reading): Problem[] {
  const handler = plainValue(node);
  const command = commandOf(handler);
  if (command === undefined) return [];

  const isGuard = GUARD_EVENTS.includes(event);
  const line = isQuickToParse(command) ? withInlineScripts(parseCommandLine(command)) : undefined;
  if (!line || line.commands.filter(({ words }) => scriptOf(words)).length > MAX_SCRIPTS)
    return isGuard ? [notAllChecked("This guard's command is", childOf(node, 'command'))] : [];

  const failsOpen = isGuard && valueAt(handler, 'onFailure') !== 'block';
  const sentence = ({ cause, isCertain, exitsWithTwo }: Failure): string => {
    if (!isCertain) return `This guard may let a call through, because ${cause}.`;
    if (!isGuard) return `This hook never runs, because ${cause}.`;
    return `This guard ${failsOpen && !exitsWithTwo ? 'blocks nothing' : 'fails on every call'}, because ${cause}.`;
  };
  const failures = scriptFailures(line, reading);
  const starts = !failures.some(({ isCertain }) => isCertain);
  return [...failures, ...(isGuard && starts ? failuresToBlock(line, handler, command) : [])]
    .filter(({ isCertain }) => isCertain || failsOpen)
    .map((failure) => ({
      at: childOf(node, 'command'),
      field: fieldOf(reading, event),
      message: sentence(failure),
      hint: failure.hint,
      loses: isGuard && failure.isCertain ? 'restriction' : undefined,
    }));
}

/** The handler's command as a line for a POSIX shell, if it has one. */
function commandOf(handler: unknown): string | undefined {
  const [type, command, args, shell] = ['type', 'command', 'args', 'shell'].map((key) =>
    valueAt(handler, key),
  );
  if (type !== 'command' || typeof command !== 'string' || shell === 'powershell') return undefined;
  // With `args` there is no shell, so each part is one word, in which the host fills in its variables.
  return Array.isArray(args)
    ? [command, ...args].map((part) => `"${String(part).replace(/["\\`]/g, '\\$&')}"`).join(' ')
    : command;
}

/** The line with the commands of each `bash -c '…'` in its place. */
function withInlineScripts(line: CommandLine): CommandLine {
  const parts = line.commands.map((command): CommandLine => {
    const script = inlineScriptOf(command.words);
    const text = script && sourceOf(script);
    if (!text || !isQuickToParse(text)) return { commands: [command], words: [] };
    const { commands, words } = parseCommandLine(text);
    return {
      commands: commands.map((inner) => (command.isConditional ? { ...inner, isConditional: true } : inner)),
      words,
    };
  });
  return {
    commands: parts.flatMap(({ commands }) => commands),
    words: [line, ...parts].flatMap(({ words }) => words),
  };
}

/** The word as the inner shell gets it. The host's folder variables stay, and any other expansion makes it unknown. */
function sourceOf(word: Word): string | undefined {
  const pieces = word.map((piece) => {
    if (typeof piece === 'string') return piece;
    return piece && !piece.fallback && /^CLAUDE_\w+_(DIR|ROOT)$/.test(piece.name)
      ? `\${${piece.name}}`
      : undefined;
  });
  return pieces.includes(undefined) ? undefined : pieces.join('');
}

/** Reasons why a guard that does start lets the call through. */
function failuresToBlock({ commands, words }: CommandLine, handler: unknown, text: string): Failure[] {
  const exits = commands
    .filter(({ words: [name = []] }) => textOf(name) === 'exit')
    .map(({ words: [, status = []] }) => textOf(status));
  const isMeantToBlock = exits.includes('2') || /guard|block|deny|protect/i.test(text);
  const unset = [...new Set(words.flatMap(variablesOf).map(({ name }) => name))].find(
    (name) => NEVER_SET.test(name) && !text.includes(`${name}=`),
  );
  const failures: (Failure | false)[] = [
    unset !== undefined && {
      cause: `it reads $${NEVER_SET.exec(unset)?.[0]}, which Claude Code never sets`,
      hint: unset.endsWith('_DIR')
        ? 'Use "$CLAUDE_PLUGIN_ROOT" or "$CLAUDE_PROJECT_DIR".'
        : 'Read the call as JSON from standard input, as in jq -r .tool_input.command.',
    },
    valueAt(handler, 'async') === true &&
      isMeantToBlock && {
        cause: 'the call does not wait for an "async" hook',
        hint: 'Remove "async".',
        isCertain: exits.includes('2'),
      },
    exits.includes('1') &&
      !exits.includes('2') && {
        cause: 'it exits with status 1, and only status 2 blocks a call',
        hint: 'Change "exit 1" to "exit 2".',
      },
    text.includes('permissionDecision') &&
      !text.includes('hookEventName') && {
        cause: 'Claude Code ignores a JSON answer that has no "hookEventName"',
        hint: 'Add that key, with the name of the event, beside "permissionDecision".',
      },
  ];
  return failures.filter((failure) => failure !== false);
}
