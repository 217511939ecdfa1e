import type { ToolTable } from '../../core/decoders/meaning.js';

const NAMES = `
  Agent Artifact AskUserQuestion Bash Cd CronCreate CronDelete CronList Edit EndConversation EnterPlanMode
  EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit
  PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendMessage
  SendUserFile ShareOnboardingGuide Skill TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite
  ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write`;

export const tools: ToolTable = {
  names: NAMES.trim().split(/\s+/),
  aliases: new Map([
    ['Task', 'Agent'],
    ['KillShell', 'TaskStop'],
  ]),
  plainSpelling: (rule) =>
    rule
      .replace(/^(Bash|PowerShell)\(\*?\)$/, '$1')
      // Before `:*`, another star stands for itself.
      .replace(/^((?:Bash|PowerShell)\([^*]+):\*\)$/, '$1 *)')
      .replace(/^(mcp__(?:(?!__)[^*(])+)__\*$/, '$1'),
  limitable: ['Agent'],
  patternsReach: new Map([['Edit', 'Write']]),
  patternsSpread: ['Read', 'Edit'],
  retired: ['MultiEdit', 'LS', 'BashOutput', 'NotebookRead', 'SlashCommand'],
  serverTool: /^mcp__/,
};

/** Each list takes other wildcards. A lone `*` always counts as taken: where it voids its list, that is a misreading. */
export const TOOLS_IN = {
  agentAllowList: { ...tools, wildcards: /^(mcp__((?!__)[^*?])+__)?\*$/ },
  agentDenyList: { ...tools, wildcards: /^(mcp__(((?!__)[^*?])+__)?)?\*$/ },
  skillGrant: { ...tools, wildcards: /^(\*|mcp__((?!__)[^*?])+__[^?]*)$/ },
  // Any glob works here, if it starts as some tool's name does.
  skillDenyList: { ...tools, wildcards: /^[*A-Zm][^?]*$/ },
} satisfies Record<string, ToolTable>;
