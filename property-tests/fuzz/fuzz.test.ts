import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Implementation } from '../../src/conformance/implementation.js';
import { otherDecoder } from './other-decoder.js';
import { describeFinding } from './report.js';
import type { Trial } from './search.js';

const PLANTED = 'node --import tsx property-tests/fuzz/planted-fault.ts';

function shell(command: string) {
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8' });
  const line = (label: string) => new RegExp(`^${label}: +(.*)`, 'm').exec(stdout)?.[1] ?? '';
  return { status, stderr, line };
}

test('a planted fault is found and shrunk, and the replay line finds it again', () => {
  const found = shell(`npm run fuzz -- --seed 1 --against '${PLANTED}'`);
  expect(found.status).toBe(1);
  expect(JSON.parse(found.line('input')).content).toMatch(/^(---\r?\n---\r?\n)?\s$/);
  expect(found.line('reason')).toMatch(/^body: expected/);

  const replayed = shell(found.line('replay'));
  expect(replayed.status).toBe(1);
  expect(replayed.line('files')).toBe('1');
  expect(replayed.line('input')).toBe(found.line('input'));
});

test('a run that finds nothing ends when its time is up', () => {
  const { status, line } = shell('npm run fuzz -- --seed 1 --seconds 1');
  expect(status).toBe(0);
  expect(Number(line('files'))).toBeGreaterThan(0);
});

test('a command that never answers is wrong usage, not a finding', () => {
  const { status, stderr } = shell('npm run fuzz -- --against false');
  expect(status).toBe(2);
  expect(stderr).toContain('does not answer');
});

/** Judges `trial` against a program that gives every file the same diagnostic. */
async function judgeRefusal(diagnostic: object, level: 1 | 2 | 3, trial: Trial) {
  const reply = JSON.stringify({ id: 'fuzz', ok: false, diagnostics: [diagnostic] });
  const implementation = new Implementation(['sh', '-c', 'read request; echo "$0"', reply], 30_000);
  return otherDecoder(implementation, level)
    .judge(trial)
    .finally(() => implementation.close());
}

test('the level says how much is compared', async () => {
  const trial = { profile: 'agent', content: '---\nname: 1\n---\n' } as const;
  const misplaced = { code: 'invalid-type', field: 'name', line: 2, column: 1 };
  expect(await judgeRefusal(misplaced, 2, trial)).toBeUndefined();
  expect(await judgeRefusal(misplaced, 3, trial)).toContain('column: 7');
});

test('any structural code will do for a mutated header, but not for one injected fault', async () => {
  const trial = { profile: 'agent', content: '---\ntools: *a\n---\n' } as const;
  const expected = { ok: false, diagnostics: [{ code: 'alias-or-merge-forbidden' }] } as const;
  expect(await judgeRefusal({ code: 'yaml-syntax' }, 3, trial)).toBeUndefined();
  expect(await judgeRefusal({ code: 'invalid-type' }, 3, trial)).toContain('invalid-type');
  expect(await judgeRefusal({ code: 'yaml-syntax' }, 2, { ...trial, expected })).toContain('yaml-syntax');
});

test('a finding is printed escaped', () => {
  const hostile = '\x1B[2J\u202E\x9B';
  const lines = describeFinding({ trial: { profile: 'skill', content: hostile }, reason: hostile }, []);
  expect(lines.join('')).toMatch(/^[ -~]*$/);
  expect(JSON.parse(lines[0]?.replace('input:', '') ?? '').content).toBe(hostile);
});
