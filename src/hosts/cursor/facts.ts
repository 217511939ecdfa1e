// Cursor's agent works through its makers' service, so it cannot be run offline. All of these were only read.
import type { ExampleFiles, Fact, Read } from '../fact.js';
import { ignoredKeys, NO_DESCRIPTION, NOT_LOADED, TEXT_READ_AS_DATE } from '../mistakes.js';
import { atFile, atValue } from '../places.js';
import { hasBody } from '../reader.js';
import { misreadFlags, strayLines } from './lines.js';
import { agent, hasToolList, isReadOnly, ONLY_READONLY, pluginAgent, skill } from './readers.js';

const READ: Read = { how: 'read', version: '1.5.3', source: 'the loaders in @cursor/sdk' };

function file(path: string, header: string, body = 'Do the work.\n'): ExampleFiles {
  return { [path]: `---\n${header}\n---\n${body}` };
}

const AGENT = '.cursor/agents/reviewer.md';
const SKILL = '.cursor/skills/work/SKILL.md';

export const facts: readonly Fact[] = [
  {
    id: 'flag-is-read-by-line',
    seen: READ,
    in: [agent],
    code: 'host-misreads',
    effect: 'loses-restriction',
    when: misreadFlags,
    message: 'A flag is true only if nothing but that word follows its key on the line.',
    remedy: 'Write it with no quotes and no comment.',
    examples: () => ({
      bad: [
        'readonly: true # no writes',
        'ReadOnly: true # no writes',
        'readonly:\n  true',
        '"readonly": true',
        'readonly: true\nnotes:\n  READONLY: false',
        'is_background: true # for now',
      ].map((header) => file(AGENT, header)),
      good: file(AGENT, 'ReadOnly: True\nis_background: false # for now'),
    }),
  },
  {
    id: 'indentation-is-ignored',
    seen: READ,
    in: [agent],
    code: 'host-misreads',
    effect: 'loses-restriction',
    when: strayLines,
    message: "It takes an indented line for one of the agent's own keys.",
    remedy: 'Rename this key, or reword the line.',
    examples: () => ({
      bad: ['name: a\nnotes:\n  name: b', 'notes:\n  Model: slow'].map((header) => file(AGENT, header)),
      good: file(AGENT, 'notes:\n  name: b\nname: a'),
    }),
  },
  {
    id: 'tools-are-one-line',
    seen: READ,
    in: [agent],
    ...ignoredKeys(['tools'], 'as a YAML list, which Cursor does not read', hasToolList),
    remedy: 'Write one line with commas, and use "readonly" to keep the agent from writing.',
    examples: () => ({ bad: file(AGENT, 'tools:\n  - a'), good: file(AGENT, 'tools: a, b') }),
  },
  {
    id: 'description-is-one-line',
    seen: READ,
    in: [agent],
    ...ignoredKeys(
      ['description'],
      'past its first line, since Cursor reads the header line by line',
      ({ text }, { start, end }) => text.slice(start, end).includes('\n'),
    ),
    remedy: 'Write it on one line.',
    examples: () => ({
      bad: file(AGENT, 'description: >\n  Sorts'),
      good: file(AGENT, 'description: Sorts'),
    }),
  },
  {
    id: 'agent-needs-header-and-body',
    seen: READ,
    in: [agent],
    ...NOT_LOADED,
    when: atFile(
      (reading) =>
        !(reading.source.header && hasBody(reading)) && !/(^|\/)readme\.md$/i.test(reading.role.path ?? ''),
    ),
    message: 'The agent lacks a header or a body.',
    remedy: 'Give it both.',
    examples: () => ({
      bad: [{ [AGENT]: 'Review it.\n' }, file(AGENT, 'name: a', '\n')],
      good: { ...file(AGENT, 'name: a'), '.cursor/agents/README.md': 'Notes.\n' },
    }),
  },
  {
    id: 'plugin-agent-loses-tools',
    seen: READ,
    in: [pluginAgent],
    code: 'ignored-field',
    effect: 'may-lose-restriction',
    // A list that has a tool that writes is not reported, since Cursor has nothing that could take its place.
    when: atValue(
      'tools',
      ({ start, end }, reading) =>
        !isReadOnly(reading) &&
        !/\*|bash|shell|write|edit/i.test(reading.text.slice(start, end)) && { field: undefined },
    ),
    message: 'Cursor removes "tools" from a plugin\'s agent, so there this agent can write and run commands.',
    remedy: ONLY_READONLY,
    examples: () => ({
      bad: { '.cursor-plugin/plugin.json': {}, ...file('agents/a.md', 'tools: Read, Grep') },
      good: {
        '.cursor-plugin/plugin.json': {},
        ...file('agents/a.md', 'tools: Read\npermissionMode: readonly'),
      },
    }),
  },
  {
    id: 'date-drops-skill',
    seen: READ,
    in: [skill],
    ...TEXT_READ_AS_DATE,
    examples: () => ({
      bad: file(SKILL, 'description: 2031-05-06'),
      good: file(SKILL, 'description: "2031-05-06"'),
    }),
  },
  {
    id: 'skill-needs-description',
    seen: READ,
    in: [skill],
    ...NO_DESCRIPTION,
    // It marks such a skill as broken. What its service then does is not known, so this is only a warning.
    happens: NOT_LOADED.happens,
    when: atFile(({ values, failedKeys }) => {
      return (
        !values.description &&
        !failedKeys.includes('description') &&
        values['disable-model-invocation'] !== true
      );
    }),
    examples: () => ({ bad: file(SKILL, 'name: work'), good: file(SKILL, 'description: Sorts') }),
  },
  {
    id: 'rule-ends-in-mdc',
    seen: { ...READ, source: 'its docs on rules' },
    code: 'not-loaded',
    effect: 'may-lose-file',
    message: 'It sends no rule whose name has another ending than .mdc.',
    examples: () => ({
      bad: file('.cursor/rules/sql/RULE.md', 'alwaysApply: true'),
      good: {
        ...file(AGENT, 'name: a'),
        ...file('.cursor/rules/sql.mdc', 'globs: *.sql'),
        '.cursor/rules/README.md': 'Notes.\n',
      },
    }),
  },
];
