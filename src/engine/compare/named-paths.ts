// What a command line may name. Any word may be a path, with its variables empty or at their defaults.
import { MAX_PATH_LENGTH } from '../../core/file-limits.js';
import {
  INTERPRETER,
  parseCommandLine,
  SCRIPT_SUFFIX,
  textOf,
  variablesOf,
  type Word,
} from '../../core/shell.js';
import { filesOfRunner, WORKSPACES } from './task-runners.js';

/** As in `bash -c "sh -c '…'"`. */
const MAX_NESTING = 3;

export interface NamedPaths {
  /** Each word, and each part of one. */
  readonly files: Set<string>;
  /** The words that may name a script without its ending. */
  readonly modules: Set<string>;
  /** The words that may name a folder. A word in a message, and the name of a program or a task, do not. */
  readonly folders: Set<string>;
  /** What is run or searched for programs, which may be a folder too. */
  readonly started: Set<string>;
  /** The scripts that are run by a pattern, with `*` for each part that only a run can tell. */
  readonly globs: Set<string>;
  /** The names of the task runners' own files. One that starts with `*` may lie in any folder. */
  readonly taskFiles: Set<string>;
}

export function pathsNamedBy(line: string): NamedPaths {
  const some = (): Set<string> => new Set();
  const named = {
    files: some(),
    modules: some(),
    folders: some(),
    started: some(),
    globs: some(),
    taskFiles: some(),
  };
  const seen = some();

  /** Quoted text is read again, since it may be a command. It is known to be one only as an interpreter's argument. */
  const read = (text: string, depth: number, isCommand: boolean): void => {
    const key = `${isCommand} ${text}`;
    if (depth > MAX_NESTING || seen.has(key)) return;
    seen.add(key);
    const { commands, words } = parseCommandLine(text);
    const texts = words.flatMap((word) => [textOf(word), textOf(word, true)]);
    // The program of a server is one word, whatever it holds.
    for (const each of [text, text.replace(/^\$\{?\w+\}?/, ''), ...texts]) {
      // A path may follow an option, as in `--require=a.js` or `-fa.mk`, or stand in a list or in braces.
      for (const part of [each, each.replace(/^(-[a-zA-Z]|@)/, ''), ...each.split(/[=:,{}]/)].filter(
        mayBePath,
      )) {
        named.files.add(part);
        if (part.includes('/')) for (const set of [named.folders, named.modules]) set.add(part);
      }
    }
    for (const [, value = ''] of text.matchAll(/PATH=(\S+)/g))
      for (const word of parseCommandLine(`: ${value}`).words)
        addAll(named.started, textOf(word).split(':').filter(mayBePath));

    const calls = commands.map((command) => command.words);
    for (const call of calls)
      if (isCommand || startsInterpreter(call) || startsRunner(call)) addCall(call, named);
    addGlobs(calls, words, named);
    const code = calls.filter(startsInterpreter).flatMap(textsOf);
    for (const each of code) if (/[\s;|&()]/.test(each)) read(each, depth + 1, true);
    for (const each of texts) if (/[\s;|&()]/.test(each)) read(each, depth + 1, false);
  };
  read(inPosixSpelling(line), 1, true);
  return named;
}

/** The text of each word, with each variable at its default. */
function textsOf(words: readonly Word[]): string[] {
  return words.map((word) => textOf(word, true));
}

function mayBePath(text: string): boolean {
  return /[^./]/.test(text) && text.length <= MAX_PATH_LENGTH;
}

function addAll(set: Set<string>, items: readonly string[]): void {
  for (const item of items) set.add(item);
}

/** Hooks for Windows spell variables and separators in ways that a POSIX shell would take apart. */
function inPosixSpelling(line: string): string {
  return line
    .replace(/\$\{(\/|pathSeparator)\}/g, '/')
    .replace(/\$env:(\w+)|%(\w+)%/g, '$$$1$2')
    .replace(/\\(?=[\p{L}\p{N}_.])/gu, '/')
    .replace(/(?<=^|[\s"'=])~(?=\/)/g, '');
}

/** Besides the interpreters, these run the package or the folder that they are given. */
const STARTER = /(^|\/)(npx|bunx|uvx|go|run-parts|eval)$/;

function starterIn(texts: readonly string[]): number {
  // Only as the program is a dot the shell's `source`, and not the current folder.
  return texts.findIndex(
    (text, index) => STARTER.test(text) || (INTERPRETER.test(text) && (text !== '.' || index === 0)),
  );
}

function startsInterpreter(call: readonly Word[]): boolean {
  return starterIn(textsOf(call)) !== -1;
}

function startsRunner(call: readonly Word[]): boolean {
  return filesOfRunner(textsOf(call), 0).length > 0;
}

/** What an interpreter is given to run, or else the program itself. */
function scriptOf(call: readonly Word[]): Word | undefined {
  const texts = textsOf(call);
  const starter = starterIn(texts);
  const isScript = (text: string, index: number): boolean =>
    index > starter && !/^(-|run$)/.test(text) && starterIn(['', text]) === -1;
  return starter === -1 ? call[0] : call[texts.findIndex(isScript)];
}

/** `-m a`, `-Ima`, `--module a`, `from a` and `import a as b, c`. */
const IMPORTS =
  /(?:\s-[a-zA-Z]{0,9}?m ?|--module[ =]|\b(?:from|import) +)([^\s,;]+(?:(?: as \w+)? ?, ?[^\s,;]+)*)/g;

const DOTTED_NAME = /[\p{L}\p{M}\p{N}_-]+(\.[\p{L}\p{M}\p{N}_-]+)*/gu;

const FOLDER_OPTION = /^-(C|d|-(prefix|dir|cwd|\S*directory))$/;

/** These take a plain word for a subcommand or a package, and only a path for a folder. */
const TAKES_NAME = /(^|\/)(npx|bunx|uvx|go|deno)$/;

function addCall(call: readonly Word[], named: NamedPaths): void {
  const texts = textsOf(call);
  const runner = texts.findIndex((_, index) => filesOfRunner(texts, index).length > 0);
  const anywhere = texts.some((text) => WORKSPACES.test(text)) ? '*' : '';
  texts.forEach((text, index) => {
    addAll(
      named.taskFiles,
      filesOfRunner(texts, index).map((name) => anywhere + name),
    );
    const isFolderOption =
      FOLDER_OPTION.test(texts[index - 1] ?? '') || FOLDER_OPTION.test(text.replace(/=.*/s, ''));
    const isTask = runner !== -1 && index >= runner && !isFolderOption;
    if (index > 0 && !isTask && text !== 'run')
      addAll(named.folders, [text.replace(/^-.*?=/s, '')].filter(mayBePath));
    // A server or a test runner is given a module, as in `uvicorn app.main:app`.
    if (/^[^/\s]+[.:][^/\s]+$/.test(text) && mayBePath(text))
      named.modules.add(text.replace(/:.*/, '').replaceAll('.', '/'));
  });

  const hasInterpreter = starterIn(texts) !== -1;
  const script = scriptOf(call) ?? [];
  const path = textOf(script, true);
  // A variable by itself stands for the folder that paths go from only if its name says so.
  const isPath = path !== '' || variablesOf(script).some(({ name }) => /(dir|root|path|pwd)$/i.test(name));
  const before = texts.slice(0, call.indexOf(script)).findLast((text) => !text.startsWith('-')) ?? '';
  // In Go, `./a/...` is the folder with all that lies below it.
  if (
    path.includes('/') ||
    (hasInterpreter && isPath && (!TAKES_NAME.test(before) || path.startsWith('.') || path === ''))
  )
    named.started.add(path.replace(/\/\.{3}$/, ''));
  // Any word before a script may be a module. Code in an argument has its paths in quotes, as in `require('./a')`.
  const end = texts.findIndex(
    (text, index) => SCRIPT_SUFFIX.test(text) && !texts[index - 1]?.startsWith('-'),
  );
  const leading = hasInterpreter ? texts.slice(1, end === -1 ? undefined : end) : [];
  addAll(named.modules, leading.flatMap((text) => text.split(/['"`=]/)).filter(mayBePath));

  // Python may go by another name, as in `$PYTHON -m a` or `coverage run -m a`.
  const code = hasInterpreter
    ? texts
    : texts.filter((text, index) => text === '-m' || texts[index - 1] === '-m');
  for (const [, list = ''] of ` ${code.join(' ')}`.matchAll(IMPORTS)) {
    for (const name of list.match(DOTTED_NAME)?.filter(mayBePath) ?? []) {
      for (const root of ['', 'src/']) {
        named.modules.add(root + name.replaceAll('.', '/'));
        named.started.add(root + name.replace(/\..*/, ''));
      }
    }
  }
}

/** An interpreter's options may have values, so any word up to the name of a script may be the one that it runs. */
function mayBeScripts(call: readonly Word[]): readonly Word[] {
  const texts = textsOf(call);
  const start = texts.findLastIndex((text) => INTERPRETER.test(text) && !/(^\.|uv)$/.test(text));
  const end = texts.findIndex((text, index) => index > start && SCRIPT_SUFFIX.test(text));
  return start === -1 ? [] : call.slice(start + 1, end === -1 ? undefined : end + 1);
}

/** A script that comes from a variable, a pipe or `find` may be any file that the line finds. */
function addGlobs(calls: readonly (readonly Word[])[], words: readonly Word[], named: NamedPaths): void {
  const scripts = calls.map(scriptOf);
  const isIndirect = scripts.some((script) => typeof script?.at(-1) !== 'string' || script[0] === '{}');
  for (const word of isIndirect ? words : [...scripts, ...calls.flatMap(mayBeScripts)]) {
    const glob = word?.includes(null) ? textOf(word.map((piece) => piece ?? '*')) : '';
    if (/[^*./]/.test(glob) && mayBePath(glob)) named.globs.add(glob);
  }
  for (const [program = [], ...args] of isIndirect ? calls : [])
    if (textOf(program) === 'find') addAll(named.started, textsOf(args).filter(mayBePath));
}
