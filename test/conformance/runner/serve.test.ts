import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { serve as answer } from '../../../src/conformance/serve.js';

const request = (id, content, profile = 'skill') => JSON.stringify({ id, profile, content });

/** Sends the input in chunks of 1,000 bytes, which split some characters. */
async function serve(input) {
  const bytes = Buffer.from(input);
  const chunks = Array.from({ length: Math.ceil(bytes.length / 1000) }, (_, at) =>
    bytes.subarray(at * 1000, (at + 1) * 1000),
  );
  const lines = await Readable.from(answer(Readable.from(chunks, { objectMode: false }))).toArray();
  expect(lines.join('')).toMatch(/^[ -~]*$/);
  return lines.map((line) => JSON.parse(line));
}

test('answers in order, with what the protocol names and no text of a refused file', async () => {
  const input = [request('a', '---\nname: a\n---\nx'), request('b', '---\nname: [secret]\n---\n')];
  expect(await serve(`${input.join('\n')}\n`)).toEqual([
    { id: 'a', ok: true, metadata: { name: 'a' }, body: 'x' },
    { id: 'b', ok: false, diagnostics: [{ code: 'invalid-type', field: 'name', line: 2, column: 7 }] },
  ]);
});

test('ends a request at LF or the end of input, and nowhere else', async () => {
  const body = 'a\u2028b\u2029c\x85d';
  const input = `${request('a', body).replace(',', ',\r')}\r\n\n${request('b', '')}`;
  expect(await serve(input)).toMatchObject([{ id: 'a', body }, { id: 'b' }]);
});

test('keeps text whole across the chunks of a long request', async () => {
  const body = `${'語😀'.repeat(40_000)}\uD800 \\##[x]`;
  expect(await serve(request('a', body))).toMatchObject([{ body }]);
});

test('answers a malformed request without a verdict, and carries on', async () => {
  const input = [
    '{',
    'null',
    request(1, ''),
    request('a', 1),
    request('b', '', '__proto__'),
    request('c', ''),
  ];
  expect(await serve(input.join('\n'))).toEqual([
    ...Array(3).fill({ id: null, error: expect.stringContaining('"id"') }),
    { id: 'a', error: expect.stringContaining('"content"') },
    { id: 'b', error: expect.stringContaining('"profile"') },
    { id: 'c', ok: true, metadata: {}, body: '' },
  ]);
});
