// What every reader shares. A reader runs in the sandbox, in a project folder, and gives a reading for each name:
// what the host makes of that definition or trial.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const TOOL_SERVER = {
  command: process.execPath,
  args: [join(import.meta.dirname, 'tool-server.mjs')],
};

/**
 * Calls `start` with the folder of the installed packages, and the function that it gives with each name and what
 * is known of it. The readings replace the questions in their file.
 */
export async function readEach(start) {
  const [installed, file] = process.argv.slice(2);
  const read = await start(installed);
  const readings = {};
  for (const [name, trial] of Object.entries(JSON.parse(readFileSync(file, 'utf8'))))
    readings[name] = await read(name, trial);
  writeFileSync(file, JSON.stringify(readings));
  process.exit();
}

/** Gives what a program prints, even if it fails. It does not block, so a mock in this process can answer it. */
export async function outputOf(program, args, options) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'], ...options });
  const [output] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return output;
}
