import { describe, expect, test } from 'vitest';
import { checkFiles } from '../../src/index.js';
import { cli } from '../support/cli.js';
import { BROKEN, filled, md, tree } from '../support/tree.js';

const WARNED = { '.claude/agents/w.md': md('name: w', 'description: Close #12') };
const REFUSED = { '.claude/agents/e.md': BROKEN };

const check = (files, ...flags) => cli(tree(files), ['check', ...flags]);

test('a warning fails the run only with --strict', () => {
  expect([check(WARNED).status, check(WARNED, '--strict').status]).toEqual([0, 1]);
});

test('--quiet shows errors only, and still counts the warnings', () => {
  const { status, stdout } = check({ ...WARNED, ...REFUSED }, '--quiet');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^.claude\/agents\/e.md:.*1 error, 1 warning \(not shown\)/s);
  expect(stdout).not.toContain('w.md');
  expect(JSON.parse(check(WARNED, '--quiet', '--format', 'json').stdout).findings).toEqual([]);
});

test('--preset takes names with commas, and the JSON is what checkFiles gives', () => {
  const files = { ...filled(BROKEN, '.cursor/agents/a.md', '.gemini/agents/a.md'), ...REFUSED };
  const printed = JSON.parse(check(files, '--preset', 'claude,gemini', '--format', 'json').stdout);
  expect(printed.files).toBe(2);
  expect(printed).toEqual(checkFiles(files, { preset: ['claude', 'gemini'] }));
});

describe('what is not checked', () => {
  const UNREAD = filled('', ...[...'abcd'].map((name) => `.codex/${name}.toml`));

  test('is counted in the summary', () => {
    expect(check({ ...UNREAD, ...WARNED })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /Checked 1 file.*\nNot checked: 4 files .*\(.codex\/a.toml, .* and 1 more\)/,
      ),
    });
  });

  test('is never taken for a clean project', () => {
    expect(check(UNREAD)).toMatchObject({ status: 2, stdout: expect.stringMatching(/^No file was checked/) });
    expect(check(UNREAD, '--ignore-unmatched').status).toBe(0);
  });
});

test("errors in a file that lies in no host's folder come with a word on ignoring it", () => {
  const files = { 'docs/agents/a.md': md('title: Agents'), ...REFUSED };
  expect(check(files, '--preset', 'claude').stdout).toContain(
    "Of the files with errors, 1 lies in no host's folder",
  );
  expect(check(REFUSED, '--preset', 'claude').stdout).not.toContain("no host's folder");
});
