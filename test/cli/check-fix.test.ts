import { chmodSync, linkSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { filled, link, md, tree } from '../support/tree.js';

const BEFORE = '\uFEFF---\r\ndescription: Use when: asked\r\n---\r\nBody\n';
const AFTER = '\uFEFF---\r\ndescription: "Use when: asked"\r\n---\r\nBody\n';

const read = (base, path) => readFileSync(join(base, path), 'utf8');
const fix = (cwd, args = [], options = {}) =>
  cli(cwd, ['check', '--profile', 'agent', '--fix', ...args], options);

/** Options under which `code` runs once the new content is written, and before it takes the file's place. */
function midWrite(code) {
  const hook = `
    import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    fs.fsyncSync = () => { ${code} };
    syncBuiltinESMExports();`;
  return { env: { NODE_OPTIONS: `--import=data:text/javascript;base64,${btoa(hook)}` } };
}

test('it fixes in place, keeps the mode, and leaves nothing behind', () => {
  const base = tree({ 'a.md': BEFORE, 'b.md': md('name: fine') });
  chmodSync(join(base, 'a.md'), 0o751);
  const untouched = statSync(join(base, 'b.md')).ino;

  expect(fix(base)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Fixed 1 problem in 1 file.'),
  });
  expect(read(base, 'a.md')).toBe(AFTER);
  expect(statSync(join(base, 'a.md')).mode & 0o777).toBe(0o751);
  expect(statSync(join(base, 'b.md')).ino).toBe(untouched);
  expect(readdirSync(base)).toEqual(['a.md', 'b.md']);
});

test('what remains is reported, and fails the run', () => {
  const base = tree({ 'a.md': md('description: a: b', 'maxTurns: 0'), 'b.md': md('tools: *') });
  const { status, stdout } = fix(base);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^a.md:3:11 error \[invalid-value\].*^b.md:2:8 error/ms);
  expect(read(base, 'b.md')).toBe(md('tools: *'));
});

test('--dry-run prints a diff, writes nothing, and keeps JSON parsable', () => {
  const base = tree({ 'a.md': BEFORE });
  const { status, stdout } = fix(base, ['--dry-run']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^--- a\/a.md\n\+\+\+ b\/a.md\n@@/);
  expect(stdout).toContain('\n-description: Use when: asked\n+description: "Use when: asked"\n');
  expect(JSON.parse(fix(base, ['--dry-run', '--format', 'json']).stdout).files).toBe(1);
  expect(read(base, 'a.md')).toBe(BEFORE);
});

test('it never writes through a link', () => {
  const base = tree({
    'given/a.md': link('../other/a.md'),
    'given/sub': link('../other'),
    'other/a.md': BEFORE,
  });
  expect(fix(base, ['given']).status).toBe(1);
  expect(fix(base, ['given/a.md']).status).toBe(1);
  expect(read(base, 'other/a.md')).toBe(BEFORE);
});

test('what it would leave alone is neither counted nor shown beforehand', () => {
  const base = tree({
    ...filled(BEFORE, 'free.md', 'locked.md', 'shared.md', 'real/sub/a.md'),
    linked: link('real'),
  });
  chmodSync(join(base, 'locked.md'), 0o444);
  linkSync(join(base, 'shared.md'), join(base, 'twin.txt'));
  const paths = ['*.md', 'linked/sub/a.md'];

  expect(cli(base, ['check', '--profile', 'agent', ...paths]).stdout).toContain(
    'can fix 1 problem in 1 file.',
  );
  const dry = fix(base, ['--dry-run', ...paths]);
  expect(dry.stdout.match(/^--- a.*|would fix.*?\./gm)).toEqual([
    '--- a/free.md',
    'would fix 1 problem in 1 file.',
  ]);
  expect(dry.stderr.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/linked\/sub\/a.md is not fixed.*through a symlink/),
    expect.stringMatching(/locked.md is not fixed.*read-only/),
    expect.stringMatching(/shared.md is not fixed.*other hard links/),
  ]);
  expect(fix(base, paths)).toMatchObject({
    stderr: dry.stderr,
    stdout: expect.stringContaining('Fixed 1 problem in 1 file.'),
  });
  for (const path of ['locked.md', 'shared.md', 'real/sub/a.md']) expect(read(base, path)).toBe(BEFORE);
});

test('a file that changes under it is left alone', () => {
  const base = tree({ 'a.md': BEFORE });
  const { status, stderr } = fix(base, [], midWrite("fs.appendFileSync('a.md', 'More')"));
  expect(status).toBe(1);
  expect(stderr).toContain('a.md is not fixed. It changed');
  expect(read(base, 'a.md')).toBe(`${BEFORE}More`);
  expect(readdirSync(base)).toEqual(['a.md']);
});

test('a write that fails leaves the file whole, and the run goes on', () => {
  const base = tree({ 'a.md': BEFORE, 'b.md': BEFORE });
  const { stderr } = fix(base, [], midWrite("throw Object.assign(new Error(), { code: 'ENOSPC' })"));
  expect(stderr.match(/cannot be written \(ENOSPC\)/g)).toHaveLength(2);
  expect(readdirSync(base).map((name) => read(base, name))).toEqual([BEFORE, BEFORE]);
});

test('a killed run leaves the file whole, and the next one fixes it', () => {
  const base = tree({ 'a.md': BEFORE });
  expect(fix(base, [], midWrite("process.kill(process.pid, 'SIGKILL')")).signal).toBe('SIGKILL');
  expect(read(base, 'a.md')).toBe(BEFORE);
  expect(fix(base).stdout).toContain('Checked 1 file: no problems.');
  expect(read(base, 'a.md')).toBe(AFTER);
});
