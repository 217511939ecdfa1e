import P from 'parsimmon';
import { run } from './run.js';

/** `Bash(git add *)` has the tool `Bash` and the specifier `git add *`. */
export interface ToolRule {
  readonly tool: string;
  readonly specifier?: string;
}

const tool = P.regexp(/[^\s,()]+/);
// The specifier runs to the rule's last parenthesis, since a command may hold some of its own.
const specifier = P.regexp(/\((.+)\)$/s, 1);

const toolRule = P.seqMap(
  tool,
  specifier.atMost(1),
  (name, [inside]): ToolRule => (inside === undefined ? { tool: name } : { tool: name, specifier: inside }),
);

/** Reads `Tool` or `Tool(specifier)`, and gives `undefined` for anything else. */
export function parseToolRule(text: string): ToolRule | undefined {
  return run(toolRule, text);
}
