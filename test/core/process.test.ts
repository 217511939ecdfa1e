// What only a process of its own can show. These run the built package, as a host does.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const ENTRY = new URL('../../dist/index.js', import.meta.url);

function runHost(script, { input, env } = {}) {
  const program = `
    import { readFileSync } from 'node:fs';
    import { decodeFrontmatter, FrontmatterDecodeError } from ${JSON.stringify(ENTRY)};
    const content = readFileSync(0, 'utf8');
    const decode = () => decodeFrontmatter({ source: 'a.md', content, profile: 'skill', strict: true });
    ${script}`;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--max-old-space-size=256', '--input-type=module', '--eval', program],
    { input, env: { ...process.env, ...env }, encoding: 'utf8' },
  );
  return { status, stdout, stderr };
}

const PRINT_VERDICT = 'console.log(decode().diagnostics?.[0].code ?? "ok");';

test.each([
  ['nested explicit keys, which abort yaml', `---\n${'? '.repeat(1000)}x\n---\n`, 'limit-exceeded'],
  ['nested lists, which overflow its stack', `---\na:\n${'- '.repeat(3000)}x\nb: 1\n---\n`, 'limit-exceeded'],
  ['nested brackets', `---\na: ${'['.repeat(9000)}${']'.repeat(9000)}\n---\n`, 'limit-exceeded'],
  ['ten million lines with no closer', `---${'\n'.repeat(10_000_000)}`, 'limit-exceeded'],
  ['ten million lines of body', `---\n---${'\n'.repeat(10_000_000)}`, 'ok'],
  ['ten million lines with no header', '\n'.repeat(10_000_000), 'ok'],
])('a 256 MB heap decides, twice, %s', (_, input, verdict) => {
  expect(runHost(PRINT_VERDICT.repeat(2), { input })).toEqual({
    status: 0,
    stdout: `${verdict}\n${verdict}\n`,
    stderr: '',
  });
});

test.each(['LOG_TOKENS', 'LOG_STREAM'])('%s does not make yaml print the header', (variable) => {
  const run = runHost(PRINT_VERDICT, { input: '---\nname: SECRET\n---\n', env: { [variable]: '1' } });
  expect(run).toEqual({ status: 0, stdout: 'ok\n', stderr: '' });
});

test.each([
  ['console.error', 'console.error(error)', 0],
  ['console.error, as a cause', 'console.error(new Error("Cannot load", { cause: error }))', 0],
  ['an uncaught throw', 'throw error', 1],
])('%s prints the diagnostics and no received text', (_, statement, status) => {
  const script = `const error = new FrontmatterDecodeError(decode().diagnostics); ${statement}`;
  const run = runHost(script, { input: '---\ncontext: SECRET\n---\n' });
  expect(run.status).toBe(status);
  expect(run.stderr).toContain('FrontmatterDecodeError: a.md:2:10 [invalid-value] context: expected "fork"');
  expect(run.stdout + run.stderr).not.toContain('SECRET');
});
