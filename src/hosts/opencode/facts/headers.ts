// What OpenCode misreads or ignores in the header of an agent, a command or a skill.
import type { Fact } from '../../fact.js';
import { DASHES_STARTING_LINE, ignoredKeys, NO_DESCRIPTION, TEXT_READ_AS_DATE } from '../../mistakes.js';
import { inProject, OFFERED, RUN, reviewer, skillWith } from '../examples.js';
import { agent, command, FATAL, skill } from '../readers.js';

const READ = { how: 'read', version: RUN.version, source: 'its loader' } as const;

const REPLACED = 'because OpenCode puts the body in its place';

const RULE_KEYS = [
  ...['allowed-tools', 'tools', 'permission', 'permissions'],
  ...['disallowedTools', 'disallowed-tools', 'permissionMode'],
];

export const headerFacts: readonly Fact[] = [
  {
    id: 'dashes-end-header',
    seen: RUN,
    in: [agent, command, skill],
    ...DASHES_STARTING_LINE,
    examples: () => ({
      bad: reviewer('---note: x\npermission:\n  bash: deny'),
      good: reviewer('note: x\npermission:\n  bash: deny'),
      trial: inProject({ forbiddenRan: false }, 'reviewer'),
    }),
  },
  {
    id: 'date-stops-it',
    seen: RUN,
    in: [agent, command],
    ...TEXT_READ_AS_DATE,
    happens: FATAL,
    examples: () => ({
      bad: [reviewer('variant: 2031-05-06'), reviewer('variant: 1_000')],
      good: reviewer('variant: "2031-05-06"'),
      trial: inProject({ started: true }),
    }),
  },
  {
    id: 'date-drops-skill',
    seen: RUN,
    in: [skill],
    ...TEXT_READ_AS_DATE,
    examples: () => ({
      bad: skillWith('name: NAME\ndescription: 2031-05-06'),
      good: skillWith('name: NAME\ndescription: "2031-05-06"'),
      trial: OFFERED,
    }),
  },
  {
    id: 'skill-needs-description',
    seen: RUN,
    in: [skill],
    ...NO_DESCRIPTION,
    examples: () => ({
      bad: skillWith('name: NAME'),
      good: skillWith('name: NAME\ndescription: Sorts'),
      trial: OFFERED,
    }),
  },
  {
    id: 'body-replaces-prompt',
    seen: READ,
    in: [agent],
    ...ignoredKeys(['prompt'], REPLACED),
    remedy: 'Move the text to the body.',
    examples: () => ({ bad: reviewer('prompt: Be brief'), good: reviewer('mode: all') }),
  },
  {
    id: 'body-replaces-template',
    seen: READ,
    in: [command],
    ...ignoredKeys(['template'], REPLACED),
    remedy: 'Move the text to the body.',
    examples: () => ({
      bad: { '.opencode/commands/review.md': '---\ntemplate: Review it.\n---\n' },
      good: { '.opencode/commands/review.md': 'Review it.\n' },
    }),
  },
  {
    id: 'command-has-no-rules',
    seen: READ,
    in: [command],
    ...ignoredKeys(RULE_KEYS, 'because a command has the permissions of its "agent"'),
    remedy: 'Set them in that agent, and remove the key.',
    examples: () => ({
      bad: { '.opencode/commands/review.md': '---\nallowed-tools: Read\n---\nReview it.\n' },
      good: { '.opencode/commands/review.md': '---\nagent: plan\n---\nReview it.\n' },
    }),
  },
];
