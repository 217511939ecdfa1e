import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const repository = join(import.meta.dirname, '../..');
export const { name, version } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'));

const npm = (cwd, ...args) => execFileSync('npm', [...args, '--loglevel=error'], { cwd, encoding: 'utf8' });

/** Packs the work tree into `folder`, and gives the tarball's path. */
export function pack(folder) {
  npm(repository, 'pack', '--pack-destination', folder);
  return join(folder, `${name}-${version}.tgz`);
}

/** Makes `folder` a project whose one dependency is `specifier`. */
export function install(folder, specifier, ...flags) {
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  npm(folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', ...flags, specifier);
}
