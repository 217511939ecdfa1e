import { expect, test } from 'vitest';
import { RULES } from '../../src/rules/registry.js';
import { cli } from '../support/cli.js';

test('with no code, it lists each rule with its level and summary', () => {
  const rows = cli('.', ['explain']).stdout.split('\n\n')[0].split('\n');
  expect(rows.map((row) => row.split(/ {2,}/))).toEqual(
    Object.entries(RULES).map(([code, { level, summary }]) => [code, level, summary]),
  );
});

test("it prints an error's help, and offers no way to turn it off", () => {
  const { status, stdout } = cli('.', ['explain', '[denies-nothing]']);
  expect(status).toBe(0);
  expect(stdout).toContain(RULES['denies-nothing'].help);
  expect(stdout).toContain('Level: error. It cannot be changed.');
});

test('an unknown code exits 2, and stays text', () => {
  expect(cli('.', ['explain', 'a\x1B[2J'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining("There is no rule 'a\\u001b[2J'."),
  });
});
