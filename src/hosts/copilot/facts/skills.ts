// The skills that one of Copilot's two programs drops, and the mistakes that cost a skill and an agent alike.
import { childPath, pathBelow } from '../../../core/file-tree.js';
import type { Fact } from '../../fact.js';
import { ESCAPED_EMOJI, NO_DESCRIPTION, NOT_LOADED } from '../../mistakes.js';
import { atFile, atValue } from '../../places.js';
import type { Reading } from '../../reader.js';
import { agentWith, definition, IN_VS_CODE, RUN, SKILL, SKILL_LOADS, skillWith } from '../examples.js';
import { VS_CODE } from '../programs.js';
import { agent, skill } from '../readers.js';
import { droppedByCli, FLAG_IN_CAPITALS, IN_PROJECTS_COPILOT_FOLDER, isText, NOT_TEXT } from './dropped.js';

/** An example that a skill keeps inside its own folder is of no concern to a guest. */
function isMisplaced({ tree, role: { kind, standing, home, root, path = '' } }: Reading): boolean {
  if (kind !== 'skill' || root === undefined || home?.plugin !== undefined) return false;
  const [first = '', ...rest] = pathBelow(root, path).split('/');
  return (
    rest.length !== 1 &&
    (standing === 'owner' || tree?.resolve(childPath(root, `${first}/SKILL.md`)).kind !== 'file')
  );
}

export const skillFacts: readonly Fact[] = [
  {
    id: 'text-must-be-text',
    seen: RUN,
    in: [skill, agent],
    ...NOT_TEXT,
    examples: () => ({
      bad: definition(SKILL, 'name: NAME\ndescription: 404'),
      good: definition(SKILL, 'name: NAME\ndescription: "404"'),
      trial: SKILL_LOADS,
    }),
  },
  {
    id: 'flag-in-quotes',
    seen: RUN,
    in: [skill, agent],
    ...droppedByCli({
      when: atValue(
        ['disable-model-invocation', 'user-invocable'],
        (node, _, key) => isText(node) && { message: `"${key}" is in quotes.` },
      ),
      message: 'A flag is in quotes.',
      remedy: 'Remove them.',
    }),
    examples: () => ({
      bad: skillWith('user-invocable: "true"'),
      good: skillWith('user-invocable: true'),
      trial: SKILL_LOADS,
    }),
  },
  {
    id: 'flag-in-capitals',
    seen: IN_VS_CODE,
    in: [skill, agent],
    ...FLAG_IN_CAPITALS,
    examples: () => ({
      bad: [skillWith('disable-model-invocation: True'), agentWith('user-invocable: FALSE')],
      good: agentWith('user-invocable: True\ndisable-model-invocation: true'),
    }),
  },
  {
    id: 'escaped-emoji',
    seen: RUN,
    in: [skill, agent],
    ...droppedByCli(ESCAPED_EMOJI),
    examples: () => ({
      bad: skillWith('license: "\\ud83c\\udf31"'),
      good: skillWith('license: "🌱"'),
      trial: SKILL_LOADS,
    }),
  },
  {
    id: 'own-folder-is-for-home',
    seen: RUN,
    in: [skill, agent],
    ...IN_PROJECTS_COPILOT_FOLDER,
    examples: () => ({
      bad: {
        ...definition('.copilot/skills/NAME/SKILL.md', 'name: NAME\ndescription: Sorts'),
        '.github/copilot-instructions.md': 'Sort with care.\n',
      },
      good: skillWith(''),
      trial: SKILL_LOADS,
    }),
  },
  {
    id: 'skill-needs-header',
    seen: RUN,
    in: [skill],
    ...droppedByCli({
      when: atFile(({ source, role }) => !source.header && role.kind !== 'command'),
      message: 'The skill has no header.',
      remedy: 'Add one.',
    }),
    examples: () => ({ bad: { [SKILL]: 'Do the work.\n' }, good: skillWith(''), trial: SKILL_LOADS }),
  },
  {
    id: 'skill-name-is-plain',
    seen: RUN,
    in: [skill],
    ...droppedByCli({
      when: atValue(
        'name',
        (node) => node.kind === 'scalar' && isText(node) && !/^[A-Za-z\d][\w .:-]{0,63}$/.test(node.text),
      ),
      message: 'The name is too long, or has other characters than ASCII letters, digits, spaces and "-_.:".',
      remedy: 'Use at most 64 of those, and start with a letter or a digit.',
    }),
    examples: () => ({
      bad: ['team/NAME', `NAME${'n'.repeat(56)}`].map((name) =>
        definition(SKILL, `name: ${name}\ndescription: Sorts`),
      ),
      good: definition(SKILL, 'name: "team: NAME"\ndescription: Sorts'),
      trial: SKILL_LOADS,
    }),
  },
  {
    id: 'description-is-short',
    seen: RUN,
    in: [skill],
    ...droppedByCli({
      when: atValue('description', (node) => node.kind === 'scalar' && node.text.length > 1024),
      message: 'The description is longer than 1,024 characters.',
      remedy: 'Shorten it.',
    }),
    examples: () => ({
      bad: definition(SKILL, `name: NAME\ndescription: ${'d'.repeat(1025)}`),
      good: definition(SKILL, `name: NAME\ndescription: ${'d'.repeat(1024)}`),
      trial: SKILL_LOADS,
    }),
  },
  {
    id: 'hint-is-no-list',
    seen: RUN,
    in: [skill],
    ...droppedByCli({
      when: atValue('argument-hint', ({ kind }) => kind === 'list'),
      message: 'YAML reads "argument-hint" as a list.',
      remedy: 'Put it in quotes.',
    }),
    examples: () => ({
      bad: skillWith('argument-hint: [path]'),
      good: skillWith('argument-hint: "[path]"'),
      trial: SKILL_LOADS,
    }),
  },
  {
    id: 'skill-lies-one-folder-deep',
    seen: IN_VS_CODE,
    in: [skill],
    ...NOT_LOADED,
    effect: 'may-lose-file',
    program: VS_CODE,
    when: atFile(isMisplaced),
    message: 'This skill does not lie exactly one folder deep.',
    remedy: 'Move its folder directly into the folder of skills.',
    examples: () => ({
      bad: definition('.github/skills/team/NAME/SKILL.md', 'name: NAME\ndescription: Sorts'),
      good: skillWith(''),
    }),
  },
  {
    id: 'skill-needs-description',
    seen: IN_VS_CODE,
    in: [skill],
    ...NO_DESCRIPTION,
    program: VS_CODE,
    examples: () => ({ bad: definition(SKILL, 'name: NAME'), good: skillWith('') }),
  },
];
