import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { trials } from '../../property-tests/generators/trials.js';
import { differenceOf, fuzz } from '../../src/conformance/fuzz.js';
import { reference } from '../../src/conformance/reference.js';
import { SUITES } from '../../src/hosts/suites.js';
import { MAIN } from '../support/cli.js';
import { conformance, faulty, REFERENCE } from './cli.js';
import { PLANTED_FAULTS } from './planted-faults.js';

function firstFiles(count, seed = 1) {
  const stream = trials(SUITES.robota, seed);
  return Array.from({ length: count }, () => stream.next().value);
}

/** The files end the search, not the clock. */
const fuzzWith = (files, ask) => fuzz(files, ask, { level: 3, seconds: 3600 });

function report(options, command) {
  const { status, stdout } = conformance([
    'fuzz',
    '--seconds',
    '1',
    '--format',
    'json',
    ...options,
    '--',
    ...command,
  ]);
  return { status, ...JSON.parse(stdout) };
}

test('it goes on past a difference, and shrinks one of each kind, those that fail open first', async () => {
  const decode = ['trims the start of the body', 'takes a header with no closer for the body'].reduce(
    (inner, fault) => PLANTED_FAULTS[fault](inner),
    reference,
  );
  const { files, groups } = await fuzzWith(firstFiles(1000), async (input) => ({
    kind: 'reply',
    reply: decode(input),
  }));
  expect(files).toBe(1000);
  expect(groups).toMatchObject([
    { kind: 'accepts unterminated', content: '---', expected: { ok: false } },
    { kind: 'body: another string', content: expect.stringMatching(/^(---\n---\n)?\s$/) },
  ]);
  for (const { count } of groups) expect(count).toBeGreaterThan(1);
});

test('a crash, a hang and junk are each a kind, and are shrunk too', async () => {
  const kinds = { '\t': 'crash', '&': 'hang', '@': 'junk' };
  const ask = async (input) => {
    const kind = kinds[/[\t&@]/.exec(input.content)?.[0]];
    return kind ? { kind, reason: kind } : { kind: 'reply', reply: reference(input) };
  };
  const { groups } = await fuzzWith(firstFiles(300), ask);
  expect(Object.fromEntries(groups.map(({ content, kind }) => [content, kind]))).toEqual(kinds);
});

test('a seed fixes the files', () => {
  expect(firstFiles(300, 7)).toEqual(firstFiles(300, 7));
  expect(firstFiles(300, 8)).not.toEqual(firstFiles(300, 7));
  expect(new Set(firstFiles(600).map(({ content }) => content)).size).toBeGreaterThan(500);
});

const refusal = (diagnostic) => ({ kind: 'reply', reply: { ok: false, diagnostics: [diagnostic] } });

test('the level says how much is compared', () => {
  const trial = { profile: 'agent', content: '---\nname: 1\n---\n' };
  const misplaced = refusal({ code: 'invalid-type', field: 'name', line: 2, column: 1 });
  expect(differenceOf(trial, misplaced, 2)).toBeUndefined();
  expect(differenceOf(trial, misplaced, 3).kind).toBe('diagnostics: another column');
});

test('any structural code will do for a mutated header, but not for one injected fault', () => {
  const trial = { profile: 'agent', content: '---\ntools: *a\n---\n' };
  const kindOf = (given, code) => differenceOf(given, refusal({ code }), 3)?.kind;
  expect(kindOf(trial, 'yaml-syntax')).toBeUndefined();
  expect(kindOf(trial, 'invalid-type')).toBe('diagnostics: another code');
  expect(kindOf({ ...trial, expected: reference(trial) }, 'yaml-syntax')).toBe('diagnostics: another code');
});

test('a reader of structure is not judged on a number that JSON cannot carry', () => {
  const answer = { kind: 'reply', reply: { ok: true, metadata: { a: null }, body: '' } };
  expect(differenceOf({ profile: 'structure', content: '---\na: .inf\n---' }, answer, 1)).toBeUndefined();
});

test('shrinking does not slide into a key with no text', async () => {
  const ask = async ({ content }) => ({
    kind: 'reply',
    reply: content.includes(':') ? { ok: false } : reference({ profile: 'structure', content }),
  });
  const { groups } = await fuzz([{ profile: 'structure', content: '---\nabc: d\n---\n' }], ask, {
    level: 1,
    seconds: 3600,
  });
  expect(groups[0].content).toMatch(/\w:/);
});

test.each(Object.keys(SUITES))('the reference shows no difference in %s', (suite) => {
  const { files, ...rest } = report(['--suite', suite, '--seed', '5'], REFERENCE);
  expect(rest).toEqual({ status: 0, seed: 5, differences: [] });
  expect(files).toBeGreaterThan(0);
});

test('the JSON report gives each difference with both results', () => {
  const { status, differences } = report(['--seed', '1'], faulty('*=wrong-body'));
  expect(status).toBe(1);
  for (const { kind, count, profile, content, expected, got } of differences) {
    expect({ kind, count }).toEqual({ kind: expect.any(String), count: expect.any(Number) });
    expect(expected).toEqual(reference({ profile, content }));
    expect(got).toMatchObject({ ok: true, body: '?' });
  }
});

test('a reply too deep to print is still reported', () => {
  const { status, differences } = report(['--seed', '1'], faulty('*=deep-metadata'));
  expect(status).toBe(1);
  expect(differences[0].got.error).toMatch(/^too deep to show/);
});

test("the text report keeps a program's junk from acting on a terminal or a CI log", () => {
  const { status, stdout } = conformance([
    'fuzz',
    '--seconds',
    '1',
    '--seed',
    '1',
    '--',
    ...faulty('*=junk'),
  ]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^junk \(\d+ files?\)\n {2}[a-z-]+: ".*"\n {2}malformed reply.*hello/);
  expect(stdout).toMatch(/\nTried \d+ files? with seed 1: 1 kind of difference\.\n$/);
  expect(stdout).not.toMatch(/[\x1B\r\u202E]|^\s*::|##\[/m);
});

test.each([
  [['--seconds', '0', '--', 'x'], 'seconds from 1'],
  [['--seed', '', '--', 'x'], 'whole number from 0'],
  [['--suite', 'other', '--', 'x'], 'structure'],
  [['--', './no-such'], 'cannot start'],
])('%j is a usage error', (args, message) => {
  expect(conformance(['fuzz', ...args])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('only the fuzzer and the arbitraries load fast-check', () => {
  const hasFastCheck = (path) => readFileSync(path, 'utf8').includes('fast-check/cloneMethod');
  expect([MAIN, 'dist/index.js', 'dist/cli/trials.js'].map(hasFastCheck)).toEqual([false, false, true]);
});

test("the repository's own fuzzer runs, and finds nothing", () => {
  const args = ['--import', 'tsx', 'property-tests/fuzz/main.ts', '--seconds', '1', '--seed', '1'];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining('no difference') });
});
