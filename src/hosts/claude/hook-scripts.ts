// Whether the scripts that a hook's command names can start. Only a script's first line is looked at.
import { MAX_FILE_BYTES } from '../../core/file-limits.js';
import { contentOf, joinPath, parentPath, textIn } from '../../core/file-tree.js';
import { childOf } from '../../core/header/tree.js';
import {
  type CommandLine,
  type Script,
  SHELL,
  scriptOf,
  textOf,
  variablesOf,
  type Word,
} from '../../core/shell.js';
import { type Reading, sourceAt } from '../reader.js';

/** Something that keeps a hook from working. */
export interface Failure {
  /** Completes the sentence "This hook never runs, because …". */
  readonly cause: string;
  readonly hint: string;
  /** Otherwise it fails only sometimes, which is worth saying only of a guard. */
  readonly isCertain?: boolean;
  /** The failure has the status that blocks a call. */
  readonly exitsWithTwo?: boolean;
}

/** People expect these variables, but Claude Code never sets them. It gives a hook its input on standard input. */
export const NEVER_SET = /^((CLAUDE_)?TOOL_(INPUT|NAME|OUTPUT|RESULT|ARGS)|CLAUDE_(FILE_PATHS?|SKILL_DIR)$)/;

/** Slips for the only two folder variables that Claude Code gives a hook. Read: the names in the program, 2.1.358. */
const MISREMEMBERED =
  /^(?!CLAUDE_(PROJECT_DIR|PLUGIN_ROOT)$)CLAUDE_(PROJECT|PLUGIN|SKILL|WORKSPACE)_(DIR|ROOT|PATH)$/;

/** The variables that a hook can count on for a path: the host's own, and those of the system and the shell. */
const ALWAYS_SET = /^(CLAUDE_\w+|HOME|USERPROFILE|(LOCAL)?APPDATA|TMPDIR|PWD|\d)$/;

const FROM_PROJECT = 'Start the path with "$CLAUDE_PROJECT_DIR"/.';
const FROM_PLUGIN = 'Start the path with "$CLAUDE_PLUGIN_ROOT"/.';

/** On macOS, Linux, Windows, and Windows as WSL or Git Bash sees it. */
const HOME_FOLDER = /^(\/home|(\/mnt)?(\/[a-z]|[a-z]:)?\/Users)\//i;

export function scriptFailures({ commands }: CommandLine, reading: Reading): Failure[] {
  /** Set by a `cd`. Its `path` is absent if only a run can tell where that leads. */
  let folder: { readonly path: string | undefined } | undefined;
  return commands.flatMap(({ words, isConditional }) => {
    if (/^(cd|pushd)$/.test(textOf(words[0] ?? []))) folder = { path: resolve(words[1] ?? [], reading) };
    const script = scriptOf(words);
    if (!script) return [];
    const failure =
      folder && isRelative(script.path)
        ? failureOfFile(folder.path && joinPath(folder.path, textOf(script.path)), script, reading)
        : failureOfScript(script, reading);
    // After a test, the author has allowed for a script that is not there.
    return failure ? [{ ...failure, isCertain: failure.isCertain === true && !isConditional }] : [];
  });
}

function isPlain(word: Word): boolean {
  return word.every((piece) => typeof piece === 'string');
}

function isRelative(word: Word): boolean {
  return isPlain(word) && !/^([/~]|[a-z]:)/i.test(textOf(word));
}

function failureOfScript(script: Script, reading: Reading): Failure | undefined {
  const [variable] = variablesOf(script.path);
  const text = textOf(script.path);
  // Claude Code may fill these in before the shell sees the single quotes around them.
  if (text.includes('${CLAUDE_')) return undefined;
  const unset = variable && !variable.fallback && unsetVariable(variable.name, reading);
  if (unset) {
    return {
      cause: `its script's path needs $${unset}, which Claude Code does not set here`,
      hint: howToStartPath(reading),
      isCertain: true,
      exitsWithTwo: exitsWithTwoIfMissing(script),
    };
  }
  const leading = variable && !variable.fallback && script.path[0] === variable ? variable.name : undefined;
  if (leading !== undefined && mayBeUnset(leading, reading)) {
    return {
      cause: "its script's path starts with a variable that Claude Code does not set",
      hint: howToStartPath(reading),
    };
  }
  if (leading === 'PWD' && isPlain(script.path.slice(1)))
    return failureOfRelativePath(`.${text}`, script, reading);
  if (isRelative(script.path)) return failureOfRelativePath(text, script, reading);
  if (isPlain(script.path) && HOME_FOLDER.test(text) && !isPersonal(reading)) {
    return {
      cause: "its script is in one person's home folder",
      hint: 'Put the script in the project, and start its path with "$CLAUDE_PROJECT_DIR"/.',
    };
  }
  const isUnquoted = variable?.isQuoted === false && /^CLAUDE_(PROJECT_DIR|PLUGIN_ROOT)$/.test(variable.name);
  const failure = failureOfFile(resolve(script.path, reading), script, reading);
  if (failure || !isUnquoted) return failure;
  return {
    cause: `$${variable.name} is not in quotes, so the command fails in a folder whose path has a space`,
    hint: 'Put the variable in double quotes.',
  };
}

function howToStartPath(reading: Reading): string {
  return pluginRootOf(reading) === undefined ? FROM_PROJECT : FROM_PLUGIN;
}

/** The author of personal settings may well have set the variable in their own shell. */
function mayBeUnset(name: string, reading: Reading): boolean {
  return !ALWAYS_SET.test(name) && !isPersonal(reading) && !isSetByAuthor(name, reading);
}

/** A hook runs in whichever folder the session is in, and never in its plugin's. */
function failureOfRelativePath(path: string, script: Script, reading: Reading): Failure {
  const { tree, role } = reading;
  if (role.home?.plugin !== undefined && tree?.resolve(joinPath(role.home.folder, path)).kind === 'file') {
    return {
      cause: "its script's path is relative, and so is looked up in the user's project and not in the plugin",
      hint: FROM_PLUGIN,
      isCertain: true,
      exitsWithTwo: exitsWithTwoIfMissing(script),
    };
  }
  const project = projectOf(reading);
  return (
    failureOfFile(project && joinPath(project, path), script, reading) ?? {
      cause: "its script's path is relative, so the script is not found once Claude has run cd",
      hint: FROM_PROJECT,
    }
  );
}

function failureOfFile(path: string | undefined, script: Script, reading: Reading): Failure | undefined {
  const { tree } = reading;
  if (!tree || path === undefined) return undefined;
  const { interpreter } = script;
  const file = tree.resolve(path);
  const mayBeBuilt = (): boolean => /\/(node_modules|\.venv)\//.test(path) || tree.isIgnored?.(path) === true;
  const notCommitted = {
    cause: 'its script is not committed, so a fresh clone lacks it until something builds or installs it',
    hint: 'Commit the script, or end the command with "|| exit 2".',
  };
  if (file.kind === 'unknown') {
    // Behind a symlink or in a submodule, it may well be there.
    if (file.links.length > 0) return undefined;
    if (mayBeBuilt()) return notCommitted;
    const [cause, hint] = ['its script is missing', 'Correct the path, or add the script.'];
    return { cause, hint, isCertain: true, exitsWithTwo: exitsWithTwoIfMissing(script) };
  }
  // Python and Node can run a folder.
  if (file.kind === 'folder' && (interpreter === undefined || SHELL.test(interpreter))) {
    const [cause, hint] = ["its script's path leads to a folder", 'Add the name of the script to the path.'];
    return { cause, hint, isCertain: true };
  }
  if (interpreter === undefined && file.kind === 'file' && tree.isExecutable?.(file.real) === false) {
    const hint = 'Run "chmod +x" on the script, and commit that.';
    return { cause: 'its script is not executable', hint, isCertain: true };
  }
  const text = textIn(contentOf(tree, file, MAX_FILE_BYTES)) ?? '';
  // Python and Node take CRLF. A shell does not, and nor does the system in a `#!` line.
  const needsLf = interpreter === undefined ? text.startsWith('#!') : SHELL.test(interpreter);
  if (needsLf && /^[^\n]*\r\n/.test(text)) {
    const hint = 'Save the script with LF line ends, and give it "text eol=lf" in .gitattributes.';
    return { cause: 'its script has CRLF line ends', hint, isCertain: true };
  }
  const isShared = !isPersonal(reading) && mayBeBuilt() && !tree.isIgnored?.(reading.role.path ?? '');
  return isShared ? notCommitted : undefined;
}

function exitsWithTwoIfMissing({ interpreter = '' }: Script): boolean {
  return /^(py|uv$|sh$|perl$)/.test(interpreter);
}

/** Where a word leads, if it is one of the host's folder variables and then plain text. */
function resolve([first, ...rest]: Word, reading: Reading): string | undefined {
  if (typeof first !== 'object' || first === null || !isPlain(rest)) return undefined;
  const folders = new Map([
    ['CLAUDE_PROJECT_DIR', projectOf(reading)],
    ['CLAUDE_PLUGIN_ROOT', pluginRootOf(reading)],
  ]);
  const folder = folders.get(first.name);
  return folder && joinPath(folder, textOf(rest));
}

/** A plugin, or the user's own `~/.claude`, serves any project. */
function projectOf({ role: { project }, tree }: Reading): string | undefined {
  return project === tree?.userHome ? undefined : project;
}

/** For a project's skill, Claude Code sets `CLAUDE_PLUGIN_ROOT` to the skill's own folder. */
function pluginRootOf({ role: { home, kind, path = '' } }: Reading): string | undefined {
  if (home?.plugin !== undefined) return home.folder;
  return home && kind === 'skill' ? parentPath(path) : undefined;
}

/** The variable's name as our own table has it, if Claude Code does not set it for this file's hooks. */
function unsetVariable(name: string, reading: Reading): string | undefined {
  if (MISREMEMBERED.test(name)) return isSetByAuthor(name, reading) ? undefined : name;
  const { home, kind } = reading.role;
  const isOutsidePlugin =
    home !== undefined && home.plugin === undefined && kind !== 'skill' && kind !== 'command';
  return name === 'CLAUDE_PLUGIN_ROOT' && isOutsidePlugin ? name : NEVER_SET.exec(name)?.[0];
}

/** In a command, as the variable of a loop, or under `env` in the project's settings. */
function isSetByAuthor(name: string, reading: Reading): boolean {
  const { text, role } = reading;
  const settings = ['settings.json', 'settings.local.json'].map((file) =>
    role.project === undefined
      ? undefined
      : sourceAt(reading, joinPath(role.project, `.claude/${file}`), 'json'),
  );
  return (
    text.includes(`${name}=`) ||
    text.includes(`for ${name} `) ||
    [reading.source, ...settings].some((source) => {
      const env = source && childOf(source.root, 'env');
      return env && childOf(env, name);
    })
  );
}

function isPersonal({ role: { path = '', project }, tree }: Reading): boolean {
  return path.endsWith('.local.json') || (project !== undefined && project === tree?.userHome);
}
