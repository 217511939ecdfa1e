import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** The host could not be installed or started, so nothing is known about the claims. */
export class NotRun extends Error {}

const CACHE = process.env.HOSTS_INSTALL_DIR || join(homedir(), '.cache/frontmatter-decoder-hosts');

/** Gives the `node_modules` that holds a package of hosts.mjs, and installs it if need be. */
export function installed(from) {
  return install(resolve(CACHE, from.folder ?? from.preset), from);
}

/** No install script runs. `omit` names the kinds of dependency that we do not need. */
function install(folder, { package: name, version, omit = [] }) {
  const modules = join(folder, 'node_modules');
  const manifest = join(modules, name, 'package.json');
  if (existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version) return modules;
  const flags = [
    '--ignore-scripts',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    '--save-exact',
    '--loglevel=error',
    ...omit.map((kind) => `--omit=${kind}`),
  ];
  run('npm', ['install', '--prefix', folder, ...flags, `${name}@${version}`]);
  return modules;
}

/**
 * Runs a program of `readers/` with an empty home, a bare environment and a network that holds only its own
 * loopback. The private process namespace ends whatever the host leaves running.
 */
export function readOffline({ reader, installed, project, questions }) {
  const home = mkdtempSync(join(dirname(project), 'home-'));
  const file = join(home, 'readings.json');
  writeFileSync(file, JSON.stringify(questions));
  const namespaces = ['--map-root-user', '--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
  const program = [process.execPath, join(import.meta.dirname, 'readers', `${reader}.mjs`), installed, file];
  run('unshare', [...namespaces, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...program], {
    cwd: project,
    env: { HOME: home, TMPDIR: home, PATH: `${dirname(process.execPath)}:/usr/sbin:/usr/bin:/sbin:/bin` },
  });
  return JSON.parse(readFileSync(file, 'utf8'));
}

function run(program, args, options) {
  const { status, error, stderr } = spawnSync(program, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: 10 * 60_000,
    killSignal: 'SIGKILL',
    ...options,
  });
  if (status !== 0) throw new NotRun(`${program} failed: ${error?.message ?? stderr.trim().slice(-2000)}`);
}
