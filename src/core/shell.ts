// Takes a command line apart with a real shell parser. Nothing is run, and no script is opened.
import { forEachChild, parse, type SyntaxNode, type WordPart } from 'unbash';

export interface Variable {
  readonly name: string;
  readonly isQuoted: boolean;
  /** What `${NAME:-default}` gives without the variable. Other operations on it give the empty word. */
  readonly fallback?: Word;
}

/** Text without its quotes, variables, and `null` for what only a run can tell, such as `$(pwd)` or `*`. */
export type Word = readonly (string | Variable | null)[];

export interface Command {
  /** The program, then its arguments. */
  readonly words: readonly Word[];
}

export interface CommandLine {
  readonly commands: readonly Command[];
  /** Every word, in assignments, tests and redirections too. */
  readonly words: readonly Word[];
}

const MAX_PARSED_CHARACTERS = 100_000;

/** The parser reads a nested expansion again for each level around it, which can take quadratic time. */
export function isQuickToParse(line: string): boolean {
  return line.length * line.split(/[$<>]\(|\$\{/).length <= MAX_PARSED_CHARACTERS;
}

/** A line that the parser cannot take is cut at everything that a shell takes for syntax, so that no word is lost. */
export function parseCommandLine(line: string): CommandLine {
  const parsed = parseWithinLimits(line, commandsOf);
  if (parsed) return parsed;
  const words = line.split(/\$\{?\w+|[\s"'`$;|&<>(){}]+/).map((text): Word => [text]);
  return { commands: [{ words }], words };
}

/** The program and its arguments, if the line is one call with no operator, assignment or redirection. */
export function simpleCallOf(line: string): readonly Word[] | undefined {
  return parseWithinLimits(line, (script) => {
    let node = script;
    while (node.type !== 'Command') {
      const [only, ...others] = childrenOf(node);
      if (!only || others.length > 0 || isBroken(node) || !['Script', 'Statement'].includes(node.type))
        return undefined;
      node = only;
    }
    const parts = childrenOf(node);
    const words = parts.filter((part) => part.type === 'Word');
    return words.length === parts.length && !/&\s*$/.test(line) ? words.map(toWord) : undefined;
  });
}

function parseWithinLimits<T>(line: string, read: (script: SyntaxNode) => T): T | undefined {
  try {
    return isQuickToParse(line) ? read(parse(line)) : undefined;
  } catch (error) {
    // The parser recurses once for each level of nesting, and the shell has too many ways to nest to count them first.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** After a syntax error, the parser leaves words out. */
function isBroken(node: SyntaxNode): boolean {
  return node.type === 'Script' && Boolean(node.errors?.length);
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  forEachChild(node, (child) => void children.push(child));
  return children;
}

function commandsOf(script: SyntaxNode): CommandLine | undefined {
  const [commands, words]: [Command[], Word[]] = [[], []];
  const waiting = [script];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (isBroken(node)) return undefined;
    if (node.type === 'Word') words.push(toWord(node));
    if (node.type === 'Command' && node.name)
      commands.push({ words: [node.name, ...node.args.filter((arg) => arg.type === 'Word')].map(toWord) });
    for (const child of childrenOf(node).reverse()) waiting.push(child);
  }
  return { commands, words };
}

function toWord({ value, parts }: { value: string; parts?: readonly WordPart[] | undefined }): Word {
  return parts?.flatMap((part) => piecesOf(part, false)) ?? [value];
}

function piecesOf(part: WordPart, isQuoted: boolean): Word {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [part.value];
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.flatMap((inner) => piecesOf(inner, true));
    case 'SimpleExpansion':
      return [{ name: part.text.slice(1), isQuoted }];
    case 'ParameterExpansion': {
      const { parameter: name, operation } = part;
      const fallback = operation && (operation.type === 'Default' ? toWord(operation.operand) : []);
      return [{ name, isQuoted, ...(fallback && { fallback }) }];
    }
    default:
      return [null];
  }
}

/** The word with each variable empty, or with `useFallbacks` at its default. What only a run can tell is left out. */
export function textOf(word: Word, useFallbacks = false): string {
  return word
    .map((piece) =>
      typeof piece === 'string' ? piece : useFallbacks && piece?.fallback ? textOf(piece.fallback, true) : '',
    )
    .join('');
}

export function variablesOf(word: Word): Variable[] {
  return word.filter((piece) => typeof piece === 'object' && piece !== null);
}

/** The programs that run the script which they are given. */
export const INTERPRETER =
  /(^|\/)(bash|sh|zsh|source|\.|node|bun|deno|tsx|python[\d.]*|py|uv|ruby|perl|php|lua|Rscript|pwsh|powershell)(\.exe)?$/;

export const SCRIPT_SUFFIX = /\.(sh|bash|py|[cm]?[jt]s|rb|pl|ps1)$/;
