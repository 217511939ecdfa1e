import { spawnSync } from 'node:child_process';
import { join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadAgents, loadSkills } from '../../src/node/index.js';

const quiet = { onRefusal() {} };

/** Each root is a folder under `base`. One whose name ends in `commands` has that layout. */
export function skills(base, folders, options = {}) {
  const roots = folders.map((folder) => ({
    path: join(base, folder),
    layout: folder.endsWith('commands') ? 'commands' : 'skills',
  }));
  return loadSkills({ roots, ...quiet, ...options });
}

export function agents(base, folders, options = {}) {
  return loadAgents({ roots: folders.map((folder) => ({ path: join(base, folder) })), ...quiet, ...options });
}

/** A catalog in a line an entry, with paths relative to `base` and empty lists left out. */
export function outline(base, { definitions, refused, shadowed, refusedRoots }) {
  const at = (path) => relative(base, path);
  const cause = ({ diagnostics }) => diagnostics[0].code;
  const lists = {
    definitions: definitions.map(({ name, path }) => `${name} ${at(path)}`),
    refused: refused.map(({ name, path, error }) => `${name} ${at(path)} ${cause(error)}`),
    shadowed: shadowed.map(({ name, path, by }) => `${name} ${at(path)} by ${at(by)}`),
    refusedRoots: refusedRoots.map(({ path, error }) => `${at(path)} ${cause(error)}`),
  };
  return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
}

/** Runs `code` in a fresh process in `base`, with the built loaders in scope. */
export function host(base, code, shellPrefix = '') {
  const script = `import { loadAgents, loadBundle } from '${pathToFileURL(resolve('dist/node.js'))}'; ${code}`;
  const args = [
    '-c',
    `${shellPrefix} exec "$@"`,
    'sh',
    process.execPath,
    '--input-type=module',
    '-e',
    script,
  ];
  return spawnSync('sh', args, { cwd: base, encoding: 'utf8' });
}
