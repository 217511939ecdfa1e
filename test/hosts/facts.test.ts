// The one tester. It gives every row's examples to the checker, and `npm run test:hosts` gives them to the real hosts.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { HOSTS } from '../../src/hosts/hosts.js';
import { checkProject } from '../../src/node/index.js';
import { examplesOf } from './examples.mjs';
import { writeFiles } from './trials.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'facts-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** The files are saved, since some facts are about a mode or a symlink. */
async function findingsIn(files, preset, trial) {
  const folder = mkdtempSync(join(scratch, 'project-'));
  writeFiles(folder, 'trial-000', { ...trial, files });
  return (await checkProject({ cwd: folder, preset })).findings;
}

describe.each(HOSTS.filter(({ facts }) => facts?.length > 0))('$title', ({ name, facts }) => {
  test('no two rows have one ID', () => {
    const ids = facts.map(({ id }) => id);
    expect(ids).toEqual([...new Set(ids)]);
  });

  test.each(facts)('$id', async (fact) => {
    const [good, ...bad] = examplesOf(fact);
    expect(await findingsIn(good.files, name, good.trial)).toEqual([]);
    expect(bad).not.toEqual([]);

    for (const { label, files, trial } of bad) {
      const when = (fact.when ?? fact.among) && vi.spyOn(fact, fact.when ? 'when' : 'among');
      const findings = await findingsIn(files, name, trial);
      const matches = when ? when.mock.results.flatMap(({ value }) => value) : [{}];
      when?.mockRestore();

      // The finding must come from this row, and not from another that has the same code.
      expect(matches, label).not.toEqual([]);
      const [{ code = fact.code, effect = fact.effect, message = when ? fact.message : '' }] = matches;
      expect(findings, label).toContainEqual(
        expect.objectContaining({
          code,
          severity: effect.startsWith('loses-') ? 'error' : 'warning',
          message: expect.stringContaining(message),
          hosts: [name],
        }),
      );
      for (const words of findings.flatMap(({ message, remedy }) => [message, remedy]))
        expect(words).toMatch(/^(?!.*( {2}|undefined))\S.*\.$/);
    }
  });
});
