// The paths that a command may name. Any word may be one, with its variables empty or at their defaults.
import { MAX_PATH_LENGTH } from '../../core/file-limits.js';
import { nameOf } from '../../core/file-tree.js';
import {
  type Command,
  type CommandLine,
  INTERPRETER,
  isQuickToParse,
  parseCommandLine,
  SCRIPT_SUFFIX,
  textOf,
  type Word,
} from '../../core/shell.js';

/** As in `bash -c "sh -c '…'"`. */
const MAX_NESTING = 3;

export interface NamedPaths {
  readonly files: ReadonlySet<string>;
  /** Any program in these may be run: they are on the PATH, a package, or searched for scripts. */
  readonly folders: ReadonlySet<string>;
  /** The scripts that are run by a pattern, with `*` for each part that only a run can tell. */
  readonly globs: ReadonlySet<string>;
}

export function pathsNamedBy(lines: readonly string[]): NamedPaths {
  const [files, folders, globs] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const seen = new Set<string>();

  const read = (line: string, depth: number): void => {
    if (seen.size === seen.add(line).size) return;
    const { commands, words } = parse(line);
    // An argument of a server is one word, whatever it holds.
    const texts = [
      line,
      line.replace(/^\$\{?\w+\}?/, ''),
      ...words.flatMap((word) => [textOf(word), textOf(word, true)]),
    ];
    for (const text of texts) {
      // A path may follow an option, as in `--require=a.js`, or stand in a list or in braces.
      for (const part of [text, ...text.split(/[=:,{}]/)])
        if (/[^./]/.test(part) && part.length <= MAX_PATH_LENGTH) files.add(part);
      if (depth < MAX_NESTING && /[\s;|&()]/.test(text)) read(text, depth + 1);
    }
    for (const command of commands) addModules(command, files, folders);
    const scripts = commands.map(scriptWordOf);
    // A script that comes from a variable, a pipe or `find` may be any that the line finds.
    const isIndirect = scripts.some((script) => typeof script?.at(-1) !== 'string' || script[0] === '{}');
    for (const word of isIndirect ? words : scripts) {
      const glob = word?.includes(null) && textOf(word.map((piece) => piece ?? '*'));
      if (glob && /[^*./]/.test(glob) && glob.length <= MAX_PATH_LENGTH) globs.add(glob);
    }
    for (const command of commands)
      for (const folder of foldersRunBy(command, isIndirect)) folders.add(folder);
    for (const [, value = ''] of line.matchAll(/\b(?:PYTHON|NODE_)?PATH=(\S+)/g)) {
      for (const part of parse(`echo ${value}`)
        .words.slice(1)
        .flatMap((word) => textOf(word).split(':')))
        folders.add(part);
    }
  };
  for (const line of lines) read(inPosixSpelling(line), 1);
  return { files, folders, globs };
}

/** A line that would stall the parser is cut at everything that a shell takes for syntax. */
function parse(line: string): CommandLine {
  if (isQuickToParse(line)) return parseCommandLine(line);
  const words = line.split(/\$\{?\w+|[\s"'`$;|&<>(){}]+/).map((text): Word => [text]);
  return { commands: [{ words, isConditional: false }], words };
}

/** Hooks for Windows spell variables and separators in ways that a POSIX shell would take apart. */
function inPosixSpelling(line: string): string {
  return line
    .replace(/\$\{(\/|pathSeparator)\}/g, '/')
    .replace(/\$env:(\w+)|%(\w+)%/g, '$$$1$2')
    .replace(/\\(?=[\p{L}\p{N}_.])/gu, '/')
    .replace(/(?<=^|[\s"'=])~(?=\/)/g, '');
}

const PYTHON = /(^|\/)(python[\d.]*|py|uv)(\.exe)?$/;
const NODE = /(^|\/)(node|bun|tsx|ts-node)(\.exe)?$/;

/** What Node and Python add to a path that is no file. */
export const NODE_ENDINGS = [
  '.js',
  '.cjs',
  '.mjs',
  '.jsx',
  '.ts',
  '.mts',
  '.tsx',
  '/index.js',
  '/index.ts',
  '/package.json',
];
const PYTHON_ENDINGS = ['/__main__.py'];

/** `-m a`, `-Ima`, `--module a`, `from a` and `import a as b, c`. */
const PYTHON_MODULES =
  /(?:\s-[a-zA-Z]{0,9}?m ?|--module[ =]|\b(?:from|import) +)([^\s,;]+(?:(?: as \w+)? ?, ?[^\s,;]+)*)/g;

const MODULE_NAME = /[\p{L}\p{M}\p{N}_-]+(\.[\p{L}\p{M}\p{N}_-]+)*/gu;

/** Node finds `a/b.js` by `a/b`, and Python finds `a/b.py` by `a.b`. */
function addModules({ words }: Command, files: Set<string>, folders: Set<string>): void {
  const texts = words.map((word) => textOf(word, true));
  const [isNode, isPython] = [NODE, PYTHON].map((name) => texts.some((text) => name.test(text)));
  const script = texts.findIndex(
    (text, index) => SCRIPT_SUFFIX.test(text) && !texts[index - 1]?.startsWith('-'),
  );
  const add = (path: string, endings: readonly string[]): void => {
    if (path.length <= MAX_PATH_LENGTH) for (const ending of endings) files.add(path + ending);
  };

  // Any word before the script may be a module. Code in an argument has its paths in quotes, as in `require('./a')`.
  const endings = [...(isNode ? NODE_ENDINGS : []), ...(isPython ? PYTHON_ENDINGS : [])];
  for (const text of script === -1 ? texts : texts.slice(0, script))
    for (const path of [text, ...text.split(/['"`=]/).filter(Boolean)]) add(path, endings);
  // A script or another program may start a module in its turn, but `.` is then only a folder to work on.
  for (const text of texts) {
    if (/(^|\/)[\p{L}\p{M}\p{N}_-]+\/?$/u.test(text) && (isNode || text.includes('/')))
      add(text, [...NODE_ENDINGS, ...PYTHON_ENDINGS]);
    // A server or a test runner is given a module, as in `uvicorn app.main:app`.
    if (/^[^/\s]+$/.test(text) && /[.:]/.test(text))
      add(text.replace(/:.*/, '').replaceAll('.', '/'), ['.py']);
  }

  // Python may go by another name, as in `$PYTHON -m a` or `coverage run -m a`.
  const code = isPython ? texts : texts.filter((text, index) => text === '-m' || texts[index - 1] === '-m');
  for (const [, list = ''] of ` ${code.join(' ')}`.matchAll(PYTHON_MODULES)) {
    for (const [name] of list.matchAll(MODULE_NAME)) {
      for (const root of ['', 'src/']) {
        files.add(`${root}${name.replaceAll('.', '/')}.py`);
        folders.add(root + name.replace(/\..*/, ''));
      }
    }
  }
}

/** What an interpreter is given to run, or else the program itself. */
function scriptWordOf({ words }: Command): Word | undefined {
  const texts = words.map((word) => textOf(word, true));
  const interpreter = texts.findIndex(
    (text, index) => INTERPRETER.test(text) && (text !== '.' || index === 0),
  );
  return interpreter === -1
    ? words[0]
    : words.find((_, index) => index > interpreter && !texts[index]?.startsWith('-'));
}

/** The folders that `run-parts` or `go run` is given, and those that `find` searches for scripts. */
function foldersRunBy({ words }: Command, isIndirect: boolean): string[] {
  const [program = '', ...args] = words.map((word) => textOf(word, true));
  const name = nameOf(program);
  if (name === 'go') return args[0] === 'run' ? args.filter((arg) => arg.includes('/')).slice(0, 1) : [];
  return name === 'run-parts' || (name === 'find' && isIndirect) ? args : [];
}
