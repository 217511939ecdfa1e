// The restrictions of an agent that VS Code keeps and Copilot CLI loses.
import { mayUse } from '../../authority/may-use.js';
import { capabilitiesOf } from '../capabilities.js';
import { nameIn } from '../naming.js';
import { type Check, hasBody, nodeAt, type Reading } from '../reader.js';
import { CLI, isReadByCli } from './programs.js';

/** Called as a subagent, an agent with no body has every tool, whatever its list says. */
export function losesTools(reading: Reading): boolean {
  const { tools } = reading.values;
  return Array.isArray(tools) && !tools.includes('*') && isReadByCli(reading) && !hasBody(reading);
}

const toolsWithoutBody: Check = (reading) => {
  if (!losesTools(reading)) return [];
  const message = `${CLI} ignores "tools" in an agent with no body, so there this agent gets every tool.`;
  const hint = 'Write its instructions below the header.';
  return [
    {
      code: 'ignored-field',
      at: nodeAt(reading, 'tools'),
      field: 'tools',
      message,
      hint,
      loses: 'restriction',
    },
  ];
};

const reservedName: Check = (reading) => {
  const { role, values } = reading;
  if (!isReadByCli(reading) || nameIn(role, values.name) !== 'general-purpose') return [];
  return [
    {
      code: 'not-loaded',
      at: nodeAt(reading, 'name'),
      message: `${CLI} reserves the name general-purpose, so its own agent answers, with every tool.`,
      hint: 'Rename this one.',
      ...(values.tools === undefined ? { loses: 'file', severity: 'warning' } : { loses: 'restriction' }),
    },
  ];
};

const ignoredAgents: Check = (reading) => {
  const { agents } = reading.values;
  const isLimited = Array.isArray(agents) && !agents.includes('*');
  if (!isLimited || !isReadByCli(reading) || !mayUse(capabilitiesOf(reading), 'agent')) return [];
  return [
    {
      code: 'ignored-field',
      at: nodeAt(reading, 'agents'),
      field: 'agents',
      message: `${CLI} ignores "agents", so there this agent can start any other, even one that has every tool.`,
      hint: 'If that matters, list its "tools" without "agent".',
      loses: 'restriction',
      severity: 'warning',
    },
  ];
};

export const lostRestrictions: readonly Check[] = [toolsWithoutBody, reservedName, ignoredAgents];
