import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { cli, MAIN, report } from '../support/cli.js';
import { BROKEN, filled, md, tree } from '../support/tree.js';

const FORMATS = ['text', 'json', 'sarif', 'github'];
const FILES = { 'a.md': md('description: SECRET: text'), 'b.md': md('name: SECRET #1'), 'c.md': md() };

const check = (files, ...flags) => cli(tree(files), ['check', '--profile', 'agent', ...flags]);

describe('formats', () => {
  test('text gives the place, the cause, the remedy and what --fix can do', () => {
    const { status, stdout } = check(FILES);
    expect(status).toBe(1);
    expect(stdout.split('\n')).toEqual([
      expect.stringMatching(/^a.md:2:14 error \[yaml-syntax\] This is not valid YAML/),
      expect.stringMatching(/^ {2}A colon and a space .* in quotes.$/),
      expect.stringMatching(/^b.md:2:7 warning \[comment-in-value\] .*"name"/),
      expect.stringMatching(/^ {2}.*quotes/),
      '',
      'Checked 3 files: 1 error, 1 warning.',
      '--fix can fix 1 problem in 1 file. Run with --fix --dry-run to see how.',
      '',
    ]);
    expect(check({ 'c.md': md() })).toMatchObject({ status: 0, stdout: 'Checked 1 file: no problems.\n' });
  });

  test('JSON gives the count and the findings', () => {
    expect(JSON.parse(check({ 'x/a.md': md('maxTurns: 0') }, '--format', 'json').stdout)).toStrictEqual({
      files: 1,
      notChecked: [],
      findings: [
        {
          severity: 'error',
          code: 'invalid-value',
          source: 'x/a.md',
          ...{ line: 2, column: 11, endLine: 2, endColumn: 12 },
          field: 'maxTurns',
          expected: 'a whole number from 1 to 2^53 - 1',
          message: expect.stringContaining('"maxTurns"'),
          remedy: expect.any(String),
          hosts: ['robota'],
        },
      ],
    });
  });

  test('SARIF gives rules, levels, URIs and regions', () => {
    const { version, runs } = JSON.parse(check({ 'a b/é.md': FILES['b.md'] }, '--format', 'sarif').stdout);
    expect(version).toBe('2.1.0');
    expect(runs[0].tool.driver.rules).toMatchObject([{ id: 'comment-in-value' }]);
    expect(runs[0].results).toMatchObject([{ ruleId: 'comment-in-value', level: 'warning' }]);
    expect(runs[0].results[0].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'a%20b/%C3%A9.md' },
      region: { startLine: 2, startColumn: 7, endLine: 2, endColumn: 13 },
    });
  });

  test('GitHub gets one annotation a finding', () => {
    expect(check(FILES, '--format', 'github').stdout.split('\n')).toEqual([
      expect.stringMatching(
        /^::error file=a.md,line=2,.*title=yaml-syntax::This is not valid YAML.*%0A.*in quotes/,
      ),
      expect.stringMatching(
        /^::warning file=b.md,line=2,endLine=2,col=7,endColumn=13,title=comment-in-value::/,
      ),
      '',
    ]);
  });
});

describe.each(FORMATS)('in %s', (format) => {
  test("a file's text appears only with --excerpt", () => {
    const { stdout, stderr } = check(FILES, '--format', format);
    expect(stdout + stderr).not.toContain('SECRET');
    expect(check(FILES, '--format', format, '--excerpt').stdout).toContain('2 | name: SECRET #1');
  });

  test('names and excerpts stay text', () => {
    const names = ['a\n::error::x', 'b\x1B[2J', '::warning::c', 'd%0A,line=9::e', '##[error]f', 'g\u202E\r'];
    const files = filled(md('name: \x1B[2J ##[error]'), ...names.map((name) => `${name}.md`));
    const { status, stdout, stderr } = check(files, '--format', format, '--excerpt');
    expect(status).toBe(1);
    expect(stdout + stderr).toMatch(/^[\n -~]*$/);
    // The runner looks for the older form of a command only in a line that is not one already.
    expect((stdout + stderr).replace(/^::error .*/gm, '')).not.toContain('##[');
    const commands = stdout.split('\n').filter((line) => line.trimStart().startsWith('::'));
    expect(commands).toHaveLength(format === 'github' ? names.length : 0);
    for (const command of commands) expect(command).toMatch(/^::error file=[^,:]*,line=2,/);
  });
});

test('JSON gives an odd name back exactly', () => {
  const name = '::a\n\x1B%0A##[b].md';
  expect(report(tree({ [name]: BROKEN }), ['check', '--profile', 'agent']).findings[0].source).toBe(name);
});

describe('pipes and terminals', () => {
  const MANY = filled(
    md(`tools: [${'1, '.repeat(100)}]`),
    ...Array.from({ length: 30 }, (_, n) => `${n}.md`),
  );
  const shell = (files, line) =>
    spawnSync(
      'bash',
      ['-o', 'pipefail', '-c', `"$0" "$1" check --profile agent ${line}`, process.execPath, MAIN],
      {
        cwd: tree(files),
        encoding: 'utf8',
        maxBuffer: 2 ** 24,
      },
    );

  test('a closed pipe ends quietly, with the exit code of the findings', () => {
    expect(shell(MANY, '| head -c 4')).toMatchObject({ status: 1, stdout: '0.md', stderr: '' });
  });

  test('a slow reader gets all of a large report', () => {
    expect(JSON.parse(shell(MANY, '--format json | (sleep 1; cat)').stdout).findings).toHaveLength(3000);
  });

  test.each([
    ['a pipe', false, {}, false],
    ['a terminal', true, {}, true],
    ['a terminal with NO_COLOR', true, { NO_COLOR: '1' }, false],
  ])('colour on %s', (_, isTTY, variables, coloured) => {
    const terminal = `--import=data:text/javascript,process.stdout.isTTY=${isTTY}`;
    const env = { CI: 'true', TERM: 'xterm', NODE_OPTIONS: terminal, ...variables };
    const { stdout } = cli(tree(FILES), ['check', '--profile', 'agent'], { env });
    expect(stdout).toContain('Checked 3 files');
    expect(stdout.includes('\x1B[31merror')).toBe(coloured);
  });
});
