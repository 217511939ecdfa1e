import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadCases } from '../../../src/conformance/cases.js';
import { runCases } from '../../../src/conformance/run.js';
import { scoreOf } from '../../../src/conformance/score.js';
import { SUITES } from '../../../src/hosts/suites.js';
import { cli, MAIN } from '../../support/cli.js';
import { tree } from '../../support/tree.js';
import { conformance, faulty, inMemory, REFERENCE, report } from './cli.js';

const cases = loadCases('robota');
const countCases = cases.filter(({ id }) => id.startsWith('count/'));
const COUNT = ['--filter', 'count/'];

const failure = (id, reason) => ({ id, reason: expect.stringMatching(reason) });

describe.each(Object.keys(SUITES))('in the suite %s', (suite) => {
  const own = loadCases(suite);

  test('the reference passes every case at level 3', async () => {
    expect(await conformance(['run', '--suite', suite, '--', ...REFERENCE])).toMatchObject({
      status: 0,
      stdout: `${own.length} of ${own.length} cases passed at level 3.\n`,
    });
  });

  async function scoreFor(reply) {
    const failures = await runCases(
      own,
      inMemory(() => reply),
      1,
    );
    return scoreOf(own, new Set(failures.map(({ id }) => id)));
  }

  test('refusing everything scores 0, though it passes every refusal', async () => {
    const { score, accept, refuse } = await scoreFor({ ok: false });
    expect([score, accept.passed, refuse.passed]).toEqual([0, 0, refuse.total]);
  });

  test('accepting everything scores 0', async () => {
    expect(await scoreFor({ ok: true, metadata: {}, body: '' })).toMatchObject({
      score: 0,
      refuse: { passed: 0 },
    });
  });
});

test('a fault fails its own case, and the run goes on', async () => {
  const reasons = Object.entries({
    'deep-metadata': /^fails open: lost "maxTurns": .{0,100}$/,
    exit: /^crashed: ended with exit code 3/,
    signal: /^crashed: ended with signal SIGKILL/,
    junk: /^malformed reply: expected a JSON object/,
    'not-an-object': /^malformed reply: expected a JSON object/,
    'wrong-id': /^malformed reply: expected the request's "id"/,
    'verdict-as-text': /^malformed reply: expected a boolean "ok"/,
    'endless-line': /^malformed reply: a line of over 16777216 characters/,
  });
  const command = faulty(...reasons.map(([fault], at) => `${countCases[at].id}=${fault}`));
  expect(await report(COUNT, command)).toMatchObject({
    status: 1,
    total: countCases.length,
    passed: countCases.length - reasons.length,
    failures: reasons.map(([, reason], at) => failure(countCases[at].id, reason)),
  });
});

test('a reply may come in pieces, end in CRLF, or follow a flood on standard error', async () => {
  const command = faulty('count/one=reply-in-pieces', 'count/zero=loud-stderr');
  expect(await report(COUNT, command)).toMatchObject({ status: 0, failures: [] });
});

test('a program that exits without reading fails each case, even one too long for the pipe', async () => {
  const { failures } = await report(['--filter', 'is-not-limited'], [process.execPath, '-e', '']);
  expect(failures).toEqual([
    failure('limits/body-is-not-limited', /^crashed/),
    failure('limits/file-without-header-is-not-limited', /^crashed/),
  ]);
});

test('a program that hangs on everything fails every case, most of them unasked', async () => {
  const { passed, failures } = await report(['--timeout', '20'], faulty('*=hang'));
  expect(passed).toBe(0);
  expect(failures.map(({ id }) => id)).toEqual(cases.map(({ id }) => id));
  expect(failures.filter(({ reason }) => !reason.startsWith('not run'))).toHaveLength(3);
});

test('after the last case, a program sees its input end', async () => {
  const folder = tree();
  await report(COUNT, faulty('count/one=save-at-end', `file=${join(folder, 'log')}`));
  expect(readFileSync(join(folder, 'log'), 'utf8')).toBe('saved');
});

test('a program that stays after its input ends does not hold up the runner', async () => {
  expect(await report(COUNT, faulty('count/one=linger'))).toMatchObject({ status: 0, failures: [] });
});

describe.skipIf(process.platform === 'win32')('the children of a hung program are ended', () => {
  /** The program's child connects to this server, and stays connected for as long as it lives. */
  async function watchChild() {
    const server = createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return {
      command: faulty('count/zero=hang-with-child', `port=${server.address().port}`),
      started: once(server, 'connection').then(([socket]) => ({ ended: once(socket.resume(), 'close') })),
    };
  }

  test('at the time limit, and the run goes on', async () => {
    const { command, started } = await watchChild();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const run = report([...COUNT, '--timeout', '3000'], command);
    const { ended } = await started;
    vi.advanceTimersByTime(3000);
    await ended;
    expect(await run).toMatchObject({
      status: 1,
      failures: [failure('count/zero', /^timed out: no reply within 3000 ms/)],
    });
  });

  test('when the runner is interrupted', async () => {
    const { command, started } = await watchChild();
    const runner = spawn(process.execPath, [
      MAIN,
      'conformance',
      'run',
      ...COUNT,
      '--timeout',
      '600000',
      ...command,
    ]);
    const exit = once(runner, 'exit');
    const { ended } = await started;
    runner.kill('SIGINT');
    await ended;
    expect(await exit).toEqual([null, 'SIGINT']);
  });
});

test.each([
  ['1', ['count/zero']],
  ['2', ['count/zero', 'count/negative']],
  ['3', ['count/zero', 'count/negative', 'count/fraction']],
])('level %s compares no more and no less than it says', async (level, ids) => {
  const command = faulty(
    'count/zero=partial-metadata',
    'count/negative=wrong-code',
    'count/fraction=wrong-column',
  );
  expect((await report([...COUNT, '--level', level], command)).failures.map(({ id }) => id)).toEqual(ids);
});

describe('reports', () => {
  const command = faulty('count/one=refuse', 'count/zero=accept');

  test('text lists what fails open first, and ends with the score', async () => {
    const { status, stdout } = await conformance(['run', ...COUNT, '--', ...command]);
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

  test('text cuts a long input short', async () => {
    const { stdout } = await conformance([
      'run',
      '--filter',
      'body-is-not-limited',
      '--',
      ...faulty('*=refuse'),
    ]);
    expect(stdout.split('\n')[1]).toMatch(/^ {2}skill: ".{400,410}"… \(100,016 units in all\)$/);
  });

  test('JSON scores the two sides apart, and a side with no case does not count', async () => {
    expect(await report(COUNT, command)).toMatchObject({
      accept: { total: 9, passed: 8 },
      refuse: { total: 15, passed: 14 },
      score: 8 / 9,
    });
    expect((await report(['--filter', 'count/zero'], REFERENCE)).score).toBe(1);
  });

  test('JSON lists what fails open first', async () => {
    expect((await report(COUNT, command)).failures).toEqual([
      failure('count/zero', /^fails open/),
      failure('count/one', /^refused/),
    ]);
  });

  test.each(['text', 'json'])(
    "%s keeps a program's junk and its message short, and from acting on a terminal or a CI log",
    async (format) => {
      const hostile = faulty('count/zero=junk', 'count/one=refuse-with-message');
      const { stdout } = await conformance(['run', ...COUNT, '--format', format, ...hostile]);
      expect(stdout).toMatch(/it said '.*hello.*y…/);
      expect(stdout).toMatch(/malformed reply.*hello/);
      expect(stdout).not.toMatch(/[\x1B\r\u202E]|^\s*::|##\[|y{200}/m);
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
  ])('with a file that lists %s', async (_, text, status, newFailures, nowPassing) => {
    expect(await report(listing(text), command)).toMatchObject({
      status,
      newFailures,
      nowPassing,
      score: 8 / 9,
    });
  });

  test('text shows only what is unexpected, and an id of no case gets a note', async () => {
    const { stdout, stderr } = await conformance([
      'run',
      ...listing('count/one\ncount/list\nnone'),
      '--',
      ...command,
    ]);
    expect(stdout.match(/^count\/[^:]*: \w+/gm)).toEqual(['count/zero: fails', 'count/list: passes']);
    expect(stderr).toBe('note: none is listed, but is no case of the suite robota\n');
  });

  test('a file that is not UTF-8 is a usage error', async () => {
    const args = ['run', ...listing(Buffer.from('\uFEFFcount/one', 'utf16le')), '--', ...command];
    await expect(conformance(args)).rejects.toThrow('UTF-8');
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
])('%s is a usage error', async (_, args, message) => {
  await expect(conformance(['run', ...args])).rejects.toThrow(message);
});

test.each([[['--level', '4', '--', 'x']], [['--', './no-such']]])(
  'the usage error in %j exits with 2',
  async (args) => {
    expect(cli('.', ['conformance', 'run', ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^error: /),
    });
  },
);

test('at level 1 a reader may leave out the body, and the report says so', async () => {
  const reader = [
    process.execPath,
    '-e',
    'console.log(JSON.stringify({ id: "count/one", ok: true, metadata: { maxTurns: 1 } }))',
  ];
  const run = (level) => report(['--filter', 'count/one', '--level', level], reader);
  expect(await run('1')).toMatchObject({ passed: 1, bodyTested: false });
  expect(await run('2')).toMatchObject({ passed: 0 });
});
