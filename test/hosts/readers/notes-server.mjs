import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOOL_SERVER } from './job.mjs';

/** Gives a `PATH` on which the command `notes-server` starts tool-server.mjs, so that an example needs no path of ours. */
export function pathWithNotesServer() {
  const folder = join(process.env.HOME, 'bin');
  const words = [TOOL_SERVER.command, ...TOOL_SERVER.args].map((word) => `'${word}'`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'notes-server'), `#!/bin/sh\nexec ${words.join(' ')}\n`, { mode: 0o755 });
  return `${folder}:${process.env.PATH}`;
}
