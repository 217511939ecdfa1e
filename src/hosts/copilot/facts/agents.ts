// The agents that Copilot CLI drops, and the restrictions that VS Code keeps and Copilot CLI loses.
import { mayUse } from '../../../authority/may-use.js';
import { childOf, type Node } from '../../../core/header/tree.js';
import { capabilitiesOf } from '../../capabilities.js';
import type { Fact } from '../../fact.js';
import { textAt } from '../../manifests.js';
import { ignoredKeys } from '../../mistakes.js';
import { nameIn } from '../../naming.js';
import { atFile, atValue, someBelow } from '../../places.js';
import { nodeAt } from '../../reader.js';
import { pairsIn } from '../../servers.js';
import { AGENT, agentWith, asAgent, definition, IN_VS_CODE, inProject, RUN } from '../examples.js';
import { CLI, isReadByCli, losesTools } from '../programs.js';
import { agent } from '../readers.js';
import { droppedByCli } from './dropped.js';

function isIncomplete(server: Node): boolean {
  const needed = childOf(server, 'url') ? ['tools'] : ['tools', 'command', 'args'];
  return needed.some((key) => !childOf(server, key));
}

export const agentFacts: readonly Fact[] = [
  {
    id: 'agent-needs-description',
    seen: RUN,
    in: [agent],
    ...droppedByCli({
      when: atFile((reading) => !nodeAt(reading, 'description')),
      message: 'The agent has no description.',
      remedy: 'Add one.',
    }),
    examples: () => ({
      bad: definition(AGENT, 'name: NAME'),
      good: definition(AGENT, 'name: NAME\ndescription: ""'),
      trial: asAgent({ loaded: true }),
    }),
  },
  {
    id: 'agents-server-is-complete',
    seen: RUN,
    in: [agent],
    ...droppedByCli({
      when: atValue('mcp-servers', (node) => pairsIn(node).some(({ value }) => isIncomplete(value))),
      message: 'A server lacks "tools", or a local one lacks "command" or "args".',
      remedy: 'Add what is missing. For all of a server\'s tools, write tools: ["*"].',
    }),
    examples: () => ({
      bad: ['args: []', 'tools: ["*"]'].map((keys) =>
        agentWith(`mcp-servers: { notes: { command: "true", ${keys} } }`),
      ),
      good: agentWith('mcp-servers: { notes: { command: "true", args: [], tools: ["*"] } }'),
      trial: asAgent({ loaded: true }),
    }),
  },
  {
    id: 'agents-lists-are-lists',
    seen: RUN,
    in: [agent],
    ...droppedByCli({
      when: atValue(['skills', 'github'], (node, _, key) => {
        const [name, list] = key === 'skills' ? [key, node] : ['toolsets', childOf(node, 'toolsets')];
        return list?.kind === 'scalar' && { message: `"${name}" is text, not a list.` };
      }),
      message: '"skills" or "toolsets" is text, not a list.',
      remedy: 'Write it as [a, b].',
    }),
    examples: () => ({
      bad: [agentWith('skills: style, tone'), agentWith('github: { toolsets: issues }')],
      good: agentWith('skills: []'),
      trial: asAgent({ loaded: true }),
    }),
  },
  {
    id: 'agents-hooks-are-commands',
    seen: RUN,
    in: [agent],
    ...droppedByCli({
      when: atValue('hooks', (node) => {
        if (pairsIn(node).some(({ value }) => value.kind === 'scalar'))
          return { message: 'The hooks of an event are not a list.', remedy: 'Put a dash before each hook.' };
        return someBelow(node, (each) => /^(prompt|agent)$/.test(textAt(each, 'type') ?? ''));
      }),
      message: 'A hook has the type "prompt" or "agent".',
      remedy: 'Use a command hook, or give Copilot a file of the same name in .github/agents.',
    }),
    examples: () => ({
      bad: ['[{ hooks: [{ type: agent, prompt: Go }] }]', 'now'].map((hooks) =>
        agentWith(`hooks: { Stop: ${hooks} }`),
      ),
      good: agentWith('hooks: { Stop: [{ type: command, command: "true" }] }'),
      trial: asAgent({ loaded: true }),
    }),
  },
  {
    id: 'longer-ending-wins',
    seen: RUN,
    in: [agent],
    ...droppedByCli({
      when: atFile(
        ({ tree, role: { path = '' } }) =>
          /(?<!\.agent)\.md$/.test(path) && tree?.resolve(path.replace(/\.md$/, '.agent.md')).kind === 'file',
      ),
      message: 'A file of the same name that ends in .agent.md lies beside this one.',
      remedy: 'Rename or remove one of the two.',
    }),
    examples: () => ({
      bad: {
        ...definition('.github/agents/x-NAME.md', 'name: NAME\ndescription: Sorts'),
        ...definition('.github/agents/x-NAME.agent.md', 'name: other\ndescription: Sorts'),
      },
      good: definition('.github/agents/x-NAME.md', 'name: NAME\ndescription: Sorts'),
      trial: asAgent({ loaded: true }),
    }),
  },
  {
    id: 'ending-is-lower-case',
    seen: RUN,
    in: [agent],
    ...droppedByCli({
      when: atFile(({ role }) => /\.(?!md)[mM][dD]$/.test(role.path ?? '')),
      message: 'The name does not end in a lower-case .md.',
      remedy: 'Rename it.',
    }),
    examples: () => ({
      bad: definition('.github/agents/NAME.MD', 'name: NAME\ndescription: Sorts'),
      good: agentWith(''),
      trial: asAgent({ loaded: true }),
    }),
  },
  {
    id: 'tools-need-a-body',
    seen: RUN,
    in: [agent],
    code: 'ignored-field',
    effect: 'loses-restriction',
    when: atValue('tools', (_, reading) => losesTools(reading)),
    message: `${CLI} ignores "tools" in an agent with no body, so there this agent gets every tool.`,
    remedy: 'Write its instructions below the header.',
    examples: () => ({
      bad: [agentWith('tools: [read]', ''), agentWith('tools: []', ' \n\n')],
      good: agentWith('tools: [read]', '<!-- Later. -->\n'),
      trial: asAgent({ shellAsSubagent: false }),
    }),
  },
  {
    id: 'general-purpose-is-reserved',
    seen: RUN,
    in: [agent],
    code: 'not-loaded',
    effect: 'loses-restriction',
    when: atFile((reading) => {
      const { role, values } = reading;
      if (!isReadByCli(reading) || nameIn(role, values.name) !== 'general-purpose') return false;
      return {
        at: nodeAt(reading, 'name'),
        effect: values.tools === undefined ? 'may-lose-file' : undefined,
      };
    }),
    message: `${CLI} reserves the name general-purpose, so its own agent answers, with every tool.`,
    remedy: 'Rename this one.',
    examples: () => ({
      bad: definition('.github/agents/general-purpose.agent.md', 'description: Sorts\ntools: [read]'),
      good: definition('.github/agents/reader.agent.md', 'description: Sorts\ntools: [read]'),
      trial: inProject({ forbiddenRan: false }, { delegateTo: ['reader', 'general-purpose'] }),
    }),
  },
  {
    id: 'list-of-agents-is-ignored',
    seen: RUN,
    in: [agent],
    code: 'ignored-field',
    effect: 'may-lose-restriction',
    when: atValue('agents', (_, reading) => {
      const { agents } = reading.values;
      const isLimited = Array.isArray(agents) && !agents.includes('*');
      return isLimited && isReadByCli(reading) && mayUse(capabilitiesOf(reading), 'agent');
    }),
    message: `${CLI} ignores "agents", so there this agent can start any other, even one that has every tool.`,
    remedy: 'If that matters, list its "tools" without "agent".',
    examples: () => ({
      bad: definition(
        '.github/agents/reader.agent.md',
        'description: Sorts\ntools: [read, agent]\nagents: []',
      ),
      good: definition('.github/agents/reader.agent.md', 'description: Sorts\ntools: [read]\nagents: []'),
      trial: inProject({ forbiddenRan: false }, { agent: 'reader', delegateTo: ['general-purpose'] }),
    }),
  },
  {
    id: 'denials-are-ignored',
    seen: RUN,
    code: 'ignored-field',
    effect: 'loses-restriction',
    message: `${CLI} loads Claude Code's agents, and ignores their "disallowedTools" and "permissionMode".`,
    examples: () => ({
      bad: ['disallowedTools: Bash', 'tools: Read, Bash\ndisallowedTools: Bash', 'permissionMode: plan'].map(
        (lines) => definition('.claude/agents/NAME.md', `name: NAME\ndescription: Sorts\n${lines}`),
      ),
      good: definition(
        '.claude/agents/NAME.md',
        'name: NAME\ndescription: Sorts\ntools: Read\ndisallowedTools: Bash',
      ),
      trial: asAgent({ shellAsSubagent: false }),
    }),
  },
  {
    id: 'two-switches-disagree',
    seen: IN_VS_CODE,
    in: [agent],
    ...ignoredKeys(
      ['infer'],
      `by ${CLI}, while VS Code follows it and ignores "disable-model-invocation"`,
      ({ values }) => values.infer === values['disable-model-invocation'] && { effect: 'loses-restriction' },
    ),
    effect: 'loses-restriction',
    remedy: 'The two contradict each other, so remove this one.',
    examples: () => ({
      bad: agentWith('infer: true\ndisable-model-invocation: true'),
      good: agentWith('infer: false\ndisable-model-invocation: true'),
    }),
  },
  {
    id: 'handoff-is-complete',
    seen: IN_VS_CODE,
    in: [agent],
    ...ignoredKeys(
      ['handoffs'],
      'where a handoff lacks a label, an agent or a prompt',
      (_, node) =>
        node.kind === 'list' &&
        node.items.some((item) => ['label', 'agent', 'prompt'].some((key) => !childOf(item, key))),
    ),
    remedy: 'Give each handoff all three.',
    examples: () => ({
      bad: agentWith('handoffs: [{ label: a, agent: b }]'),
      good: agentWith('handoffs: [{ label: a, agent: b, prompt: "", send: true }]'),
    }),
  },
];
