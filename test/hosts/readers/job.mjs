// What every reader shares. A reader runs in the sandbox, in a project folder, and gives a reading for each name:
// what the host makes of that definition, or null if it does not load it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const TOOL_SERVER = {
  command: process.execPath,
  args: [join(import.meta.dirname, 'tool-server.mjs')],
};

/** Calls `start` with the folder of the installed packages, and the function that it gives with each name. */
export async function readEach(start) {
  const [installed, answer, ...names] = process.argv.slice(2);
  const read = await start(installed);
  const readings = {};
  for (const name of names) readings[name] = await read(name);
  writeFileSync(answer, JSON.stringify(readings));
  process.exit();
}
