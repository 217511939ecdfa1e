// The files that one of Copilot's two programs drops. Mostly that is Copilot CLI, which is stricter than VS Code.
import { childPath, nameOf, pathBelow } from '../../core/file-tree.js';
import { childOf, type Node } from '../../core/header/tree.js';
import { type Drop, drops } from '../checks.js';
import { ESCAPED_EMOJI, someBelow } from '../escaped-emoji.js';
import { textAt } from '../manifests.js';
import { type Check, nodeAt, type Reading } from '../reader.js';
import { CLI, isReadByCli, VS_CODE } from './programs.js';

function isText(node: Node): boolean {
  return node.kind === 'scalar' && typeof node.value === 'string';
}

function textOf(node: Node): string {
  return node.kind === 'scalar' ? node.text : '';
}

const QUOTED_FLAGS = ['disable-model-invocation', 'user-invocable'].map(
  (field): Drop => ({ field, when: isText, message: `"${field}" is in quotes.`, hint: 'Remove them.' }),
);

function notText(field: string): Drop {
  return {
    field,
    when: (node) => node.kind === 'scalar' && !isText(node),
    message: `YAML does not read "${field}" as text.`,
    hint: 'Put it in quotes.',
  };
}

const IN_ANY_HEADER = [notText('name'), notText('description'), ...QUOTED_FLAGS, ESCAPED_EMOJI];

const skillsInCli = drops(
  [
    ...IN_ANY_HEADER,
    {
      when: (_, { source, role }) => !source.header && role.kind !== 'command',
      message: 'The skill has no header.',
      hint: 'Add one.',
    },
    {
      field: 'name',
      when: (node) => isText(node) && !/^[A-Za-z\d][\w .:-]{0,63}$/.test(textOf(node)),
      message: 'The name is too long, or has other characters than ASCII letters, digits, spaces and "-_.:".',
      hint: 'Use at most 64 of those, and start with a letter or a digit.',
    },
    {
      field: 'description',
      when: (node) => textOf(node).length > 1024,
      message: 'The description is longer than 1,024 characters.',
      hint: 'Shorten it.',
    },
    {
      field: 'argument-hint',
      when: ({ kind }) => kind === 'list',
      message: 'YAML reads "argument-hint" as a list.',
      hint: 'Put it in quotes.',
    },
  ],
  CLI,
);

/** An example that a skill keeps inside its own folder is of no concern to a guest. */
function isMisplaced({ tree, role: { kind, standing, home, root, path = '' } }: Reading): boolean {
  if (kind !== 'skill' || root === undefined || home?.plugin !== undefined) return false;
  const [first = '', ...rest] = pathBelow(root, path).split('/');
  return (
    rest.length !== 1 &&
    (standing === 'owner' || tree?.resolve(childPath(root, `${first}/SKILL.md`)).kind !== 'file')
  );
}

const skillsInVsCode = drops(
  [
    {
      when: (_, reading) => isMisplaced(reading),
      message: 'This skill does not lie exactly one folder deep.',
      hint: 'Move its folder directly into the folder of skills.',
    },
  ],
  VS_CODE,
);

/** A repository of dotfiles has `.copilot` too, but no `.github` with files for Copilot beside it. */
const inProjectsCopilotFolder = drops(
  [
    {
      when: (_, { tree, role: { home, project = '' } }) =>
        nameOf(home?.folder ?? '') === '.copilot' &&
        project !== tree?.userHome &&
        ['agents', 'skills', 'copilot-instructions.md'].some(
          (name) => tree?.resolve(childPath(project, `.github/${name}`)).kind !== 'unknown',
        ),
      message: '.copilot is read only in the home folder, not in a project.',
      hint: 'Move the file to .github.',
    },
  ],
  CLI,
);

export const droppedSkills: readonly Check[] = [skillsInCli, skillsInVsCode, inProjectsCopilotFolder];

function isIncomplete(server: Node): boolean {
  const needed = childOf(server, 'url') ? ['tools'] : ['tools', 'command', 'args'];
  return needed.some((key) => !childOf(server, key));
}

const agentsInCli = drops(
  [
    ...IN_ANY_HEADER,
    notText('model'),
    {
      when: (_, reading) => !nodeAt(reading, 'description'),
      message: 'The agent has no description.',
      hint: 'Add one.',
    },
    {
      field: 'mcp-servers',
      when: (node) => node.kind === 'map' && node.pairs.some(({ value }) => isIncomplete(value)),
      message: 'A server lacks "tools", or a local one lacks "command" or "args".',
      hint: 'Add what is missing. For all of a server\'s tools, write tools: ["*"].',
    },
    {
      field: 'skills',
      when: ({ kind }) => kind === 'scalar',
      message: '"skills" is text, not a list.',
      hint: 'Write it as [a, b].',
    },
    {
      field: 'hooks',
      when: (node) => someBelow(node, (each) => /^(prompt|agent)$/.test(textAt(each, 'type') ?? '')),
      message: 'A hook has the type "prompt" or "agent".',
      hint: 'Use a command hook, or give Copilot a file of the same name in .github/agents.',
    },
    {
      field: 'hooks',
      when: (node) => node.kind === 'map' && node.pairs.some(({ value }) => value.kind === 'scalar'),
      message: 'The hooks of an event are not a list.',
      hint: 'Put a dash before each hook.',
    },
    {
      field: 'github',
      when: (node) => childOf(node, 'toolsets')?.kind === 'scalar',
      message: '"toolsets" is text, not a list.',
      hint: 'Write it as [a, b].',
    },
    {
      when: (_, { tree, role: { path = '' } }) =>
        !path.endsWith('.agent.md') &&
        tree?.resolve(path.replace(/\.md$/, '.agent.md')).kind === 'file' &&
        path.endsWith('.md'),
      message: 'A file of the same name that ends in .agent.md lies beside this one.',
      hint: 'Rename or remove one of the two.',
    },
    {
      when: (_, { role }) => /\.(?!md)[mM][dD]$/.test(role.path ?? ''),
      message: 'The name does not end in a lower-case .md.',
      hint: 'Rename it.',
    },
  ],
  CLI,
);

export const droppedAgents: Check = (reading) =>
  isReadByCli(reading) ? [...agentsInCli(reading), ...inProjectsCopilotFolder(reading)] : [];
