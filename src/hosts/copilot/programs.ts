// One preset stands for two programs, which read the same files in different ways.
import { hasBody, type Reading } from '../reader.js';

export const CLI = 'Copilot CLI';
export const VS_CODE = 'VS Code';

/** Copilot CLI reads no chat modes. */
export function isReadByCli({ role }: Reading): boolean {
  return !role.path?.endsWith('.chatmode.md');
}

/** When Copilot CLI calls an agent with no body as a subagent, that has every tool, whatever its list says. */
export function losesTools(reading: Reading): boolean {
  const { tools } = reading.values;
  return Array.isArray(tools) && !tools.includes('*') && isReadByCli(reading) && !hasBody(reading);
}
