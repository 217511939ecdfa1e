// What a tool rule does in Claude Code, where that is not what it says.
import type { Item, Judge, Objection } from '../../core/near-miss/tool-lists.js';
import { isKnownTool } from '../../core/near-miss/tool-names.js';

const SHELL = /^(Bash|PowerShell)$/;
export const SPAWNS = /^(Agent|Task)$/;

/** In a main agent's `tools`, `Agent(a, b)` limits what it starts. No subagent gets the others, so nothing is known of them. */
const MAY_HEED_SPECIFIER =
  /^(Agent|Task|Workflow|AskUserQuestion|EndConversation|E\w+PlanMode|ScheduleWakeup|TaskOutput|WaitForMcpServers)$/;

/** An agent's lists pick whole tools. */
export function effectInAgent({ text, tool }: Item): string {
  return MAY_HEED_SPECIFIER.test(tool) ? text : tool;
}

export const ineffectiveInAgent: Judge = (item, { tools, denies }) => {
  const { text, tool, specifier } = item;
  if (specifier === undefined || specifier === '**') return undefined;
  const mayBeHeeded = effectInAgent(item) === text && !(denies && SPAWNS.test(tool));
  if (mayBeHeeded || !isKnownTool(tool, tools)) return undefined;
  const effect = denies ? 'loses' : 'gets';
  return {
    expected: 'the name of a tool, without a pattern',
    hint: `The host disregards the pattern, so this agent ${effect} the whole tool. Limit a tool in the settings, or with a hook.`,
  };
};

interface Idle extends Objection {
  readonly tool: RegExp;
  readonly specifier: RegExp;
  /** A deny-list also takes `Tool(input:value)`, for an input other than the tool's main one. */
  readonly unlessDenying?: RegExp;
}

/** Rules of a skill that match no call, or not the calls that were meant. The first row that applies counts. */
const IDLE: readonly Idle[] = [
  {
    tool: /^(Write|NotebookEdit)$/,
    specifier: /^/,
    expected: 'Edit(…) for a rule about writing to a path',
    hint: 'The host never consults a path in a rule for this tool. A rule for Edit covers it.',
  },
  {
    tool: /^Glob$/,
    specifier: /^/,
    expected: 'Read(…) for a rule about searching a path',
    hint: 'The host never consults a path in a rule for Glob. A rule for Read covers it.',
  },
  {
    tool: /^(WebSearch$|mcp__|\*$)/,
    specifier: /^/,
    unlessDenying: /^\w+:/,
    expected: 'the name of the tool, without a pattern',
    hint: 'This tool takes no pattern, so the rule matches no call.',
  },
  {
    tool: /^WebFetch$/,
    specifier: /^(?!domain:[^/]*$)/,
    unlessDenying: /^prompt:/,
    expected: 'WebFetch(domain:HOST)',
    hint: 'The host matches a fetch only by its domain, so the rule matches no call.',
  },
  {
    tool: SHELL,
    // One letter before the colon is a drive.
    specifier: /^[\w./-]{2,}:(?!\*$)/,
    unlessDenying: /^(dangerouslyDisableSandbox|description|run_in_background|timeout):/,
    expected: 'a space between the program and its arguments',
    hint: 'The host takes the colon for part of the name of the program, so the rule matches no call to it.',
  },
  {
    tool: SHELL,
    // The names of scripts, and addresses, do have colons.
    specifier: /(?<!(\brun |:\/\/)[\w.:-]{1,80}):\*[\s,;|]/,
    expected: '":*" only at the end of a rule',
    hint: 'Anywhere else the host looks for a real colon in the command. Write " *", and one rule for each command.',
  },
  {
    tool: SHELL,
    specifier: /^[^*]*\*.*:\*$/s,
    expected: 'no other wildcard in a rule that ends in ":*"',
    hint: 'The host takes all before ":*" letter for letter, the star too. End the rule with " *".',
  },
];

export const ineffectiveInSkill: Judge = ({ text, tool, specifier }, { denies, items }) => {
  if (text === '*' && !denies && items.length === 1) {
    return { expected: 'the names of tools', hint: 'The host pre-approves nothing for "*".' };
  }
  if (specifier === undefined) return undefined;
  const row = IDLE.find((idle) => idle.tool.test(tool) && idle.specifier.test(specifier));
  return row && !(denies && row.unlessDenying?.test(specifier))
    ? { expected: row.expected, hint: row.hint }
    : undefined;
};

/** Nothing but wildcards, or another shell with any arguments. */
const ANY_COMMAND = /^(\*+|(\S*\/)?(bash|sh|zsh|pwsh|powershell|eval)( -c)?[ :]?\*)$/;

export const wholeShell: Judge = ({ tool, specifier }, { denies }) =>
  !denies && SHELL.test(tool) && ANY_COMMAND.test(specifier ?? '*')
    ? {
        expected: 'a rule for the commands that are needed',
        hint: 'The host runs any command without asking while this is active.',
      }
    : undefined;
