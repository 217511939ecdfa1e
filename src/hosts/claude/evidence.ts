// What Claude Code's facts rest on. A row keeps the version on which it was seen, even when the tables move on.
import type { Read, Run } from '../fact.js';

export const RUN: Run = { how: 'run', version: '2.1.358' };

export function inDocsOn(page: string): Read {
  return { how: 'read', version: '2.1.240', source: `its docs on ${page}` };
}
