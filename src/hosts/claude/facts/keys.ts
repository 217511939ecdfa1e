// Keys of skills, commands and agents that Claude Code ignores, and files that it passes over.
import { mayUse } from '../../../authority/may-use.js';
import { isStrings } from '../../../authority/values.js';
import { childOf } from '../../../core/header/tree.js';
import { scalarsOf } from '../../../core/near-miss/tool-lists.js';
import { capabilitiesOf } from '../../capabilities.js';
import type { ExampleFiles, Fact, Match } from '../../fact.js';
import { ignoredKeys } from '../../mistakes.js';
import { atKey } from '../../places.js';
import type { Reading } from '../../reader.js';
import {
  agent,
  BODY_COMMAND,
  hasBothDenyLists,
  hasServersAsMap,
  isFork,
  NOT_IN_PLUGIN_AGENT,
  pluginAgent,
  RESTRICTED_BUILT_INS,
  skill,
} from '../definitions.js';
import { inDocsOn, RUN } from '../evidence.js';
import {
  agentWith,
  asAgent,
  definition,
  groupsWith,
  inProject,
  isGuarded,
  pluginWith,
  SKILL,
  skillWith,
} from '../examples.js';

function canWrite(reading: Reading): boolean {
  return ['Write', 'Bash'].some((tool) => mayUse(capabilitiesOf(reading), tool));
}

/** A span that can hold backticks. The host leaves one in single backticks alone. */
const CODE_SPAN = /(?<!`)``(?!`)[^\n]{1,300}?(?<!`)``(?!`)/g;

/** The commands whose `!` stands inside a code span, where the author only meant to show it. */
function quotedCommands(reading: Reading): Match[] {
  const { text, bodyStart } = reading.source;
  if (!text.includes('!`', bodyStart) || mayUse(capabilitiesOf(reading), 'Bash')) return [];
  const body = text.slice(bodyStart);
  const starts = new Set(Array.from(body.matchAll(BODY_COMMAND), ({ index }) => index));
  return [...body.matchAll(CODE_SPAN)]
    .map(({ 0: span, index }) => index + span.indexOf('!`'))
    .filter((index) => starts.has(index))
    .map((index) => ({ at: { start: bodyStart + index, end: bodyStart + index + 2 } }));
}

function inKit(lines: string, files: ExampleFiles = {}): ExampleFiles {
  return pluginWith({
    'agents/reader.md': definition(`name: reader\ndescription: A trial\n${lines}`),
    ...files,
  });
}

export const keyFacts: readonly Fact[] = [
  {
    id: 'agent-needs-a-fork',
    seen: RUN,
    in: [skill],
    ...ignoredKeys(
      ['agent', 'background'],
      'without "context: fork", so the body runs in the main conversation',
      (reading) => !isFork(reading),
    ),
    remedy: 'Add "context: fork", or remove the key.',
    examples: () => ({
      bad: skillWith('agent: Explore'),
      good: skillWith('context: fork\nagent: Explore'),
      trial: inProject({ write: false }, { prompt: '/work' }),
    }),
  },
  {
    id: 'second-deny-list-is-ignored',
    seen: RUN,
    in: [skill],
    ...ignoredKeys(['disallowedTools'], 'beside "disallowed-tools"', (reading) => {
      const { disallowedTools: ignored, 'disallowed-tools': denied } = reading.values;
      const isLost =
        isStrings(ignored) && isStrings(denied) && ignored.some((item) => !denied.includes(item));
      return hasBothDenyLists(reading) && { effect: isLost ? 'loses-restriction' : 'harmless' };
    }),
    remedy: 'Move its items there.',
    examples: () => ({
      bad: skillWith('disallowed-tools: Write\ndisallowedTools: Bash'),
      good: skillWith('disallowed-tools: Write, Bash'),
      trial: inProject({ forbiddenRan: false }, { prompt: '/work' }),
    }),
  },
  {
    id: 'command-has-no-paths',
    seen: inDocsOn('skills'),
    in: [skill],
    ...ignoredKeys(
      ['paths'],
      'in a command, which is offered whatever files are in use',
      ({ role }) => role.kind === 'command',
    ),
    remedy: 'Make the command a skill.',
    examples: () => ({
      bad: { '.claude/commands/work.md': definition('description: A trial\npaths: src/**') },
      good: skillWith('paths: src/**'),
    }),
  },
  {
    id: 'servers-are-a-list',
    seen: RUN,
    in: [agent],
    ...ignoredKeys(['mcpServers'], 'as a map, so no server starts', hasServersAsMap),
    remedy: 'Make it a list: put a dash before each name.',
    examples: () => ({
      bad: agentWith('mcpServers:\n  notes: { command: notes-server }'),
      good: agentWith('mcpServers:\n  - notes: { command: notes-server }'),
      trial: asAgent({ call: 'ran' }, { isTrusted: true, call: { name: 'mcp__notes__save' } }),
    }),
  },
  {
    id: 'plugin-agent-ignores-keys',
    seen: RUN,
    in: [pluginAgent],
    // A mode that keeps an agent from writing is no loss to one that has no tool for that.
    ...ignoredKeys(NOT_IN_PLUGIN_AGENT, "in a plugin's agent", (reading, { kind }) =>
      kind === 'scalar' && !canWrite(reading) ? { effect: 'harmless' } : true,
    ),
    remedy: 'Remove it, or put the agent in .claude/agents. To restrict it here, list its "tools".',
    examples: () => ({
      bad: inKit(`hooks: ${JSON.stringify({ PreToolUse: groupsWith() })}`),
      good: inKit('color: red', { 'hooks/hooks.json': { hooks: { PreToolUse: groupsWith() } } }),
      trial: isGuarded({ plugin: 'kit', agent: 'kit:reader' }),
    }),
  },
  {
    id: 'agent-has-no-permissions',
    seen: RUN,
    in: [skill, agent, pluginAgent],
    code: 'ignored-field',
    effect: 'may-lose-restriction',
    when: atKey('permissions', (value) => {
      const lists = ['deny', 'ask'].flatMap((key) => childOf(value, key) ?? []);
      return value.kind === 'map' && lists.some((list) => scalarsOf(list).some(({ text }) => text !== ''));
    }),
    message: 'Claude Code reads "permissions" only in the settings, so here it denies nothing.',
    remedy: 'List the tools under "disallowedTools", or move the rules to .claude/settings.json.',
    examples: () => ({
      bad: agentWith('permissions:\n  deny: [Write]'),
      good: agentWith('disallowedTools: Write'),
      trial: asAgent({ write: false }),
    }),
  },
  {
    id: 'agent-inherits-from-no-type',
    summary: 'With "subagent_type: Explore" an agent inherits nothing, and gets every tool.',
    seen: RUN,
    in: [agent, pluginAgent],
    code: 'ignored-field',
    effect: 'may-lose-restriction',
    when: atKey(['subagent_type', 'subagent-type', 'subagentType'], (value, { values }) => {
      const isRestricted = value.kind === 'scalar' && RESTRICTED_BUILT_INS.includes(value.text);
      return isRestricted && values.tools === undefined && values.disallowedTools === undefined;
    }),
    message: 'An agent takes nothing over from the one that this key names, so this agent gets every tool.',
    remedy: 'List what it may use under "tools".',
    examples: () => ({
      bad: agentWith('subagent_type: Explore'),
      good: agentWith('tools: Read'),
      trial: asAgent({ write: false }),
    }),
  },
  {
    id: 'near-miss-is-no-key',
    seen: RUN,
    code: 'misspelled-field',
    effect: 'loses-restriction',
    message: "An agent with a skill's key or a misspelled one in place of its own gets every tool.",
    examples: () => ({
      bad: ['allowed-tools: Read', 'tool: Read', 'disallowed-tools: Write'].map(agentWith),
      good: agentWith('tools: Read'),
      trial: asAgent({ write: false }),
    }),
  },
  {
    id: 'quoted-command-still-runs',
    summary:
      'A command in a body runs even inside a code span. If it is not approved, the skill fails to load.',
    seen: RUN,
    in: [skill],
    code: 'host-misreads',
    effect: 'may-lose-file',
    when: quotedCommands,
    message:
      'Claude Code takes this for a command to run, although it stands in a code span. If that is not approved, the skill fails to load.',
    remedy: 'Reword it, so that no backtick follows the exclamation mark.',
    examples: () => ({
      bad: skillWith('', 'Write `` !`touch it` `` to run it.\nSort by colour.\n'),
      good: skillWith('', 'Write an exclamation mark and `touch it` to run it.\nSort by colour.\n'),
      trial: inProject({ isSent: true }, { prompt: '/work', approve: [], sent: 'Sort by colour.' }),
    }),
  },
  {
    id: 'skill-lies-one-folder-deep',
    seen: RUN,
    code: 'not-loaded',
    effect: 'loses-file',
    message: 'A skill is a SKILL.md that lies exactly one folder below the folder of skills.',
    examples: () => ({
      bad: ['work.md', 'team/work/SKILL.md'].map((path) => ({
        [`.claude/skills/${path}`]: definition('description: Sorts by colour'),
      })),
      good: { [SKILL]: definition('description: Sorts by colour') },
      trial: inProject({ isSent: true }, { sent: 'Sorts by colour' }),
    }),
  },
];
