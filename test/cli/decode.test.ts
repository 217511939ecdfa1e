import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { md, tree } from '../support/tree.js';

const decode = (content, ...flags) =>
  cli(tree({ 'a.md': content }), ['decode', '--profile', 'agent', ...flags]);

describe('decode', () => {
  test('prints the result as JSON, from a file or from standard input', () => {
    const content = '\uFEFF---\r\ntools: Read Grep\r\n---\r\nText \x1B[2J\u202E\r\n';
    const body = 'Text \x1B[2J\u202E\r\n';
    const piped = cli('.', ['decode', '--profile', 'agent', '-'], { input: content });
    for (const { status, stdout, stderr } of [decode(content, 'a.md'), piped]) {
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
      expect(JSON.parse(stdout)).toEqual({
        ok: true,
        metadata: { tools: ['Read', 'Grep'] },
        body,
        hasFrontmatter: true,
      });
      expect(stdout).toMatch(/^[\n -~]*$/);
    }
  });

  test('a refusal exits with 1 and has no metadata', () => {
    const { status, stdout } = decode(md('name: a', 'maxTurns: 0'), 'a.md');
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      ok: false,
      diagnostics: [expect.objectContaining({ source: 'a.md', line: 3, column: 11, field: 'maxTurns' })],
    });
  });

  test.each([
    ['malformed-delimiter', '--- \ntools: Read\n---\n'],
    ['misspelled-field', md('allowed-tools: Read')],
  ])('%s is a warning on standard error, and --strict refuses it', (code, content) => {
    expect(decode(content, 'a.md')).toMatchObject({ status: 0, stderr: expect.stringContaining(code) });
    expect(decode(content, '--strict', 'a.md')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(code),
    });
  });

  test('a large body comes through a pipe whole, and input past the limit is refused', () => {
    const run = (length) => cli('.', ['decode', '--profile', 'skill', '-'], { input: 'x'.repeat(length) });
    expect(JSON.parse(run(5_000_000).stdout).body).toHaveLength(5_000_000);
    expect(JSON.parse(run(32 * 2 ** 20 + 1).stdout).diagnostics[0].expected).toContain('32 MiB');
  });
});
