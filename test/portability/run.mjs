// Runs the conformance cases, and the manual's example of an upload, against the packed package on each runtime.
// Usage: npm run test:portability -- [executable…]. Runtimes that are not given are looked for on PATH.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { install, pack } from '../support/install.mjs';

const PACKAGE = 'node_modules/frontmatter-decoder';
const CLI = `${PACKAGE}/dist/cli/main.cjs`;

const [, EXAMPLE, EXAMPLE_OUTPUT] = /## Checking an upload.*?```js\n(.*?)```.*?```text\n(.*?)```/s.exec(
  readFileSync('docs/embedding.md', 'utf8'),
);

const node = (major) => ({
  name: `Node ${major}`,
  program: 'node',
  major,
  entries: (path) => ({
    'root entry': [path, 'stdio.mjs'],
    'command line': [path, CLI, 'conformance', 'serve'],
  }),
});

const RUNTIMES = [
  node('20'),
  node('22'),
  node('24'),
  { name: 'Bun', program: 'bun', entries: (path) => ({ 'root entry': [path, 'stdio.mjs'] }) },
  {
    name: 'Deno',
    program: 'deno',
    entries: (path) => ({ 'root entry, no permissions': [path, 'run', '--no-prompt', 'stdio.mjs'] }),
  },
  {
    name: 'Chromium',
    program: 'chromium',
    isBrowser: true,
    entries: (path) => ({ 'root entry': [process.execPath, 'browser.mjs', path] }),
  },
];

const given = process.argv.slice(2).map((path) => identify(resolve(path)));
const unusable = given.find((found) => !RUNTIMES.some((runtime) => provides(found, runtime)));
if (unusable) {
  console.error(`${unusable.path} does not run as one of: ${RUNTIMES.map(({ name }) => name).join(', ')}`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'portability-'));
try {
  install(folder, pack(folder), '--ignore-scripts');
  cpSync(join(import.meta.dirname, 'consumer'), folder, { recursive: true });
  writeFileSync(join(folder, 'upload.mjs'), EXAMPLE);
  for (const runtime of RUNTIMES) {
    const found = [...given, identify(runtime.program)].find((candidate) => provides(candidate, runtime));
    if (found) check(runtime, found);
    else console.log(`not run  ${runtime.name}: not found. Give its path as an argument.`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

function identify(path) {
  const { stdout } = spawnSync(path, ['--version'], { encoding: 'utf8' });
  return { path, version: stdout?.match(/\d+(\.\d+)+/)?.[0] };
}

function provides({ path, version }, { program, major }) {
  return basename(path).startsWith(program) && version?.startsWith(major ? `${major}.` : '');
}

function check({ program, isBrowser, entries }, { path, version }) {
  for (const [entry, command] of Object.entries(entries(path))) {
    const label = `${program} ${version}, ${entry}`;
    const runner = [process.execPath, CLI, 'conformance', 'run', '--timeout', '30000', '--'];
    const { status, stdout, stderr } = run([...runner, ...command]);
    report(status === 0, `${label}: ${(stdout + stderr).trimEnd()}`);
    if (!isBrowser) report(ignoresLogTokens(command), `${label}: LOG_TOKENS=1 changes no output.`);
  }
  const [command] = Object.values(entries(path));
  const { stdout } = run([...command.filter((word) => word !== 'stdio.mjs'), 'upload.mjs']);
  report(
    stdout === EXAMPLE_OUTPUT,
    `${program} ${version}: the example of an upload prints what the manual says.`,
  );
}

/** Unpatched, yaml prints every token of the header when this variable is set. */
function ignoresLogTokens(command) {
  const cases = JSON.parse(readFileSync(join(folder, PACKAGE, 'test/conformance/skill.json'), 'utf8'));
  const input = cases.map((request) => `${JSON.stringify(request)}\n`).join('');
  const plain = run(command, input, { LOG_TOKENS: undefined });
  const logged = run(command, input, { LOG_TOKENS: '1' });
  const answeredAll = plain.stdout.trimEnd().split('\n').length === cases.length;
  return answeredAll && plain.stdout === logged.stdout && plain.stderr === logged.stderr;
}

function run([program, ...args], input, variables) {
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', ...variables };
  return spawnSync(program, args, { cwd: folder, encoding: 'utf8', input, env });
}

function report(passed, text) {
  console.log(`${passed ? 'passed ' : 'FAILED '}  ${text}`);
  if (!passed) process.exitCode = 1;
}
