// One preset stands for two programs, which read the same files in different ways.
import type { Reading } from '../reader.js';

export const CLI = 'Copilot CLI';
export const VS_CODE = 'VS Code';

/** Copilot CLI reads no chat modes. */
export function isReadByCli({ role }: Reading): boolean {
  return !role.path?.endsWith('.chatmode.md');
}
