// What a tool rule does in Claude Code, where that is not what it says.
import type { Item, Judge } from '../../core/near-miss/tool-lists.js';
import { isKnownTool } from '../../core/near-miss/tool-names.js';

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
    hint: 'Write the name alone. To limit a tool, use the permissions in the settings, or a hook.',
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

/** Rules that match no call, or not the calls that were meant. The first row that applies counts. */
const IDLE_RULES: readonly IdleRule[] = [
  {
    tool: /^(Write|NotebookEdit|MultiEdit)$/,
    specifier: /^/,
    because: 'Claude Code looks for paths to write only in the rules for Edit',
    hint: 'Write Edit(…), which covers every tool that writes.',
    coveredBy: PATH_TOOL,
  },
  {
    tool: /^Glob$/,
    specifier: /^/,
    because: 'Claude Code looks for paths to search only in the rules for Read',
    hint: 'Write Read(…).',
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
    hint: 'Write WebFetch(domain:HOST).',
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
    hint: 'Write one rule for each.',
  },
  {
    tool: PATH_TOOL,
    specifier: /^\$\{?HOME\b/,
    because: 'Claude Code does not expand $HOME',
    hint: 'Write ~ instead.',
  },
  {
    tool: PATH_TOOL,
    specifier: /^\/(Users|home|root|etc|var|usr|opt|tmp|private|proc|mnt)\//,
    because: 'a path with one leading slash goes from the project',
    hint: 'Start an absolute path with two slashes.',
    isDoubtful: true,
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
    hint: 'Write " *", and one rule for each command.',
  },
  {
    tool: SHELL,
    specifier: /^[^*]*\*.*:\*$/s,
    because: 'before a final ":*", Claude Code takes another star letter for letter',
    hint: 'End the rule with " *".',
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
    hint: 'Remove them.',
    isDoubtful: true,
  },
  {
    tool: SHELL,
    specifier: /\w: \*$/,
    because: 'the colon counts as part of the command',
    hint: 'Remove it.',
    isDoubtful: true,
  },
  {
    tool: SHELL,
    specifier: / \.\*$/,
    because: 'a rule is no regular expression, so ".*" needs a real dot',
    hint: 'Write "*".',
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
  const row = IDLE_RULES.find((idle) => idle.tool.test(tool) && idle.specifier.test(specifier));
  if (!row || (denies ? row.unlessDenying?.test(specifier) : row.isDoubtful)) return undefined;

  const { because, hint, coveredBy, isDoubtful } = row;
  const isCovered = (other: Item): boolean =>
    coveredBy?.test(other.tool) === true && (other.specifier ?? specifier) === specifier;
  const isLost = denies && !isDoubtful && !(coveredBy && items.slice(0, 1000).some(isCovered));
  const effect = isDoubtful ? 'may not deny what you mean' : isLost ? 'denies nothing' : 'has no effect';
  return {
    message: `This rule ${effect}, because ${because}.`,
    hint,
    loses: isLost ? 'restriction' : undefined,
  };
};
