import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { trials } from '../../../property-tests/generators/trials.js';
import { fuzzConformance } from '../../../src/cli/conformance/fuzz.js';
import { pairsOf } from '../../../src/conformance/causes.js';
import { differenceOf } from '../../../src/conformance/difference.js';
import { fuzz, isListed } from '../../../src/conformance/fuzz.js';
import { reference } from '../../../src/conformance/reference.js';
import { fieldsOf } from '../../../src/core/decoders/profile.js';
import { profiles } from '../../../src/hosts/profiles.js';
import { SUITES } from '../../../src/hosts/suites.js';
import { tree } from '../../support/tree.js';
import { captured, conformance, faulty, inMemory } from './cli.js';
import { PLANTED_FAULTS } from './planted-faults.js';

function firstFiles(count, seed = 1, suite = 'robota') {
  const stream = trials(SUITES[suite], seed);
  return Array.from({ length: count }, () => stream.next().value);
}

/** The files end the search, not the clock. */
const fuzzWith = (files, ask) => fuzz(files, ask, { level: 3, seconds: 3600 });

/** The command's report. With no seconds to search, it tries one file. */
const runFuzzer = (command, options) =>
  captured(() =>
    fuzzConformance(command, {
      suite: 'robota',
      level: 3,
      seconds: 0,
      seed: 1,
      timeout: 30_000,
      format: 'text',
      ...options,
    }),
  );

async function report(command, options) {
  const { status, stdout } = await runFuzzer(command, { format: 'json', ...options });
  return { status, ...JSON.parse(stdout) };
}

test('it goes on past a difference, and shrinks one of each kind, those that fail open first', async () => {
  const decode = ['turns CRLF in the body into LF', 'takes a header with no closer for the body'].reduce(
    (inner, fault) => PLANTED_FAULTS[fault](inner),
    reference,
  );
  const { files, kinds } = await fuzzWith(firstFiles(500), inMemory(decode));
  expect(files).toBe(500);
  expect(kinds).toMatchObject([
    { kind: 'accepts unterminated', content: '---', expected: { ok: false } },
    { kind: 'body: another string, with CRLF', content: '\r\n' },
  ]);
  for (const { count } of kinds) expect(count).toBeGreaterThan(1);
});

test('a fault that does not depend on how a file is written is one kind', async () => {
  const decode = PLANTED_FAULTS['drops a flag that is false'](reference);
  const { kinds } = await fuzzWith(firstFiles(1000), inMemory(decode));
  expect(kinds).toMatchObject([
    { kind: 'loses a restriction', content: expect.stringMatching(/^---\nuser-invocable: false\n---$/i) },
  ]);
});

test.each([
  ['structure', 1],
  ['robota', 2],
  ['agentskills', 3],
])('three causes of refusal are three kinds, in %s with seed %i', async (suite, seed) => {
  const causes = {
    'a byte order mark': /^\uFEFF/,
    'a flow collection': /^---\r?\n(?:(?!---).*\r?\n)*.*: +[[{]/,
    'dashes inside a line': /^---\r?\n(?:(?!---).*\r?\n)*.*: .*---/,
  };
  const causesOf = (content) => Object.keys(causes).filter((name) => causes[name].test(content));
  const decode = (input) =>
    reference(input).ok && causesOf(input.content).length > 0 ? { ok: false } : reference(input);

  const { kinds } = await fuzzWith(firstFiles(600, seed, suite), inMemory(decode));
  expect(kinds.map(({ kind, content }) => [kind, causesOf(content)]).sort()).toEqual(
    Object.keys(causes).map((name) => [`refuses a sound file, with ${name}`, [name]]),
  );
  for (const { content } of kinds) expect(content.length).toBeLessThan(50);
});

test('a cause is found though every file that has it also has a known one', async () => {
  const contents = ['\uFEFFa', '\uFEFFa\tb'];
  const decode = (input) => (/[\uFEFF\t]/.test(input.content) ? { ok: false } : reference(input));
  const { kinds } = await fuzzWith(
    contents.map((content) => ({ profile: 'structure', content })),
    inMemory(decode),
  );
  expect(kinds.map(({ content }) => content)).toEqual(['\uFEFF', '\t']);
});

describe('an entry as the cause', () => {
  const kindsOf = async (decode) =>
    (await fuzzWith(firstFiles(800, 1, 'agentskills'), inMemory(decode))).kinds;
  const faultsOf = ({ content }) => reference({ profile: 'agentskills', content }).diagnostics;

  test('a reader that refuses unknown keys is told so', async () => {
    const files = firstFiles(800).map(({ content }) => ({ profile: 'skill', content }));
    const isKnown = (key) => fieldsOf(profiles.skill).has(key);
    const decode = (input) =>
      reference(input).ok && pairsOf(input.content).some(({ key }) => !isKnown(key))
        ? { ok: false }
        : reference(input);
    const { kinds } = await fuzzWith(files, inMemory(decode));
    expect(kinds).toMatchObject([
      {
        kind: 'refuses a sound file, with an unknown key',
        content: expect.stringMatching(/^---\n\w: a\n---$/),
      },
    ]);
    expect(isListed(kinds[0], new Set(['refuses a sound file']))).toBe(true);
  });

  test('a wrong name is blamed on its key, and the smallest file has no other fault', async () => {
    const decode = (input) => {
      const outcome = reference(input);
      const isExcused = ({ code, field }) =>
        code === 'missing-field' || (code === 'invalid-value' && field === 'name');
      return outcome.diagnostics?.every(isExcused) ? { ok: true } : outcome;
    };
    const kinds = await kindsOf(decode);
    const wrongNames = kinds.filter(({ kind }) => kind.startsWith('accepts invalid-value'));
    expect(wrongNames.map(({ kind }) => kind)).toEqual(['accepts invalid-value, with the key name']);
    expect(faultsOf(wrongNames[0])).toHaveLength(1);
  });
});

test('a crash, a hang and junk are each a kind, and are shrunk too', async () => {
  const symptoms = { '\t': 'crash', '&': 'hang', '@': 'junk' };
  const ask = async (input) => {
    const kind = symptoms[/[\t&@]/.exec(input.content)?.[0]];
    return kind ? { kind, reason: kind } : { kind: 'reply', reply: reference(input) };
  };
  const { kinds } = await fuzzWith(firstFiles(200), ask);
  expect(Object.fromEntries(kinds.map(({ content, kind }) => [content, kind]))).toEqual({
    ...symptoms,
    '\t': 'crash, with a tab',
  });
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
  expect(differenceOf(trial, misplaced, 3).symptom).toBe('diagnostics: another column');
});

test('any structural code will do for a mutated header, but not for one injected fault', () => {
  const trial = { profile: 'agent', content: '---\ntools: *a\n---\n' };
  const kindOf = (given, code) => differenceOf(given, refusal({ code }), 3)?.symptom;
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
  const { kinds } = await fuzz([{ profile: 'structure', content: '---\nabc: d\n---\n' }], ask, {
    level: 1,
    seconds: 3600,
  });
  expect(kinds[0].content).toMatch(/\w:/);
});

test.each(Object.keys(SUITES))('the reference shows no difference in %s', async (suite) => {
  expect(await fuzzWith(firstFiles(400, 5, suite), inMemory(reference))).toEqual({ files: 400, kinds: [] });
});

test('the JSON report gives each difference with both results', async () => {
  const { differences, ...rest } = await report(faulty('*=wrong-body'));
  expect(rest).toEqual({ status: 1, seed: 1, files: 1 });
  const [{ kind, count, profile, content, expected, got }] = differences;
  expect({ kind, count }).toEqual({ kind: expect.any(String), count: 1 });
  expect(expected).toEqual(reference({ profile, content }));
  expect(got).toMatchObject({ ok: true, body: '?' });
});

test('a reply too deep to print is still reported', async () => {
  const { status, differences } = await report(faulty('*=deep-metadata'));
  expect(status).toBe(1);
  expect(differences[0].got.error).toMatch(/^too deep to show/);
});

test("the JSON report cuts a reply's message short", async () => {
  const [{ got, reason }] = (await report(faulty('*=refuse-with-message'))).differences;
  for (const text of [got.message, reason]) expect(text).toMatch(/hello.{0,200}…$/s);
});

test("the text report keeps a program's junk from acting on a terminal or a CI log", async () => {
  const { status, stdout } = await runFuzzer(faulty('*=junk'));
  expect(status).toBe(1);
  expect(stdout).toMatch(/^junk \(1 file\)\n {2}[a-z-]+: ""\n {2}malformed reply.*hello/);
  expect(stdout).toMatch(/\nTried 1 file with seed 1: 1 kind of difference\.\n$/);
  expect(stdout).not.toMatch(/[\x1B\r\u202E]|^\s*::|##\[/m);
});

describe('--expect', () => {
  const listing = (text) => ({ expect: join(tree({ known: text }), 'known') });

  test('a known kind passes, and so does a listed kind that is not found', async () => {
    expect(await runFuzzer(faulty('*=exit'), listing('\uFEFFcrash # why\r\nhang\r\n'))).toMatchObject({
      status: 0,
      stdout: 'Tried 1 file with seed 1: 1 kind of difference, 0 of them new.\n',
    });
  });

  test('a known symptom with another cause fails', async () => {
    expect(await report(faulty('*=exit'), listing('crash, with a tab'))).toMatchObject({
      status: 1,
      newKinds: ['crash'],
    });
  });
});

test.each([
  [['--seconds', '0', '--', 'x'], 'seconds from 1'],
  [['--seed', '', '--', 'x'], 'whole number from 0'],
  [['--suite', 'other', '--', 'x'], 'structure'],
  [['--', './no-such'], 'cannot start'],
  [['--expect', 'no-such', '--', 'x'], 'cannot read no-such'],
])('%j is a usage error', async (args, message) => {
  await expect(conformance(['fuzz', ...args])).rejects.toThrow(message);
});

test('only the fuzzer holds fast-check', () => {
  const hasFastCheck = (path) => readFileSync(path, 'utf8').includes('fast-check/cloneMethod');
  expect(['dist/cli/program.cjs', 'dist/index.js', 'dist/cli/trials.js'].map(hasFastCheck)).toEqual([
    false,
    false,
    true,
  ]);
});

test("the repository's own fuzzer runs, and finds nothing", () => {
  const args = ['--import', 'tsx', 'property-tests/fuzz/main.ts', '--seconds', '1', '--seed', '1'];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining('no difference') });
});
