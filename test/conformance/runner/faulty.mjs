// A correct implementation, but for the faults that its arguments name: `<case id>=<fault>`, or `*=<fault>`.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { decodeFrontmatter } from '../../../dist/index.js';

const send = (message) => console.log(JSON.stringify(message));
const changeDiagnostics = (reply, change) =>
  send({ ...reply, diagnostics: reply.diagnostics.map((diagnostic) => ({ ...diagnostic, ...change })) });

const FAULTS = {
  none: send,
  exit: () => process.exit(3),
  signal: () => process.kill(process.pid, 'SIGKILL'),
  hang: () => {},
  // The child holds a connection to the test's server for as long as it lives.
  'hang-with-child': () => {
    const script = `net.connect(${faults.get('port')}, '127.0.0.1')`;
    spawn(process.execPath, ['-e', script], { stdio: 'ignore' });
  },
  junk: () => console.log('\x1B[2J\u202Ehello\r::error::x ##[error]y'),
  'endless-line': () => process.stdout.write('x'.repeat(2 ** 24 + 1)),
  'not-an-object': () => send(null),
  'wrong-id': (reply) => send({ ...reply, id: 'other' }),
  'verdict-as-text': (reply) => send({ ...reply, ok: String(reply.ok) }),
  'deep-metadata': ({ id }) =>
    console.log(`{"id": "${id}", "ok": true, "metadata": ${'['.repeat(2e4)}${']'.repeat(2e4)}}`),
  'reply-in-pieces': (reply) => {
    const line = JSON.stringify(reply);
    process.stdout.write(line.slice(0, 9), () => setTimeout(console.log, 20, `${line.slice(9)}\r`));
  },
  'loud-stderr': (reply) => process.stderr.write('x'.repeat(2 ** 20), () => send(reply)),
  linger: (reply) => {
    setInterval(() => {}, 1000);
    send(reply);
  },
  'save-at-end': (reply) => {
    process.stdin.on('end', () => writeFileSync(faults.get('file'), 'saved'));
    send(reply);
  },
  accept: ({ id }) => send({ id, ok: true, metadata: {}, body: '' }),
  'wrong-body': ({ id }) => send({ id, ok: true, metadata: {}, body: '?' }),
  refuse: ({ id }) => send({ id, ok: false, diagnostics: [] }),
  'refuse-with-message': ({ id }) =>
    send({ id, ok: false, message: `\x1B[2J\u202Ehello\n::error::x ##[error]${'y'.repeat(1e4)}` }),
  'partial-metadata': (reply) => send({ ...reply, metadata: {} }),
  'wrong-code': (reply) => changeDiagnostics(reply, { code: 'other' }),
  'wrong-column': (reply) => changeDiagnostics(reply, { column: 99 }),
};

const faults = new Map(process.argv.slice(2).map((argument) => argument.split('=')));

for await (const line of createInterface({ input: process.stdin })) {
  const { id, profile, content } = JSON.parse(line);
  const fault = faults.get(id) ?? faults.get('*') ?? 'none';
  FAULTS[fault]({ id, ...decodeFrontmatter({ source: id, profile, content, strict: false }) });
}
