import fc from 'fast-check';
import { linesOf, plain, sometimesSurrounded, surrounded } from '../files.mjs';
import { CLAUDE } from '../hosts.mjs';
import {
  MISTYPED,
  namesTool,
  soundList,
  spoiltList,
  WITH_STAR,
  writtenDenials,
  writtenLists,
} from './claude-lists.mjs';

const OLD_NAMES = { Task: 'Agent', KillShell: 'TaskStop' };
const FOREGROUND_ONLY = ['CronCreate', 'CronDelete', 'CronList', 'ListAgents', 'ReportFindings'];
const OTHER_RULES = ['Read', 'Edit', 'Grep', 'WebFetch', 'Agent', 'mcp__notes', 'mcp__notes__*'];

const toolOf = (rule) => OLD_NAMES[rule] ?? rule.replace(/\(.*\)$/s, '');

export const claudeAgent = {
  ...CLAUDE,
  profile: 'claude-agent',
  path: (name) => `.claude/agents/${name}.md`,
  trialTools: ['Agent', 'Bash', 'Edit', 'Read', 'WebFetch', 'Write', 'mcp__notes__find', 'mcp__notes__save'],

  expected({ tools = ['*'], disallowedTools = [], memory, background }, unrestricted) {
    const listed = [...tools.map(toolOf), ...(memory ? ['Read', 'Write', 'Edit'] : [])];
    const denied = disallowedTools.map(toolOf).map((name) => (name === 'mcp__*' ? 'mcp__notes' : name));
    if (denied.includes('Bash')) denied.push('Monitor');
    if (background) denied.push(...FOREGROUND_ONLY);
    const isIn = (names, tool) => names.some((name) => name === '*' || namesTool(name, tool));
    const isKept = (tool) => isIn(listed, tool) && !isIn(denied, tool);
    // The host adds these two only for an agent that lists them and cannot search with the shell.
    const searches = listed.includes('*') || isKept('Bash') ? [] : ['Glob', 'Grep'];
    return [...unrestricted, ...searches].filter(isKept).sort();
  },

  written: [
    ...surrounded('tools: Read'),
    ...writtenLists('tools'),
    ...writtenLists('disallowedTools'),
    ...writtenDenials('disallowedTools'),
    ...plain(
      'tools: "*"',
      'tools: Task, KillShell',
      'tools: Read, Glob, Grep',
      'tools: Bash, Glob, Grep',
      'tools: Bash\nmemory: project\ndisallowedTools: Write',
      'disallowedTools: mcp__*',
      'disallowedTools: Agent(Explore)',
      'background: true',
      'background: "true"',
    ),
    { header: 'tools: read, grep', meant: 'tools: Read, Grep' },
    { header: 'tools: Read, mcp__*', meant: 'tools: Read, mcp__notes' },
    { header: 'disallowedTools: Bash, *', meant: 'disallowedTools: Bash' },
    { header: 'disallowedTools: Web*', meant: 'disallowedTools: WebFetch, WebSearch' },
    { header: 'disallowedTools: mcp__notes__s*', meant: 'disallowedTools: mcp__notes__save' },
    { header: 'disallowed-tools: Bash', meant: 'disallowedTools: Bash' },
    { header: 'background: yes', meant: 'background: true' },
    { header: 'background: "True"', meant: 'background: true' },
  ],

  generated: fc.oneof(
    sometimesSurrounded(
      linesOf(soundList('tools', OTHER_RULES), soundList('disallowedTools', ['Read', 'Agent', 'mcp__*'])),
    ),
    fc.oneof(spoiltList('tools'), spoiltList('disallowedTools', [WITH_STAR, ...MISTYPED])),
  ),
};
