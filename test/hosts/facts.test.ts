// The one tester. It gives the examples of every fact and rule to the checker. `npm run test:hosts` gives them to the real hosts.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { HOSTS } from '../../src/hosts/hosts.js';
import { checkProject } from '../../src/node/index.js';
import { RULES } from '../../src/rules/registry.js';
import { examplesOf } from './examples.mjs';
import { writeFiles } from './trials.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'facts-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** The files are saved, since some facts are about a mode or a symlink. */
async function findingsIn({ files, trial }, options) {
  const cwd = mkdtempSync(join(scratch, 'project-'));
  writeFiles(cwd, 'trial-000', { ...trial, files });
  return (await checkProject({ cwd, ...options })).findings;
}

/** `row` is a fact or a rule. `words` are those that its matches have unless they bring their own. */
async function testRow(row, words, options) {
  const [good, ...bad] = examplesOf(row);
  expect(await findingsIn(good, options)).toEqual([]);
  expect(bad).not.toEqual([]);

  for (const example of bad) {
    // The finding must come from this row, and not from another that has the same code.
    const spy = (row.when ?? row.among) && vi.spyOn(row, row.when ? 'when' : 'among');
    const findings = await findingsIn(example, options);
    const matches = spy ? spy.mock.results.flatMap(({ value }) => value) : [{ message: '' }];
    spy?.mockRestore();
    expect(matches, example.label).not.toEqual([]);

    const [{ code = words.code, effect = words.effect, message = words.message }] = matches;
    expect(findings, example.label).toContainEqual(
      expect.objectContaining({
        code,
        severity: effect.startsWith('loses-') ? 'error' : 'warning',
        message: expect.stringContaining(message),
        hosts: [options.preset],
      }),
    );
    for (const sentences of findings.flatMap(({ message, remedy }) => [message, remedy]))
      expect(sentences).toMatch(/^(?!.*( {2}|undefined))\S.*\.$/);
  }
}

describe.each(HOSTS.filter(({ facts }) => facts.length > 0))('$title', ({ name, facts }) => {
  test('no two rows have one ID', () => {
    const ids = facts.map(({ id }) => id);
    expect(ids).toEqual([...new Set(ids)]);
  });

  test.each(facts)('$id', (fact) => testRow(fact, fact, { preset: name }));
});

test.each(Object.entries(RULES).filter(([, rule]) => rule.when ?? rule.among))(
  'the rule %s',
  (code, rule) => {
    const { preset = 'claude' } = rule.examples();
    const config = rule.level === 'off' ? { rules: { [code]: 'warning' } } : undefined;
    return testRow(
      rule,
      { code, effect: rule.level === 'error' ? 'loses-file' : 'harmless' },
      { preset, config },
    );
  },
);
