import { expect, test } from 'vitest';
import { conformance } from './cli.js';

const request = (id, content, profile = 'skill') => JSON.stringify({ id, profile, content });

function serve(input) {
  const { status, stdout } = conformance(['serve'], input);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^[ -~\n]*$/);
  return stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

test('answers in order, with what the protocol names and no text of a refused file', () => {
  const input = [request('a', '---\nname: a\n---\nx'), request('b', '---\nname: [secret]\n---\n')];
  expect(serve(`${input.join('\n')}\n`)).toEqual([
    { id: 'a', ok: true, metadata: { name: 'a' }, body: 'x' },
    { id: 'b', ok: false, diagnostics: [{ code: 'invalid-type', field: 'name', line: 2, column: 7 }] },
  ]);
});

test('ends a request at LF or the end of input, and nowhere else', () => {
  const body = 'a\u2028b\u2029c\x85d';
  const input = `${request('a', body).replace(',', ',\r')}\r\n\n${request('b', '')}`;
  expect(serve(input)).toMatchObject([{ id: 'a', body }, { id: 'b' }]);
});

test('keeps text whole across the chunks of a long request', () => {
  const body = `${'語😀'.repeat(40_000)}\uD800 \\##[x]`;
  expect(serve(request('a', body))).toMatchObject([{ body }]);
});

test('answers a malformed request without a verdict, and carries on', () => {
  const input = [
    '{',
    'null',
    request(1, ''),
    request('a', 1),
    request('b', '', '__proto__'),
    request('c', ''),
  ];
  expect(serve(input.join('\n'))).toEqual([
    ...Array(3).fill({ id: null, error: expect.stringContaining('"id"') }),
    { id: 'a', error: expect.stringContaining('"content"') },
    { id: 'b', error: expect.stringContaining('"profile"') },
    { id: 'c', ok: true, metadata: {}, body: '' },
  ]);
});
