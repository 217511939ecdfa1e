// What Copilot CLI does otherwise than VS Code. It is stricter, and drops a file that VS Code loads. Run: 1.0.102.
import { mayUse } from '../../authority/may-use.js';
import { childOf, type Node } from '../../core/header/tree.js';
import { capabilitiesOf } from '../capabilities.js';
import { type Drop, drops } from '../checks.js';
import { textAt } from '../manifests.js';
import { nameIn } from '../naming.js';
import { type Check, hasBody, nodeAt, type Reading } from '../reader.js';

export const CLI = 'Copilot CLI';

function isText(node: Node): boolean {
  return node.kind === 'scalar' && typeof node.value === 'string';
}

function textOf(node: Node): string {
  return node.kind === 'scalar' ? node.text : '';
}

const QUOTED_FLAGS = ['disable-model-invocation', 'user-invocable'].map(
  (field): Drop => ({ field, when: isText, message: `"${field}" is in quotes.`, hint: 'Remove them.' }),
);

const NOT_TEXT = ['name', 'description'].map(
  (field): Drop => ({
    field,
    when: (node) => !isText(node),
    message: `YAML does not read "${field}" as text.`,
    hint: 'Put it in quotes.',
  }),
);

export const droppedSkills: Check = drops(
  [
    ...NOT_TEXT,
    ...QUOTED_FLAGS,
    {
      when: (_, { source, role }) => !source.header && role.kind !== 'command',
      message: 'The skill has no header.',
      hint: 'Add one.',
    },
    {
      field: 'name',
      when: (node, { role }) =>
        role.kind !== 'command' && isText(node) && !/^[A-Za-z\d][\w .:-]{0,63}$/.test(textOf(node)),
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

function someBelow(node: Node, holds: (node: Node) => boolean): boolean {
  const children =
    node.kind === 'map' ? node.pairs.map(({ value }) => value) : node.kind === 'list' ? node.items : [];
  return holds(node) || children.some((child) => someBelow(child, holds));
}

function isIncomplete(server: Node): boolean {
  const needed = childOf(server, 'url') ? ['tools'] : ['tools', 'command', 'args'];
  return needed.some((key) => !childOf(server, key));
}

const droppedAgents: Check = drops(
  [
    ...QUOTED_FLAGS,
    {
      when: (_, reading) => !nodeAt(reading, 'description'),
      message: 'The agent has no description.',
      hint: 'Add one.',
    },
    {
      field: 'mcp-servers',
      when: (node) => node.kind === 'map' && node.pairs.some(({ value }) => isIncomplete(value)),
      message: 'A server lacks "tools", or a local one lacks "command" or "args".',
      hint: 'Add them. For all of its tools, write tools: ["*"].',
    },
    {
      field: 'skills',
      when: ({ kind }) => kind === 'scalar',
      message: '"skills" is text, not a list.',
      hint: 'Write it as [a, b].',
    },
    {
      field: 'hooks',
      when: (node) => someBelow(node, (each) => textAt(each, 'type') === 'prompt'),
      message: 'A hook has the type "prompt".',
      hint: 'Use a command hook, or give Copilot an agent of its own.',
    },
    {
      when: (root, { text }) =>
        someBelow(
          root,
          ({ kind, start, end }) =>
            kind === 'scalar' && /^".*(?<!\\)\\ud[89ab]/is.test(text.slice(start, end)),
        ),
      message: 'An emoji is written as two \\u escapes.',
      hint: 'Type the character itself.',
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

/** It reads no chat modes. */
function isReadByCli({ role }: Reading): boolean {
  return !role.path?.endsWith('.chatmode.md');
}

/** Called as a subagent, an agent with no body has every tool, whatever its list says. */
export function losesTools(reading: Reading): boolean {
  const { tools } = reading.values;
  return Array.isArray(tools) && !tools.includes('*') && isReadByCli(reading) && !hasBody(reading);
}

export const agentInCli: Check = (reading) => {
  if (!isReadByCli(reading)) return [];
  const problems = [...droppedAgents(reading)];
  const { values, role } = reading;
  if (losesTools(reading)) {
    problems.push({
      code: 'ignored-field',
      at: nodeAt(reading, 'tools'),
      field: 'tools',
      message: `${CLI} ignores "tools" in an agent with no body, so there this agent gets every tool.`,
      hint: 'Write its instructions below the header.',
      loses: 'restriction',
    });
  }
  if (nameIn(role, values.name) === 'general-purpose') {
    problems.push({
      code: 'not-loaded',
      at: nodeAt(reading, 'name'),
      message: `${CLI} reserves the name general-purpose, so its own agent answers, with every tool.`,
      hint: 'Rename this one.',
      ...(values.tools === undefined ? { loses: 'file', severity: 'warning' } : { loses: 'restriction' }),
    });
  }
  if (
    Array.isArray(values.agents) &&
    !values.agents.includes('*') &&
    mayUse(capabilitiesOf(reading), 'agent')
  ) {
    problems.push({
      code: 'ignored-field',
      at: nodeAt(reading, 'agents'),
      field: 'agents',
      message: `${CLI} ignores "agents", so there this agent can start any other, and so reach every tool.`,
      hint: 'If that matters, list its "tools" without "agent".',
      loses: 'restriction',
      severity: 'warning',
    });
  }
  return problems;
};
