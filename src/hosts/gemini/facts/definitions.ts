// Agents and skills that Gemini CLI drops or misreads.
import { definition } from '../../claude/examples.js';
import type { ExampleFiles, Fact } from '../../fact.js';
import { BYTE_ORDER_MARK, DASHES_STARTING_LINE, SYMLINK, TEXT_READ_AS_DATE } from '../../mistakes.js';
import { RUN } from '../evidence.js';
import { agent, skill } from '../readers.js';

const AGENT = '.gemini/agents/NAME.md';
const SKILL = '.gemini/skills/NAME/SKILL.md';

function header(lines = ''): string {
  return definition(`name: NAME\ndescription: A trial\n${lines}`.trimEnd());
}

/** The reader gives the agent's tools, or nothing if it is dropped. */
function agentIsDropped(...bad: readonly ExampleFiles[]) {
  const interpret = (tools: unknown) => ({ loaded: tools !== null });
  return {
    bad,
    good: { [AGENT]: header() },
    trial: { reader: 'gemini-agent', apart: false, meant: { loaded: true }, interpret },
  };
}

function skillIsDropped(...bad: readonly ExampleFiles[]) {
  return {
    bad,
    good: { [SKILL]: header() },
    trial: { reader: 'skills-in-gemini', apart: false, meant: { loaded: true } },
  };
}

export const definitionFacts: readonly Fact[] = [
  {
    id: 'bom-hides-agents-header',
    seen: RUN,
    in: [agent],
    ...BYTE_ORDER_MARK,
    examples: () => agentIsDropped({ [AGENT]: `\uFEFF${header()}` }),
  },
  {
    id: 'bom-hides-skills-header',
    seen: RUN,
    in: [skill],
    ...BYTE_ORDER_MARK,
    examples: () => skillIsDropped({ [SKILL]: `\uFEFF${header()}` }),
  },
  {
    id: 'dashes-end-header',
    seen: RUN,
    in: [agent],
    ...DASHES_STARTING_LINE,
    examples: () => ({
      bad: { [AGENT]: header('---note: a\ntools: [read_file]') },
      good: { [AGENT]: header('tools: [read_file]') },
      trial: {
        reader: 'gemini-agent',
        apart: false,
        meant: { tools: ['read_file'] },
        interpret: (tools: string[] | null) => ({ tools: tools?.filter((tool) => tool !== 'complete_task') }),
      },
    }),
  },
  {
    id: 'text-is-read-as-date',
    seen: RUN,
    in: [agent],
    ...TEXT_READ_AS_DATE,
    examples: () =>
      agentIsDropped({ [AGENT]: header('model: 2031-05-06') }, { [AGENT]: header('model: 1_000') }),
  },
  {
    id: 'agent-is-a-symlink',
    seen: RUN,
    in: [agent],
    ...SYMLINK,
    examples: () => agentIsDropped({ [AGENT]: { symlink: '../../NAME.md' }, 'NAME.md': header() }),
  },
  {
    id: 'agent-takes-no-other-key',
    seen: RUN,
    code: 'unknown-field',
    effect: 'loses-file',
    message: 'It drops an agent that has an unknown key, even the "mcpServers" of its own docs.',
    examples: () => agentIsDropped({ [AGENT]: header('color: red') }, { [AGENT]: header('mcpServers: {}') }),
  },
  {
    id: 'agent-takes-no-other-tool',
    seen: RUN,
    code: 'invalid-value',
    effect: 'loses-file',
    message: 'It drops an agent that lists a tool which it does not have.',
    examples: () => agentIsDropped({ [AGENT]: header('tools: [Read]') }),
  },
  {
    id: 'agent-lies-in-a-subfolder',
    seen: RUN,
    code: 'not-loaded',
    effect: 'may-lose-file',
    message: 'It does not look for agents in subfolders.',
    examples: () => agentIsDropped({ '.gemini/agents/team/NAME.md': header() }),
  },
  {
    id: 'skill-needs-name-and-description',
    seen: RUN,
    code: 'missing-field',
    effect: 'loses-file',
    message: 'It drops a skill that has no name, or no description.',
    examples: () =>
      skillIsDropped({ [SKILL]: definition('name: NAME') }, { [SKILL]: definition('description: A trial') }),
  },
  {
    id: 'skill-lies-out-of-reach',
    seen: RUN,
    code: 'not-loaded',
    effect: 'loses-file',
    message: 'It does not look for a skill more than one folder deep.',
    examples: () => skillIsDropped({ '.gemini/skills/team/NAME/SKILL.md': header() }),
  },
];
