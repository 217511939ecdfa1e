// The paths that a command may name. Any word may be one, with its variables empty or at their defaults.
import { MAX_PATH_LENGTH } from '../../core/file-limits.js';
import {
  type Command,
  type CommandLine,
  INTERPRETER,
  isQuickToParse,
  parseCommandLine,
  textOf,
  type Word,
} from '../../core/shell.js';

/** As in `bash -c "sh -c '…'"`. */
const MAX_NESTING = 3;

export interface NamedPaths {
  readonly files: ReadonlySet<string>;
  /** Any program in these may be run: they are on the PATH, a Python package, or where a glob of scripts lies. */
  readonly folders: ReadonlySet<string>;
}

export function pathsNamedBy(lines: readonly string[]): NamedPaths {
  const [files, folders] = [new Set<string>(), new Set<string>()];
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
    for (const [, value = ''] of line.matchAll(/\b(?:PYTHON|NODE_)?PATH=(\S+)/g)) {
      for (const part of parse(`echo ${value}`)
        .words.slice(1)
        .flatMap((word) => textOf(word).split(':')))
        folders.add(part);
    }
  };
  for (const line of lines) read(inPosixSpelling(line), 1);
  return { files, folders };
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
    .replace(/\\(?=[\w.])/g, '/')
    .replace(/(?<=^|[\s"'=])~(?=\/)/g, '');
}

/** Node finds `a/b.js` by `a/b`, and Python finds `a/b.py` by `-m a.b`. */
function addModules({ words }: Command, files: Set<string>, folders: Set<string>): void {
  const texts = words.map((word) => textOf(word, true));
  const interpreter = texts.findIndex((text) => INTERPRETER.test(text));
  const script =
    words[
      interpreter === -1 ? 0 : texts.findIndex((text, index) => index > interpreter && !text.startsWith('-'))
    ];
  const glob = script && folderOfGlob(script);
  if (glob) folders.add(glob);

  texts.forEach((text, index) => {
    if (texts[index - 1] === '-m' && /^\w+(\.\w+)*$/.test(text)) {
      for (const start of ['', 'src/']) {
        files.add(`${start}${text.replaceAll('.', '/')}.py`);
        folders.add(start + text.replace(/\..*/, ''));
      }
    } else if (
      /(^|\/)[\w-]+\/?$/.test(text) &&
      (text.includes('/') || /^(node|bun|tsx)$/.test(texts[interpreter] ?? ''))
    ) {
      for (const ending of ['.js', '.cjs', '.mjs', '.ts', '/index.js', '/__main__.py'])
        files.add(text + ending);
    }
  });
}

/** `scripts/*.sh` gives `scripts/`. */
function folderOfGlob(word: Word): string | undefined {
  const wildcard = word.lastIndexOf(null);
  const before = wildcard === -1 ? '' : textOf(word.slice(0, wildcard));
  return before.slice(0, before.lastIndexOf('/') + 1) || undefined;
}
