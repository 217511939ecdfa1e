// What a tool rule does in Claude Code, where that is not what it says.
import { childPath } from '../../core/file-tree.js';
import { type Item, type Judge, judgeItems } from '../../core/near-miss/tool-lists.js';
import { isKnownTool } from '../../core/near-miss/tool-names.js';
import type { Check } from '../reader.js';

const SHELL = /^(Bash|PowerShell)$/;
const PATH_TOOL = /^(Read|Edit)$/;
export const SPAWNS = /^(Agent|Task)$/;

/** In a main agent's `tools`, `Agent(a, b)` limits what it starts. No subagent gets the others, so nothing is known of them. */
const MAY_HEED_SPECIFIER =
  /^(Agent|Task|Workflow|AskUserQuestion|EndConversation|E\w+PlanMode|ScheduleWakeup|TaskOutput|WaitForMcpServers)$/;

/** An agent's lists pick whole tools. */
export function effectInAgent({ text, tool }: Item): string {
  return MAY_HEED_SPECIFIER.test(tool) ? text : tool;
}

export const ruleInAgent: Judge = (item, { tools, denies, items }) => {
  const { text, tool, specifier } = item;
  if (specifier === undefined || specifier === '**') return undefined;
  const mayBeHeeded = effectInAgent(item) === text && !(denies && SPAWNS.test(tool));
  if (mayBeHeeded || !isKnownTool(tool, tools)) return undefined;
  const name = tools.names?.find((known) => known === tool) ?? 'the tool';
  const hasWholeTool = items.some((other) => other.tool === tool && other.specifier === undefined);
  return {
    expected: 'the name of a tool, without a pattern',
    message: `Claude Code ignores a pattern in an agent's list, so this agent ${denies ? 'loses' : 'gets'} all of ${name}.`,
    hint: 'Remove the pattern. To limit what the tool may do, use "permissions" in the settings, or a PreToolUse hook.',
    loses: denies || hasWholeTool ? undefined : 'restriction',
  };
};

interface IdleRule {
  readonly tool: RegExp;
  readonly specifier: RegExp;
  /** Completes the sentence "This rule does not work, because …". */
  readonly because: string;
  readonly hint: string;
  /** A deny-list also takes `Tool(input:value)`, for an input other than the tool's main one. */
  readonly unlessDenying?: RegExp;
  /** A rule with the same pattern for one of these does its work, so nothing is lost beside one. */
  readonly coveredBy?: RegExp;
  /** It does match some calls, though hardly those that were meant. That matters only in a denial. */
  readonly isDoubtful?: boolean;
}

/** Several rules in one item, as in `Bash(rm *), Bash(sudo *)`. */
const JOINED_RULES: IdleRule = {
  tool: /^/,
  specifier: /^[^(]*\)[\s,;|&]*\w+\(/,
  because: 'Claude Code takes these rules for one, with one long pattern',
  hint: 'Write each rule by itself.',
};

/** Rules that match no call, or not the calls that were meant. The first row that applies counts. */
const IDLE_RULES: readonly IdleRule[] = [
  JOINED_RULES,
  {
    tool: /^(Write|NotebookEdit|MultiEdit)$/,
    specifier: /^/,
    because: 'Claude Code checks the path of a write only against Edit(…) rules',
    hint: 'Change the tool to Edit, whose rules cover every tool that writes.',
    coveredBy: PATH_TOOL,
  },
  {
    tool: /^Glob$/,
    specifier: /^/,
    because: 'Claude Code checks the path of a search only against Read(…) rules',
    hint: 'Change the tool to Read.',
    coveredBy: /^Read$/,
  },
  {
    tool: /^(WebSearch$|mcp__|\*$)/,
    specifier: /^/,
    unlessDenying: /^\w+:/,
    because: 'this tool takes no pattern',
    hint: 'Write the name alone.',
  },
  {
    tool: /^WebFetch$/,
    specifier: /^(?!domain:[^/]*$)/,
    unlessDenying: /^prompt:/,
    because: 'Claude Code matches a fetch only by its domain',
    hint: 'Name a domain, as in WebFetch(domain:example.com).',
  },
  {
    tool: PATH_TOOL,
    specifier: /:\*$/,
    because: '":*" means nothing in a path',
    hint: 'Write "/**" for all that is below a folder.',
  },
  {
    tool: PATH_TOOL,
    specifier: /\{[^{}]*,[^{}]*\}/,
    because: 'Claude Code does not expand braces in a path',
    hint: 'Write one rule for each alternative.',
  },
  {
    tool: PATH_TOOL,
    specifier: /^\$\{?HOME\b/,
    because: 'Claude Code does not expand $HOME',
    hint: 'Write ~ instead.',
  },
  {
    tool: SHELL,
    // One letter before the colon is a drive.
    specifier: /^[\w./-]{2,}:(?!\*$)/,
    unlessDenying: /^(dangerouslyDisableSandbox|description|run_in_background|timeout):/,
    because: "Claude Code takes the colon for part of the program's name",
    hint: 'Put a space between the program and its arguments.',
  },
  {
    tool: SHELL,
    // The names of scripts, and addresses, do have colons.
    specifier: /(?<!(\brun |:\/\/)[\w.:-]{1,80}):\*[\s,;|]/,
    because: '":*" is a wildcard only at the end of a rule',
    hint: 'Change it to " *", and write one rule for each command.',
  },
  {
    tool: SHELL,
    specifier: /^[^*]*\*.*:\*$/s,
    because: 'in a rule that ends in ":*", any other star is no wildcard',
    hint: 'Change the final ":*" to " *".',
  },
  {
    tool: SHELL,
    specifier: /\*, +[\w./-]+( |$)/,
    because: 'a comma does not separate commands',
    hint: 'Write one rule for each command.',
  },
  {
    tool: SHELL,
    specifier: /^(["'])[^"']* [^"']*\1$/,
    because: 'the quotes count as part of the command',
    hint: 'Remove the quotes.',
    isDoubtful: true,
  },
  {
    tool: SHELL,
    specifier: /\w: \*$/,
    because: 'the colon counts as part of the command',
    hint: 'Remove the colon.',
    isDoubtful: true,
  },
  {
    tool: SHELL,
    specifier: / \.\*$/,
    because: 'a rule is no regular expression, so ".*" needs a real dot',
    hint: 'Remove the dot.',
    isDoubtful: true,
  },
  {
    tool: SHELL,
    specifier: /\w\/:\*$/,
    because: '":*" matches further arguments, not the rest of a path',
    hint: 'Remove the colon.',
    isDoubtful: true,
  },
];

function idleRuleFor(tool: string, specifier: string): IdleRule | undefined {
  return IDLE_RULES.find((idle) => idle.tool.test(tool) && idle.specifier.test(specifier));
}

/** A hook's `if` is a rule too, but only the rows for joined rules and for a shell are known to hold there. */
export function idleCondition({ tool, specifier = '' }: Item): IdleRule | undefined {
  const row = idleRuleFor(tool, specifier);
  const applies = row === JOINED_RULES || SHELL.test(tool);
  return applies && !row?.unlessDenying?.test(specifier) ? row : undefined;
}

/** For the permission rules of a skill or of the settings. */
export const permissionRule: Judge = ({ text, tool, specifier: inside }, { denies, items }) => {
  if (text === '*' && !denies && items.length === 1) {
    return {
      expected: 'the names of tools',
      message: 'Claude Code pre-approves nothing for "*".',
      hint: 'Name each tool.',
    };
  }
  // For any other tool, `(*)` is the same as the name alone.
  const specifier = inside ?? (denies && /^mcp__.*\(\*\)$/.test(text) ? '*' : undefined);
  if (specifier === undefined || specifier.length > 4096) return undefined;
  const row = idleRuleFor(tool, specifier);
  if (!row || (denies ? row.unlessDenying?.test(specifier) : row.isDoubtful)) return undefined;

  const { because, hint, coveredBy, isDoubtful } = row;
  const isCovered = (other: Item): boolean =>
    coveredBy?.test(other.tool) === true && ['**', plainPath(specifier)].includes(plainPath(other.specifier));
  const isRedundant = coveredBy !== undefined && items.slice(0, 1000).some(isCovered);
  const isLost = denies && !isDoubtful && !isRedundant;
  const effect = isDoubtful ? 'may not deny what you mean' : isLost ? 'denies nothing' : 'has no effect';
  return {
    message: `This rule ${effect}, because ${because}.`,
    hint: isRedundant && denies ? 'Remove it. Another rule in this list already covers the path.' : hint,
    loses: isLost ? 'restriction' : undefined,
  };
};

/** `./a` and `a` are one path, and a rule with no pattern is for every path. */
function plainPath(path = '**'): string {
  return path.replace(/^\.\//, '');
}

/** A system folder, or a path that is too deep to be that of a file which the project has yet to get. */
const LOOKS_ABSOLUTE = /^\/(?:(Users|home|root|etc|var|usr|opt|tmp|private|proc|mnt)\/|(\w+)\/[\w.-]+\/)/;

/** In a rule, one leading slash means the project's folder, and the root of the disk takes two. */
export const absolutePaths: Check = (reading) =>
  judgeItems(reading, ({ tool, specifier = '' }, { denies }) => {
    const [, system, folder = system] =
      (denies && PATH_TOOL.test(tool) && LOOKS_ABSOLUTE.exec(specifier)) || [];
    const { tree, role } = reading;
    if (folder === undefined) return undefined;
    const isInProject =
      tree && role.project !== undefined
        ? tree.resolve(childPath(role.project, folder)).kind === 'folder'
        : !system;
    if (isInProject) return undefined;
    return {
      message:
        'This rule may not deny what you mean, because a path with one leading slash starts at the project.',
      hint: 'Start an absolute path with two slashes, as in Read(//etc/passwd).',
    };
  }).map((problem) => ({ ...problem, code: 'ineffective-rule' }));
