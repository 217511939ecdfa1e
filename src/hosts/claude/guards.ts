// Hooks whose command cannot start. Claude Code lets the call go ahead when a guard fails with any status but 2.
import { plainValue, valueAt } from '../../authority/values.js';
import type { Problem } from '../../core/diagnostics/fault.js';
import { MAX_FILE_BYTES } from '../../core/file-limits.js';
import { contentOf, joinPath, parentPath, textIn } from '../../core/file-tree.js';
import { findPair, type Node } from '../../core/header/tree.js';
import {
  type CommandLine,
  INTERPRETER,
  parseCommandLine,
  textOf,
  variablesOf,
  type Word,
} from '../../core/shell.js';
import type { Reading } from '../reader.js';
import type { Rule } from '../rule.js';
import { EVENTS } from './hook-shapes.js';
import { eventsOf, fieldOf, GUARD_EVENTS, groupsOf } from './hooks.js';

/** Something that keeps a hook from working. `cause` completes the sentence "This hook cannot start, because …". */
interface Trouble {
  readonly cause: string;
  readonly hint: string;
  /** Otherwise it fails only sometimes, which is worth saying only of a guard. */
  readonly isCertain?: boolean;
}

/** Each hook costs a parse and a look at the disk. */
const MAX_CHECKED_HOOKS = 500;
const MAX_COMMAND_LENGTH = 16_384;

export const brokenHook: Rule = {
  level: 'warning',
  summary: "A hook's command cannot start, or cannot block",
  help: 'A guard is a hook that can block a call. If it fails with any status but 2, Claude Code lets the call go ahead. It is an error if a guard never starts: its script is missing, has CRLF line ends, or is run directly and is not executable. It is a warning if it fails only sometimes, as with a relative path or an unquoted variable, or if the hook is no guard. Scripts themselves are not analysed.',
  expected: 'a command that starts wherever the host runs it',
  check: (reading) =>
    eventsOf(reading)
      .filter(({ key }) => EVENTS.includes(key))
      .flatMap((event) =>
        groupsOf(event).flatMap((group) =>
          handlersOf(findPair(group, 'hooks')?.value).map((node) => ({ event: event.key, node })),
        ),
      )
      .slice(0, MAX_CHECKED_HOOKS)
      .flatMap(({ event, node }) => problemsOf(node, event, reading)),
};

function handlersOf(list: Node | undefined): readonly Node[] {
  return list?.kind === 'list' ? list.items : [];
}

function problemsOf(node: Node, event: string, reading: Reading): Problem[] {
  const handler = plainValue(node);
  const [type, command, args, shell] = ['type', 'command', 'args', 'shell'].map((key) =>
    valueAt(handler, key),
  );
  if (type !== 'command' || typeof command !== 'string' || shell === 'powershell') return [];
  // With `args` there is no shell, so each part is one word, in which the host fills in its variables.
  const text = Array.isArray(args)
    ? [command, ...args].map((part) => `"${String(part).replace(/["\\`]/g, '\\$&')}"`).join(' ')
    : command;
  if (text.length > MAX_COMMAND_LENGTH) return [];

  const line = parseCommandLine(text);
  const isGuard = GUARD_EVENTS.includes(event);
  const troubles = [
    ...troublesOfScripts(line, reading),
    ...(isGuard ? troublesOfGuard(line, handler, text) : []),
  ];
  const at = (node.kind === 'map' && findPair(node, 'command')?.value) || node;
  return troubles
    .filter(({ isCertain }) => isCertain || (isGuard && valueAt(handler, 'onFailure') !== 'block'))
    .map(({ cause, hint, isCertain }) => ({
      at,
      field: fieldOf(reading, event),
      message: `This ${isGuard ? 'guard' : 'hook'} ${isCertain ? 'cannot work' : 'may let a call through'}, because ${cause}.`,
      hint,
      loses: isGuard && isCertain ? 'restriction' : undefined,
    }));
}

/** The host gives a hook its input on standard input. People expect these variables, but it never sets them. */
const NEVER_SET = /^((CLAUDE_)?TOOL_(INPUT|NAME|OUTPUT|RESULT|ARGS)\w*|CLAUDE_(FILE_PATHS?|SKILL_DIR))$/;

function troublesOfGuard({ commands, words }: CommandLine, handler: unknown, text: string): Trouble[] {
  const exits = commands
    .filter(({ words: [name = []] }) => textOf(name) === 'exit')
    .map(({ words: [, status = []] }) => textOf(status));
  const isMeantToBlock = exits.includes('2') || /guard|block|deny|protect/i.test(text);
  const unset = words
    .flatMap(variablesOf)
    .find(({ name }) => NEVER_SET.test(name) && !text.includes(`${name}=`));
  const troubles: (Trouble | false | undefined)[] = [
    unset && {
      cause: 'it reads a variable that Claude Code never sets',
      hint: 'Read the call as JSON from standard input.',
    },
    valueAt(handler, 'async') === true &&
      isMeantToBlock && {
        cause: 'the call does not wait for an "async" hook',
        hint: 'Remove "async".',
        isCertain: exits.includes('2'),
      },
    exits.includes('1') &&
      !exits.includes('2') && { cause: 'it exits with 1, and only 2 blocks', hint: 'Write "exit 2".' },
    text.includes('permissionDecision') &&
      !text.includes('hookEventName') && {
        cause: 'its answer has no "hookEventName"',
        hint: 'Add that key beside "permissionDecision".',
      },
  ];
  return troubles.filter((trouble) => !!trouble);
}

const SCRIPT = /\.(sh|bash|py|[cm]?[jt]s|rb|pl|ps1)$/;

function troublesOfScripts({ commands }: CommandLine, reading: Reading): Trouble[] {
  /** Where an earlier `cd` has led: `start` if there was none, and `undefined` if that is not known. */
  let folder: string | undefined = 'start';
  return commands.slice(0, 20).flatMap(({ words, isConditional }) => {
    const [program = [], ...args] = /^(exec|env)$/.test(textOf(words[0] ?? [])) ? words.slice(1) : words;
    if (textOf(program) === 'cd') {
      folder = pathOf(args[0] ?? [], reading);
      return [];
    }
    const interpreter = INTERPRETER.exec(textOf(program))?.[2];
    const isInline = args.some((arg) => /^(-[cemp]|--eval)$/.test(textOf(arg)));
    const script =
      interpreter === undefined
        ? program
        : isInline
          ? undefined
          : args.find((arg) => SCRIPT.test(textOf(arg)));
    if (!script || (interpreter === undefined && !textOf(script).includes('/'))) return [];
    const trouble = troubleOfScript(script, interpreter, folder, reading);
    // After a test, the author has allowed for a script that is not there.
    return trouble ? [{ ...trouble, isCertain: trouble.isCertain === true && !isConditional }] : [];
  });
}

function troubleOfScript(
  script: Word,
  interpreter: string | undefined,
  folder: string | undefined,
  reading: Reading,
): Trouble | undefined {
  const [variable] = variablesOf(script);
  const text = textOf(script);
  if (variable && !variable.fallback && isUnset(variable.name, reading)) {
    const hint =
      reading.role.home?.plugin === undefined ? 'Use "$CLAUDE_PROJECT_DIR".' : 'Use "$CLAUDE_PLUGIN_ROOT".';
    return {
      cause: "its script's path starts with a variable that Claude Code does not set here",
      hint,
      isCertain: true,
    };
  }
  const isPlain = script.every((piece) => typeof piece === 'string');
  if (isPlain && /^\/(Users|home)\//.test(text) && !isPersonal(reading)) {
    return {
      cause: "its script lies in one person's home folder",
      hint: 'Put it in the project, and start its path with "$CLAUDE_PROJECT_DIR".',
    };
  }
  if (isPlain && !/^([/~]|[a-z]:)/i.test(text)) {
    if (folder !== 'start')
      return folder === undefined ? undefined : troubleOfFile(joinPath(folder, text), interpreter, reading);
    return troubleOfRelativePath(text, interpreter, reading);
  }
  const path = pathOf(script, reading);
  const isUnquoted = variable?.isQuoted === false && /^CLAUDE_(PROJECT_DIR|PLUGIN_ROOT)$/.test(variable.name);
  const unquoted = {
    cause: "its script's path is not in quotes, and so breaks at a space",
    hint: 'Put the variable in double quotes.',
  };
  return (
    (path === undefined ? undefined : troubleOfFile(path, interpreter, reading)) ??
    (isUnquoted ? unquoted : undefined)
  );
}

/** A hook runs in whichever folder the session is in, and never in its plugin's. */
function troubleOfRelativePath(
  path: string,
  interpreter: string | undefined,
  reading: Reading,
): Trouble | undefined {
  const { tree, role } = reading;
  if (role.home?.plugin !== undefined && tree?.resolve(joinPath(role.home.folder, path)).kind === 'file') {
    const cause = "a relative path goes from the user's project, not from the plugin";
    return { cause, hint: 'Start it with "$CLAUDE_PLUGIN_ROOT".', isCertain: true };
  }
  const project = projectOf(reading);
  return (
    (project === undefined ? undefined : troubleOfFile(joinPath(project, path), interpreter, reading)) ?? {
      cause: "its script's path is relative, and so fails once the model has changed folder",
      hint: 'Start it with "$CLAUDE_PROJECT_DIR".',
    }
  );
}

function troubleOfFile(path: string, interpreter: string | undefined, reading: Reading): Trouble | undefined {
  const { tree } = reading;
  if (!tree) return undefined;
  const file = tree.resolve(path);
  const mayBeBuilt = (): boolean => /\/(node_modules|\.venv)\//.test(path) || tree.isIgnored?.(path) === true;
  if (file.kind === 'unknown') {
    // Behind a symlink or a submodule that leads elsewhere, it may well be there.
    if (file.links.length > 0) return undefined;
    return mayBeBuilt()
      ? { cause: 'its script is not there until something builds or installs it', hint: 'Commit the script.' }
      : { cause: 'its script is missing', hint: 'Correct the path, or add the script.', isCertain: true };
  }
  if (interpreter === undefined && file.kind === 'file' && tree.isExecutable?.(file.real) === false) {
    return {
      cause: 'its script is not executable',
      hint: 'Run "chmod +x" on it, and commit that.',
      isCertain: true,
    };
  }
  const start = textIn(contentOf(tree, file, MAX_FILE_BYTES)) ?? '';
  // Other interpreters take CRLF, but the system does not in a script's first line, and nor does a shell.
  const isSensitive =
    interpreter === undefined ? start.startsWith('#!') : /^(bash|sh|zsh|source|\.)$/.test(interpreter);
  if (isSensitive && /^[^\n]*\r\n/.test(start)) {
    return {
      cause: 'its script has CRLF line ends',
      hint: 'Save it with LF, and add "*.sh text eol=lf" to .gitattributes.',
      isCertain: true,
    };
  }
  const isOnlyHere = !isPersonal(reading) && mayBeBuilt() && !tree.isIgnored?.(reading.role.path ?? '');
  return isOnlyHere
    ? { cause: 'git ignores its script, so a fresh clone lacks it', hint: 'Commit the script.' }
    : undefined;
}

/** Where a word leads, if it is one of the host's folder variables and then plain text. */
function pathOf([first, ...rest]: Word, reading: Reading): string | undefined {
  if (typeof first !== 'object' || first === null || !rest.every((piece) => typeof piece === 'string'))
    return undefined;
  const folder =
    first.name === 'CLAUDE_PROJECT_DIR'
      ? projectOf(reading)
      : first.name === 'CLAUDE_PLUGIN_ROOT'
        ? pluginRootOf(reading)
        : undefined;
  return folder === undefined ? undefined : joinPath(folder, textOf(rest));
}

/** A plugin, or the user's own `~/.claude`, serves any project. */
function projectOf({ role: { project }, tree }: Reading): string | undefined {
  return project === tree?.userHome ? undefined : project;
}

/** For a project's skill, Claude Code sets the variable to the skill's own folder. */
function pluginRootOf({ role: { home, kind, path = '' } }: Reading): string | undefined {
  return home?.plugin !== undefined ? home.folder : home && kind === 'skill' ? parentPath(path) : undefined;
}

function isUnset(name: string, reading: Reading): boolean {
  const { home, kind } = reading.role;
  const isOutsidePlugin =
    home !== undefined && home.plugin === undefined && kind !== 'skill' && kind !== 'command';
  return NEVER_SET.test(name) || (name === 'CLAUDE_PLUGIN_ROOT' && isOutsidePlugin);
}

function isPersonal({ role: { path = '', project }, tree }: Reading): boolean {
  return path.endsWith('.local.json') || (project !== undefined && project === tree?.userHome);
}
