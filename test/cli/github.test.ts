import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { annotations } from '../../src/cli/report/github.js';
import { sarifLog } from '../../src/cli/report/sarif.js';
import { CODES, RULES } from '../../src/rules/registry.js';
import { cli } from '../support/cli.js';
import { BROKEN, link, tree } from '../support/tree.js';

const finding = (code, more) => ({
  code,
  severity: RULES[code].level === 'error' ? 'error' : 'warning',
  source: 'a.md',
  line: 2,
  message: 'Wrong.',
  remedy: 'Fix it.',
  ...more,
});
const many = (count, code) => Array.from({ length: count }, (_, n) => finding(code, { source: `${n}.md` }));

test("paths go from the repository's root, and through no link", () => {
  const root = tree({
    '.git': 'gitdir: elsewhere',
    'app/shared/a.md': BROKEN,
    'app/.claude/agents': link('../shared'),
    'app/.claude/commands/gone.md': link('nowhere.md'),
  });
  const print = (format) => cli(join(root, 'app'), ['check', '--format', format]).stdout;
  const paths = ['app/.claude/commands/gone.md', 'app/shared/a.md'];
  expect(
    print('sarif')
      .match(/(?<="uri": ")[^"]+/g)
      .sort(),
  ).toEqual(paths);
  expect(
    print('github')
      .match(/(?<=file=)[^,]+/g)
      .sort(),
  ).toEqual(paths);
});

describe('SARIF', () => {
  const fingerprints = (...findings) =>
    sarifLog(findings, {}).runs[0].results.map(
      (result) => result.partialFingerprints['frontmatterDecoder/v1'],
    );

  test('describes every rule within the 1,024 characters that code scanning takes', () => {
    const findings = CODES.map((code) => finding(code));
    const { rules } = sarifLog(findings, {}).runs[0].tool.driver;
    expect(rules.map(({ id }) => id)).toEqual(CODES);
    for (const { shortDescription, fullDescription, help } of rules) {
      for (const { text } of [shortDescription, fullDescription, help]) expect(text).toMatch(/^.{10,1024}$/s);
    }
  });

  test('a fingerprint survives a moved line, new wording and another finding above', () => {
    const [before] = fingerprints(finding('unknown-tool'));
    const [, after] = fingerprints(
      finding('lossy-number'),
      finding('unknown-tool', { line: 9, message: 'Worse.' }),
    );
    expect(after).toBe(before);
  });

  test("past GitHub's limit, the errors are kept and the log says how many are left out", () => {
    const findings = [
      ...Array(25_001).fill(finding('unknown-tool', { severity: 'warning' })),
      finding('yaml-syntax'),
    ];
    const [{ results, invocations }] = sarifLog(findings, {}).runs;
    expect([results.length, results[0].level]).toEqual([25_000, 'error']);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('omits 2 ');
  });

  test('no two findings share one', () => {
    const findings = [{}, {}, { source: 'b.md' }, { field: 'tools' }].map((more) =>
      finding('unknown-tool', more),
    );
    expect(new Set(fingerprints(...findings)).size).toBe(4);
  });
});

describe('annotations', () => {
  test('put the worst first, and say how many GitHub leaves to the log', () => {
    const lines = annotations([
      ...many(10, 'unknown-model'),
      finding('misspelled-field'),
      ...many(12, 'invalid-type'),
    ]);
    expect(lines.map((line) => /title=([\w-]+)/.exec(line)?.[1])).toEqual([
      ...Array(12).fill('invalid-type'),
      'misspelled-field',
      ...Array(10).fill('unknown-model'),
      undefined,
    ]);
    expect(lines[9]).toMatch(/::Wrong.%0AFix it.$/);
    expect(lines[10]).toMatch(/::10.md:2 \[invalid-type\] Wrong.%0AFix it.$/);
    expect(lines.at(-1)).toMatch(/^::notice::.* 2 more errors and 1 more warning\.$/);
  });

  test('have no notice when all are shown', () => {
    expect(annotations([...many(10, 'unknown-model'), ...many(10, 'invalid-type')])).toHaveLength(20);
  });

  test('name no file for a finding about the whole change', () => {
    expect(annotations([finding('not-judged', { source: '.' })])).toEqual([
      '::warning title=not-judged::Wrong.%0AFix it.',
    ]);
  });
});
