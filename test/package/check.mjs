// Installs the package in an empty project and uses it there as its users do.
// It installs the given tarball, else that of the work tree or, with --git, the last commit by a git URL.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { install, name, pack, repository, version } from '../support/install.mjs';
import { hoverAtEnd } from './hover.mjs';

const { values: options, positionals } = parseArgs({
  options: { git: { type: 'boolean' } },
  allowPositionals: true,
});

const project = mkdtempSync(join(tmpdir(), `${name}-`));

const tool = (command) => join(repository, 'node_modules/.bin', command);

function run(command, args, { status = 0, cwd = project } = {}) {
  const result = spawnSync(command, args, { cwd, encoding: 'utf8' });
  const output = result.error?.message ?? result.stdout + result.stderr;
  assert.equal(result.status, status, `${command} ${args.join(' ')} exited with ${result.status}\n${output}`);
  return result.stdout;
}

function step(title, action) {
  const result = action();
  console.log(`ok  ${title}`);
  return result;
}

function useCommand() {
  const command = join(project, 'node_modules/.bin', name);
  assert.equal(run(command, ['--version']).trim(), version);

  const shipped = run(process.execPath, ['--print', `JSON.stringify(require('${name}/config.schema.json'))`]);
  assert.deepEqual(JSON.parse(shipped), JSON.parse(run(command, ['schema', 'config'])));

  const decoded = run(command, ['decode', '--profile', 'skill', 'skills/review/SKILL.md']);
  assert.deepEqual(JSON.parse(decoded), {
    ok: true,
    metadata: { name: 'review', 'allowed-tools': ['Read', 'Bash(git diff *)'] },
    body: 'Review the change.\n',
    hasFrontmatter: true,
  });

  writeFileSync(join(project, 'typo.md'), '---\ndisable-model-invocation: treu\n---\n');
  const refused = run(command, ['decode', '--profile', 'skill', 'typo.md'], { status: 1 });
  assert.equal(JSON.parse(refused).diagnostics[0].code, 'invalid-type');
}

/** The recipes and the page are files of their own in the package. */
function useSetup() {
  const command = join(project, 'node_modules/.bin', name);
  mkdirSync(join(project, 'fresh/.git'), { recursive: true });
  const inFresh = { cwd: join(project, 'fresh') };
  run(command, ['init', '--protected', '--tool', `a/b@${'0a'.repeat(20)}`], inFresh);
  run(command, ['doctor'], inFresh);

  run(command, ['playground']);
  const page = readFileSync(join(project, 'playground.html'));
  assert.ok(page.length < 2_000_000 && page.includes("default-src 'none'"));
}

/** With no fast-check installed. */
function useOracle() {
  const command = join(project, 'node_modules/.bin', name);
  const reference = ['--format', 'json', '--', command, 'conformance', 'serve'];
  assert.equal(existsSync(join(project, 'node_modules/fast-check')), false);
  assert.equal(
    JSON.parse(run(command, ['conformance', 'run', '--suite', 'structure', ...reference])).score,
    1,
  );
  assert.ok(
    JSON.parse(run(command, ['conformance', 'fuzz', '--seconds', '1', '--seed', '1', ...reference])).files >
      0,
  );
}

function useArbitraries() {
  symlinkSync(join(repository, 'node_modules/fast-check'), join(project, 'node_modules/fast-check'));
  run(process.execPath, ['property.mjs']);
  run(tool('tsc'), ['-p', 'tsconfig.property.json']);
}

function compileTypes() {
  run(tool('tsc'), []);
  const loaded = run(tool('tsc'), ['--listFilesOnly']);
  assert.match(loaded, new RegExp(`node_modules/${name}/.*\\.d\\.ts`));
  assert.equal(loaded.match(/node_modules\/(yaml|parsimmon|@types)\/.*/)?.[0], undefined);

  for (const library of ['zod', 'valibot']) {
    symlinkSync(join(repository, 'node_modules', library), join(project, 'node_modules', library));
  }
  run(tool('tsc'), ['--project', 'tsconfig.schemas.json']);
}

function hoverOverField() {
  const { description } = JSON.parse(
    run(join(project, 'node_modules/.bin', name), ['schema', 'claude-agent']),
  ).properties.tools;
  assert.ok(description);
  for (const profile of [
    "'claude-agent'",
    "defineProfile({ name: 'own', extends: 'claude-agent', rest: D.json })",
  ]) {
    const code = `import { D, decodeFrontmatter, defineProfile } from '${name}';
      const result = decodeFrontmatter({ source: '', content: '', profile: ${profile} });
      if (result.ok) result.metadata.tools`;
    assert.equal(hoverAtEnd(project, code), description);
  }
}

function listDependencies() {
  const installed = readdirSync(join(project, 'node_modules')).filter((entry) => !entry.startsWith('.'));
  assert.deepEqual(installed, [name, 'parsimmon', 'yaml']);
}

try {
  const specifier = options.git
    ? `git+${pathToFileURL(repository)}`
    : (positionals[0] ?? step('npm pack', () => pack(project)));
  step('npm install', () => install(project, specifier, ...(options.git ? ['--allow-git=root'] : [])));
  step('dependencies', listDependencies);
  cpSync(new URL('consumer', import.meta.url), project, { recursive: true });
  step('import', () => run(process.execPath, ['import.mjs']));
  step('require', () => run(process.execPath, ['require.cjs']));
  step('command', useCommand);
  step('init, doctor and playground', useSetup);
  step('types', compileTypes);
  step('hover', hoverOverField);
  step('conformance', useOracle);
  step('arbitraries', useArbitraries);
  if (!options.git) {
    step('publint', () => run(tool('publint'), ['run', specifier, '--strict']));
    step('attw', () => run(tool('attw'), [specifier, '--profile', 'esm-only']));
  }
} finally {
  rmSync(project, { recursive: true, force: true });
}
