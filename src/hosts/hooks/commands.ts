// Takes a hook's command apart, as far as that can be done for certain. No script is read past its first line.
import { isStrings } from '../../authority/values.js';
import { MAX_CHECKED_ITEMS, MAX_PATH_LENGTH } from '../../core/file-limits.js';
import { joinPath } from '../../core/file-tree.js';
import { childOf } from '../../core/header/tree.js';
import {
  type CommandLine,
  isQuickToParse,
  parseCommandLine,
  SCRIPT_SUFFIX,
  simpleCallOf,
  textOf,
  type Word,
} from '../../core/shell.js';
import type { When } from '../fact.js';
import { matchAt, type Verdict } from '../places.js';
import type { Reading } from '../reader.js';
import { fieldOf, type Hook, hooksOf } from './read.js';
import type { Variable } from './table.js';

export interface Command extends Hook {
  readonly key: string;
  readonly text: string;
  /** Absent if it is too large to parse. */
  readonly line: CommandLine | undefined;
  /** Present if the command is one simple call of a file, and nothing else. */
  readonly script: Script | undefined;
}

export interface Script {
  readonly path: Word;
  /** Absent if the script is run directly. */
  readonly interpreter: string | undefined;
}

const known = new WeakMap<Reading, readonly Command[]>();

function commandsOf(reading: Reading): readonly Command[] {
  const hooks = hooksOf(reading);
  if (hooks.length === 0) return [];
  const commands = known.get(reading) ?? hooks.slice(0, MAX_CHECKED_ITEMS + 1).flatMap(toCommand);
  known.set(reading, commands);
  return commands;
}

function toCommand(hook: Hook, index: number): Command[] {
  const key = hook.event.table.commandKeyOf(hook.handler);
  const text = key === undefined ? undefined : hook.handler[key];
  if (key === undefined || typeof text !== 'string') return [];
  const { args } = hook.handler;
  const isSmall = index < MAX_CHECKED_ITEMS && isQuickToParse(text);
  const line = isStrings(args) ? withoutShell([text, ...args]) : isSmall ? parseCommandLine(text) : undefined;
  const call = isStrings(args) ? line?.words : line && simpleCallOf(text);
  const script = call && scriptOf(call);
  return [{ ...hook, key, text, line, script }];
}

/** With `args` there is no shell. Each part is one word, in which the host fills in only what stands in `${…}`. */
function withoutShell(parts: readonly string[]): CommandLine {
  const words = parts.map((part) =>
    part
      .split(/\$\{(\w+)\}/)
      .map((piece, index) => (index % 2 === 0 ? piece : { name: piece, isQuoted: true }))
      .filter((piece) => piece !== ''),
  );
  return { commands: [{ words }], words };
}

const INTERPRETER = /^(?:.*\/)?(bash|sh|zsh|node|bun|tsx|python[\d.]*|uv|ruby|perl)$/;

/** A path that is run directly, or that directly follows an interpreter. After an option, it is not certain what runs. */
function scriptOf([program = [], ...args]: readonly Word[]): Script | undefined {
  const interpreter = INTERPRETER.exec(textOf(program))?.[1];
  const path = interpreter === undefined ? program : args[textOf(args[0] ?? []) === 'run' ? 1 : 0];
  const text = textOf(path ?? []);
  // A shell takes any file, but Node finds a script without its suffix, and `uv run` takes a program's name too.
  const takesAnyPath = interpreter === undefined || /sh$|^python/.test(interpreter);
  const isFile =
    (takesAnyPath && text.includes('/')) || (interpreter !== undefined && SCRIPT_SUFFIX.test(text));
  // An option, a glob, a Windows path and a URL cannot be looked up as they are written.
  return path && isFile && text.length <= MAX_PATH_LENGTH && !/^-|[*?\\]|:\/\//.test(text)
    ? { path, interpreter }
    : undefined;
}

/** A fact's `when` for the commands of hooks. */
export function atCommand(holds: (command: Command) => Verdict): When {
  return (reading) =>
    commandsOf(reading).flatMap((command) => {
      const place = { at: childOf(command.node, command.key), field: fieldOf(reading, command.event.key) };
      return matchAt(place, holds(command));
    });
}

/** What the command gets under this name. It may set any name that it has without a dollar sign, as in `read NAME`. */
export function variableIn({ text, event: { table, reading } }: Command, name: string): Variable | undefined {
  const variable = table.variable(name, reading);
  const setsIt =
    variable?.isSet === false
      ? text.split(/\$\{?\w+|\W/).includes(name)
      : variable && text.includes(`${name}=`);
  return setsIt ? { isSet: true } : variable;
}

export function isPlain(word: Word): boolean {
  return word.every((piece) => typeof piece === 'string');
}

/** Where a word leads, if it is a variable that holds a known folder and then plain text. */
export function pathOf([first, ...rest]: Word, command: Command): string | undefined {
  if (typeof first !== 'object' || first === null || !isPlain(rest) || textOf(rest).length > MAX_PATH_LENGTH)
    return undefined;
  const variable = variableIn(command, first.name);
  return variable?.isSet && variable.folder !== undefined
    ? joinPath(variable.folder, textOf(rest))
    : undefined;
}

/** The statuses after each `exit` in the command. */
export function exitsOf({ line }: Command): string[] {
  return (line?.commands ?? [])
    .filter(({ words: [name = []] }) => textOf(name) === 'exit')
    .map(({ words: [, status = []] }) => textOf(status));
}

/** Whether the call goes ahead if the command fails. */
export function failsOpen({ isGuard, handler, event }: Command): boolean {
  return isGuard && !event.table.failsClosed?.(handler);
}
