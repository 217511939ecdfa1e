// Lists the commands that a shell script may run. Every branch counts, and nothing is executed.

import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { MAX_CALLS } from './pipeline.js';

/** Functions that call each other, and variables that hold each other, can grow without end. */
const MAX_CALL_DEPTH = 16;
const MAX_VALUE_LENGTH = 4096;

export interface ShellCommand {
  readonly words: readonly string[];
  readonly isFailureIgnored: boolean;
}

export interface Shell {
  readonly variables: Readonly<Record<string, string>>;
  /** A pipeline fails if any of its commands does, and not only the last. */
  readonly pipefail: boolean;
}

export interface Script {
  readonly commands: readonly ShellCommand[];
  readonly isComplete: boolean;
  /** The variables as the script leaves them. */
  readonly variables: Readonly<Record<string, string>>;
}

export function readScript(text: string, shell: Shell, scriptArguments: readonly string[]): Script {
  const variables = new Map(Object.entries(shell.variables));
  const functions = new Map<string, SyntaxNode>();
  const commands: ShellCommand[] = [];
  let { pipefail } = shell;
  let isComplete = true;
  let [calls, depth] = [0, 0];

  function visit(node: SyntaxNode, args: readonly string[], isIgnored: boolean): void {
    if (node.type === 'Script' && node.errors?.length) isComplete = false;
    if (node.type === 'Function') functions.set(node.name.value, node.body);
    else forEachChild(node, (child) => visit(child, args, isIgnored || hidesFailure(node, child)));

    if (node.type === 'Assignment') {
      const words = node.value.type === 'Word' ? [node.value] : node.value.elements;
      const value = words.map((word) => expand(word, args)).join(' ');
      variables.set(node.name, value.slice(0, MAX_VALUE_LENGTH));
    }
    if (node.type === 'Command') runCommand(wordsOf(node, args), isIgnored);
  }

  function runCommand(words: readonly string[], isFailureIgnored: boolean): void {
    const [name = '', ...args] = words;
    const body = functions.get(name);
    if (name === 'set' && args.includes('pipefail')) pipefail = true;
    if (!body) commands.push({ words, isFailureIgnored });
    else if (++calls > MAX_CALLS || depth === MAX_CALL_DEPTH) isComplete = false;
    else {
      depth++;
      visit(body, args, isFailureIgnored);
      depth--;
    }
  }

  /** As in `child || true` and `child | tee log`. */
  function hidesFailure(parent: SyntaxNode, child: SyntaxNode): boolean {
    if (parent.type === 'Pipeline') return !pipefail && child !== parent.commands.at(-1);
    if (parent.type !== 'AndOr' || parent.operators.at(-1) !== '||') return false;
    const last = parent.commands.at(-1);
    return (
      child !== last && last?.type === 'Command' && ['true', ':', 'echo'].includes(last.name?.value ?? '')
    );
  }

  function wordsOf({ name, args: rest }: Command, args: readonly string[]): string[] {
    return [...(name ? [name] : []), ...rest]
      .flatMap((word) => {
        if (word.type !== 'Word') return [];
        if (/^"?\$(?:@|\{@\})"?$/.test(word.text)) return args;
        // The shell splits an unquoted variable, and an array, into words.
        const isSplit = /^\$\{?\w+\}?$|\[@\]/.test(word.text);
        return isSplit ? expand(word, args).trim().split(/\s+/) : [expand(word, args)];
      })
      .slice(0, MAX_VALUE_LENGTH);
  }

  /** What cannot be known, such as the output of a command, stays as it was written. */
  function expand(part: Word | WordPart, args: readonly string[]): string {
    const lookUp = (name: string): string | undefined => variables.get(name) ?? args[Number(name) - 1];
    switch (part.type) {
      case 'Word':
        return part.parts ? expandAll(part.parts, args) : part.value;
      case 'DoubleQuoted':
        return expandAll(part.parts, args);
      case 'SimpleExpansion':
        return lookUp(part.text.slice(1)) ?? part.text;
      case 'ParameterExpansion':
        return lookUp(part.parameter) ?? part.text;
      default:
        return 'value' in part ? part.value : part.text;
    }
  }

  function expandAll(parts: readonly WordPart[], args: readonly string[]): string {
    return parts.reduce((value, part) => (value + expand(part, args)).slice(0, MAX_VALUE_LENGTH), '');
  }

  visit(parse(text), scriptArguments, false);
  return { commands, isComplete, variables: Object.fromEntries(variables) };
}
