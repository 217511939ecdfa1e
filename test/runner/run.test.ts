import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadCases } from '../../src/conformance/cases.js';
import { SUITES } from '../../src/hosts/suites.js';
import { tree } from '../support/tree.js';
import { CONFORMANCE, conformance, faulty, REFERENCE, report } from './cli.js';

const cases = loadCases('robota');
const countCases = cases.filter(({ id }) => id.startsWith('count/'));
const COUNT = ['--filter', 'count/'];

const failure = (id, reason) => ({ id, reason: expect.stringMatching(reason) });

test('the reference passes every case at level 3', () => {
  expect(conformance(['run', '--', ...REFERENCE])).toMatchObject({
    status: 0,
    stdout: `${cases.length} of ${cases.length} cases passed at level 3.\n`,
  });
});

/** A program that gives every file this reply. */
const always = (reply) => [
  process.execPath,
  '-e',
  `readline.createInterface(process.stdin).on('line', (line) => console.log(JSON.stringify({ id: JSON.parse(line).id, ...${JSON.stringify(reply)} })))`,
];

describe.each(Object.keys(SUITES))('in the suite %s', (suite) => {
  test('the reference scores 1', () => {
    const total = loadCases(suite).length;
    expect(report(['--suite', suite], REFERENCE)).toMatchObject({
      status: 0,
      total,
      passed: total,
      score: 1,
    });
  });

  test('refusing everything scores 0, though it passes every refusal', () => {
    const { score, accept, refuse } = report(['--suite', suite, '--level', '1'], always({ ok: false }));
    expect([score, accept.passed, refuse.passed]).toEqual([0, 0, refuse.total]);
  });

  test('accepting everything scores 0', () => {
    const command = always({ ok: true, metadata: {}, body: '' });
    expect(report(['--suite', suite, '--level', '1'], command)).toMatchObject({
      score: 0,
      refuse: { passed: 0 },
    });
  });
});

describe('a fault fails its own case, and the run goes on', () => {
  test.each([
    ['exit', /^crashed: ended with exit code 3/],
    ['signal', /^crashed: ended with signal SIGKILL/],
    ['junk', /^malformed reply: expected a JSON object/],
    ['not-an-object', /^malformed reply: expected a JSON object/],
    ['wrong-id', /^malformed reply: expected the request's "id"/],
    ['verdict-as-text', /^malformed reply: expected a boolean "ok"/],
    ['endless-line', /^malformed reply: a line of over 16777216 characters/],
    ['deep-metadata', /^fails open: lost "maxTurns": .{0,100}$/],
  ])('%s', (fault, reason) => {
    expect(report(COUNT, faulty(`count/exponent=${fault}`))).toMatchObject({
      status: 1,
      total: countCases.length,
      passed: countCases.length - 1,
      failures: [failure('count/exponent', reason)],
    });
  });

  test('hang', () => {
    const { failures } = report([...COUNT, '--timeout', '3000'], faulty('count/exponent=hang'));
    expect(failures).toEqual([failure('count/exponent', /^timed out: no reply within 3000 ms/)]);
  });
});

test('a reply may come in pieces, end in CRLF, or follow a flood on standard error', () => {
  const command = faulty('count/one=reply-in-pieces', 'count/zero=loud-stderr');
  expect(report(COUNT, command)).toMatchObject({ status: 0, failures: [] });
});

test('a program that exits without reading fails each case, even one too long for the pipe', () => {
  const { failures } = report(['--filter', 'is-not-limited'], [process.execPath, '-e', '']);
  expect(failures).toEqual([
    failure('limits/body-is-not-limited', /^crashed/),
    failure('limits/file-without-header-is-not-limited', /^crashed/),
  ]);
});

test('a program that hangs on everything fails every case, most of them unasked', () => {
  const { passed, failures } = report(['--timeout', '50'], faulty('*=hang'));
  expect(passed).toBe(0);
  expect(failures.map(({ id }) => id)).toEqual(cases.map(({ id }) => id));
  expect(failures.filter(({ reason }) => !reason.startsWith('not run'))).toHaveLength(3);
});

test('after the last case, a program sees its input end', () => {
  const folder = mkdtempSync(join(tmpdir(), 'runner-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  report(COUNT, faulty('count/one=save-at-end', `file=${join(folder, 'log')}`));
  expect(readFileSync(join(folder, 'log'), 'utf8')).toBe('saved');
});

test('a program that stays after its input ends does not hold up the runner', () => {
  expect(report(COUNT, faulty('count/one=linger'))).toMatchObject({ status: 0, failures: [] });
});

describe.skipIf(process.platform === 'win32')('the children of a hung program are ended', () => {
  async function startHungTree(timeout) {
    const server = createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const options = ['--filter', 'count/zero', '--timeout', timeout];
    const runner = spawn(
      process.execPath,
      [...CONFORMANCE, 'run', ...options, ...faulty('*=hang-with-child')],
      {
        env: { ...process.env, PORT: server.address().port },
      },
    );
    const exit = once(runner, 'exit');
    const [socket] = await once(server, 'connection');
    return { runner, exit, childEnded: once(socket.resume(), 'close') };
  }

  test('at the time limit', async () => {
    const { exit, childEnded } = await startHungTree('3000');
    await childEnded;
    expect(await exit).toEqual([1, null]);
  });

  test('when the runner is interrupted', async () => {
    const { runner, exit, childEnded } = await startHungTree('600000');
    runner.kill('SIGINT');
    await childEnded;
    expect(await exit).toEqual([null, 'SIGINT']);
  });
});

test.each([
  ['1', ['count/zero']],
  ['2', ['count/zero', 'count/negative']],
  ['3', ['count/zero', 'count/negative', 'count/fraction']],
])('level %s compares no more and no less than it says', (level, ids) => {
  const command = faulty(
    'count/zero=partial-metadata',
    'count/negative=wrong-code',
    'count/fraction=wrong-column',
  );
  expect(report([...COUNT, '--level', level], command).failures.map(({ id }) => id)).toEqual(ids);
});

describe('reports', () => {
  const command = faulty('count/one=refuse', 'count/zero=accept');

  test('text lists what fails open first, and ends with the score', () => {
    const { status, stdout } = conformance(['run', ...COUNT, '--', ...command]);
    expect(status).toBe(1);
    expect(stdout.split('\n')).toEqual([
      'count/zero: fails open: accepted what must be refused as invalid-value',
      String.raw`  agent: "---\nmaxTurns: 0\n---\n"`,
      'count/one: refused what must be accepted, with []',
      String.raw`  agent: "---\nmaxTurns: 1\n---\n"`,
      '',
      'topic    accept    refuse     score',
      'count       8/9     14/15      0.88',
      'all         8/9     14/15      0.88',
      '',
      `${countCases.length - 2} of ${countCases.length} cases passed at level 3; 2 failed, 1 of them open.`,
      '',
    ]);
  });

  test('text cuts a long input short', () => {
    const { stdout } = conformance(['run', '--filter', 'body-is-not-limited', '--', ...faulty('*=refuse')]);
    expect(stdout.split('\n')[1]).toMatch(/^ {2}skill: ".{400,410}"… \(100,016 units in all\)$/);
  });

  test('JSON scores the two sides apart, and a side with no case does not count', () => {
    expect(report(COUNT, command)).toMatchObject({
      accept: { total: 9, passed: 8 },
      refuse: { total: 15, passed: 14 },
      score: 8 / 9,
    });
    expect(report(['--filter', 'count/zero'], REFERENCE).score).toBe(1);
  });

  test('JSON lists what fails open first', () => {
    expect(report(COUNT, command).failures).toEqual([
      failure('count/zero', /^fails open/),
      failure('count/one', /^refused/),
    ]);
  });

  test.each(['text', 'json'])(
    "%s keeps a program's output from acting on a terminal or a CI log",
    (format) => {
      const { stdout } = conformance([
        'run',
        '--filter',
        'count/zero',
        '--format',
        format,
        ...faulty('*=junk'),
      ]);
      expect(stdout).toContain('hello');
      expect(stdout).not.toMatch(/[\x1B\r\u202E]|^\s*::|##\[/m);
    },
  );
});

describe('--expect', () => {
  const listing = (text) => [...COUNT, '--expect', join(tree({ known: text }), 'known')];
  const command = faulty('count/one=refuse', 'count/zero=accept');

  test.each([
    ['the failures', 'count/one\ncount/zero\n', 0, [], []],
    ['them with a BOM, CRLF and comments', '\uFEFFcount/one # why\r\n\r\n# x\r\n count/zero', 0, [], []],
    ['also a case that is filtered out', 'count/one\ncount/zero\nflag/yes', 0, [], []],
    ['too few', 'count/one', 1, ['count/zero'], []],
    ['a case that passes', 'count/one\ncount/zero\ncount/list', 1, [], ['count/list']],
  ])('with a file that lists %s', (_, text, status, newFailures, nowPassing) => {
    expect(report(listing(text), command)).toMatchObject({ status, newFailures, nowPassing, score: 8 / 9 });
  });

  test('text shows only what is unexpected, and an id of no case gets a note', () => {
    const { stdout, stderr } = conformance([
      'run',
      ...listing('count/one\ncount/list\nnone'),
      '--',
      ...command,
    ]);
    expect(stdout.match(/^count\/[^:]*: \w+/gm)).toEqual(['count/zero: fails', 'count/list: passes']);
    expect(stderr).toBe('note: none is listed, but is no case of the suite robota\n');
  });

  test('a file that is not UTF-8 is a usage error', () => {
    const args = ['run', ...listing(Buffer.from('\uFEFFcount/one', 'utf16le')), '--', ...command];
    expect(conformance(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('UTF-8') });
  });
});

test.each([
  ['an unknown suite', ['--suite', 'other', '--', ...REFERENCE], 'structure'],
  [
    'known failures that are not there',
    ['--expect', 'no-such', '--', ...REFERENCE],
    'cannot read no-such (ENOENT)',
  ],
  ['no command', [], 'missing required argument'],
  ['a command that cannot start', ['--', './no-such\x1B'], 'cannot start ./no-such\\u001b (ENOENT)'],
  ['a filter that matches nothing', ['--filter', 'no-such', '--', ...REFERENCE], 'no case has "no-such"'],
  ['an unknown level', ['--level', '4', '--', ...REFERENCE], 'Give 1, 2 or 3'],
  ['an unknown format', ['--format', 'xml', '--', ...REFERENCE], 'text, json'],
  ['a time limit of zero', ['--timeout', '0', '--', ...REFERENCE], 'milliseconds'],
  ['a time limit that a timer cannot hold', ['--timeout', '1e10', '--', ...REFERENCE], 'milliseconds'],
])('%s is a usage error', (_, args, message) => {
  expect(conformance(['run', ...args])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
