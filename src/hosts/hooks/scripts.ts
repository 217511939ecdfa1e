// Hooks whose script cannot start. That is claimed only of one simple call of a file, where it is certain.
import { MAX_FILE_BYTES } from '../../core/file-limits.js';
import { contentOf, type FileTree, joinPath, type Reached, textIn } from '../../core/file-tree.js';
import { SCRIPT_SUFFIX, textOf, variablesOf } from '../../core/shell.js';
import type { Check, Match } from '../fact.js';
import type { Verdict } from '../places.js';
import { type Reading, titleOf } from '../reader.js';
import { atCommand, type Command, failsOpen, isPlain, pathOf, type Script, variableIn } from './commands.js';

type Call = Command & { readonly script: Script };

function isCall(command: Command): command is Call {
  return command.script !== undefined;
}

/** The words for a hook that never starts. `cause` completes the sentence "This hook never runs, because …". */
export function neverStarts(command: Command, cause: string, blocksAll = false): Match {
  if (!command.isGuard) return { effect: 'harmless', message: `This hook never runs, because ${cause}.` };
  const result = failsOpen(command) && !blocksAll ? 'blocks nothing' : 'fails on every call';
  return { message: `This guard ${result}, because ${cause}.` };
}

/** `holds` may give a more exact cause. */
export function cannotStart(cause: string, remedy: string, holds: (call: Call) => Verdict): Check {
  return {
    code: 'broken-hook',
    effect: 'loses-restriction',
    when: atCommand((command) => {
      const verdict = isCall(command) && holds(command);
      return verdict && { ...neverStarts(command, cause), ...(verdict !== true && verdict) };
    }),
    message: `A hook never runs if ${cause}.`,
    remedy,
  };
}

/** For what fails only sometimes, which is worth saying only of a guard. */
export function mayFailOpen(cause: string, remedy: string, holds: (command: Command) => Verdict): Check {
  return {
    code: 'broken-hook',
    effect: 'may-lose-restriction',
    when: atCommand((command) => failsOpen(command) && holds(command)),
    message: `This guard may let a call through, because ${cause}.`,
    remedy,
  };
}

/** A plugin, or a host's folder in the user's home, serves any project. */
export function projectOf({ role: { project }, tree }: Reading): string | undefined {
  return project === tree?.userHome ? undefined : project;
}

/** Its author may rely on their own machine. */
function isPersonal({ role: { path = '', project }, tree }: Reading): boolean {
  return path.endsWith('.local.json') || (project !== undefined && project === tree?.userHome);
}

function isRelative({ script: { path } }: Call): boolean {
  return isPlain(path) && !/^([/~]|[a-z]:)|\$/i.test(textOf(path));
}

/** What stands where the script should be. A relative path starts at the project, until the model changes folder. */
function fileOf(call: Call): Reached | undefined {
  const { reading } = call.event;
  const project = isRelative(call) ? projectOf(reading) : undefined;
  const path =
    project === undefined ? pathOf(call.script.path, call) : joinPath(project, textOf(call.script.path));
  return path === undefined ? undefined : reading.tree?.resolve(path);
}

/** Behind a symlink or in a submodule, it may well be there. */
function isAbsent(file: Reached | undefined): file is Reached {
  return file?.kind === 'unknown' && file.links.length === 0;
}

function mayBeBuilt({ path }: Reached, tree: FileTree | undefined): boolean {
  return /\/(node_modules|\.venv)\//.test(path) || tree?.isIgnored?.(path) === true;
}

/** The status with which these fail to open a script is the one that blocks a call. */
function exitsWithTwo({ script: { interpreter = '' } }: Call): boolean {
  return /^(python|uv$|sh$|perl$)/.test(interpreter);
}

function howToStartPath({ event: { table, reading } }: Command): string {
  const { plugin, project } = table.pathStarts;
  return `Start the path with ${reading.role.home?.plugin === undefined ? project : plugin}.`;
}

export const SCRIPT_IS_MISSING = cannotStart(
  'its script is missing',
  'Correct the path, or add the script.',
  (call) => {
    const file = fileOf(call);
    const isMissing = isAbsent(file) && !mayBeBuilt(file, call.event.reading.tree);
    return isMissing && neverStarts(call, 'its script is missing', exitsWithTwo(call));
  },
);

/** Python and Node can run a folder. */
export const SCRIPT_IS_FOLDER = cannotStart(
  "its script's path leads to a folder",
  'Add the name of the script to the path.',
  (call) => /^(\w*sh)?$/.test(call.script.interpreter ?? '') && fileOf(call)?.kind === 'folder',
);

export const SCRIPT_IS_NOT_EXECUTABLE = cannotStart(
  'its script is not executable',
  'Run "chmod +x" and "git add --chmod=+x" on the script, and commit that.',
  (call) => {
    const file = call.script.interpreter === undefined ? fileOf(call) : undefined;
    return file?.kind === 'file' && call.event.reading.tree?.isExecutable?.(file.real) === false;
  },
);

export const SCRIPT_HAS_CRLF = cannotStart(
  'its script has CRLF line ends',
  'Save the script with LF line ends, and give it "text eol=lf" in .gitattributes.',
  (call) => {
    const [file, { tree }, { interpreter }] = [fileOf(call), call.event.reading, call.script];
    // Python and Node take CRLF. A shell does not, and nor does the system in a `#!` line.
    if (!tree || file?.kind !== 'file' || !/^(\w*sh)?$/.test(interpreter ?? '')) return false;
    const text = textIn(contentOf(tree, file, MAX_FILE_BYTES)) ?? '';
    const needsLf = interpreter !== undefined || text.startsWith('#!');
    return needsLf && (tree.hasCrlf?.(file.real) ?? /^[^\n]*\r\n/.test(text));
  },
);

export const PATH_NEEDS_UNSET_VARIABLE = cannotStart(
  "its script's path needs a variable that the host does not set",
  'Start the path with one that it does set.',
  (call) => {
    const name = unsetVariableIn([call.script.path], call);
    if (name === undefined) return false;
    const cause = `its script's path needs $${name}, which ${titleOf(call.event.reading)} does not set here`;
    return { ...neverStarts(call, cause, exitsWithTwo(call)), remedy: howToStartPath(call) };
  },
);

function unsetVariableIn(words: readonly Script['path'][], command: Command): string | undefined {
  const names = new Set(words.flatMap(variablesOf).flatMap(({ name, fallback }) => (fallback ? [] : name)));
  return [...names].map((name) => variableIn(command, name)).find((each) => each?.isSet === false)?.name;
}

export const PATH_IS_RELATIVE_TO_PLUGIN = cannotStart(
  "its script's path is relative, and so is looked up in the user's project and not in the plugin",
  "Start the path with the plugin's folder.",
  (call) => {
    const {
      tree,
      role: { home },
    } = call.event.reading;
    if (home?.plugin === undefined || !isRelative(call)) return false;
    const isInPlugin = tree?.resolve(joinPath(home.folder, textOf(call.script.path))).kind === 'file';
    return isInPlugin && { remedy: howToStartPath(call) };
  },
);

export const PATH_IS_RELATIVE = mayFailOpen(
  "its script's path is relative, so the script is not found once the model has run cd",
  "Start the path with the project's folder.",
  (command) => {
    if (!isCall(command) || !isRelative(command) || command.event.reading.role.home?.plugin !== undefined)
      return false;
    return !isAbsent(fileOf(command)) && { remedy: howToStartPath(command) };
  },
);

/** On macOS, Linux, Windows, and Windows as WSL or Git Bash sees it. */
const HOME_FOLDER = /^(\/home|(\/mnt)?(\/[a-z]|[a-z]:)?\/Users)\//i;

export const PATH_IS_IN_A_HOME = mayFailOpen(
  "its script is in one person's home folder",
  'Put the script in the project, and name it from there.',
  ({ script, event }) =>
    script && isPlain(script.path) && HOME_FOLDER.test(textOf(script.path)) && !isPersonal(event.reading),
);

export const PATH_IS_UNQUOTED = mayFailOpen(
  'a variable in its path is not in quotes, so the command fails in a folder whose path has a space',
  'Put the variable in double quotes.',
  (command) => {
    const [variable] = variablesOf(command.script?.path ?? []);
    const isSet =
      variable?.isQuoted === false &&
      command.event.table.variable(variable.name, command.event.reading)?.isSet;
    return isSet && isCall(command) && !isAbsent(fileOf(command));
  },
);

export const SCRIPT_IS_NOT_COMMITTED = mayFailOpen(
  'its script is not committed, so a fresh clone lacks it until something builds or installs it',
  'Commit the script, or end the command with "|| exit 2".',
  (command) => {
    const { reading } = command.event;
    const file = isCall(command) ? fileOf(command) : undefined;
    if (!file || !mayBeBuilt(file, reading.tree)) return false;
    return isAbsent(file) || !(isPersonal(reading) || reading.tree?.isIgnored?.(reading.role.path ?? ''));
  },
);

/** Each costs a look at the disk, and a call of git if it is missing. */
const MAX_NAMED_SCRIPTS = 20;

/** What a longer command does without the script is not worked out, so this claims less than `SCRIPT_IS_MISSING`. */
export const NAMES_MISSING_SCRIPT: Check = {
  code: 'broken-hook',
  effect: 'may-lose-restriction',
  when: atCommand((command) => {
    const { tree } = command.event.reading;
    // The script of a simple call is judged by the other rows, and its arguments are its own business.
    if (!failsOpen(command) || (isCall(command) && fileOf(command))) return false;
    const paths = (command.line?.words ?? [])
      .filter((word) => SCRIPT_SUFFIX.test(textOf(word)) && !/[*?\\]/.test(textOf(word)))
      .flatMap((word) => pathOf(word, command) ?? []);
    return paths.slice(0, MAX_NAMED_SCRIPTS).some((path) => {
      const file = tree?.resolve(path);
      return isAbsent(file) && !mayBeBuilt(file, tree);
    });
  }),
  message: "This guard's command names a script that is missing.",
  remedy: 'Correct the path, or add the script.',
};

export const READS_UNSET_VARIABLE = mayFailOpen(
  'it reads a variable that the host never sets',
  'Read the call as JSON from standard input, as in jq -r .tool_input.command.',
  (command) => {
    if (isCall(command) && unsetVariableIn([command.script.path], command)) return false;
    const name = unsetVariableIn(command.line?.words ?? [], command);
    if (name === undefined) return false;
    const host = titleOf(command.event.reading);
    return {
      message: `This guard may let a call through, because it reads $${name}, which ${host} does not set here.`,
      remedy: /_(DIR|ROOT)$/.test(name) ? howToStartPath(command) : undefined,
    };
  },
);
