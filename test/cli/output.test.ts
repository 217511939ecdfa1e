import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { printJson, printText } from '../../src/cli/output.js';
import { MAIN } from '../support/cli.js';

afterEach(() => vi.restoreAllMocks());

function printed(print) {
  const chunks = [];
  vi.spyOn(process.stdout, 'write').mockImplementation((chunk) => chunks.push(Buffer.from(chunk)));
  print();
  vi.restoreAllMocks();
  return Buffer.concat(chunks).toString();
}

test('JSON is laid out as JSON.stringify does it', () => {
  const values = fc.anything({ stringUnit: fc.constantFrom(...'a"\\\n\0é😀'), withSparseArray: false });
  fc.assert(
    fc.property(values, (value) => {
      expect(printed(() => printJson({ value }))).toBe(`${JSON.stringify({ value }, null, 2)}\n`);
    }),
  );
});

test.each([
  ['##[', '\\u0023#['],
  ['😀', '😀'],
  ['\x7F', '\\u007f'],
])('%j is printed the same wherever a long string is cut', (text, shown) => {
  for (let length = 2 ** 14 - 4; length <= 2 ** 14; length++) {
    const filler = 'a'.repeat(length);
    expect(printed(() => printJson({ [text]: filler + text }))).toBe(
      `{\n  "${shown}": "${filler}${shown}"\n}\n`,
    );
  }
});

// Were a run read again from each of its characters, these would take hours.
test.each([' ', '\t', '\u3000', ' \x1B[1m'])('a long run of %j hides no workflow command', (blank) => {
  const run = blank.repeat(2_000_000 / blank.length);
  const output = printed(() => printText([`${run}::a`, `a${run}::a`]));
  expect(output === `${run}\\u003a:a\na${run}::a\n`).toBe(true);
});

test.each([
  ['U+007F', '\x7F', 6],
  ['NUL', '\0', 6],
  ['spaces', ' ', 1],
])('a small heap decodes a large body of %s', (_, character, width) => {
  const decode = (count) =>
    spawnSync(process.execPath, ['--max-old-space-size=48', MAIN, 'decode', '--profile', 'skill', '-'], {
      // The wide character doubles the size of every string that holds it.
      input: `---\nname: a\n---\n語${character.repeat(count)}`,
      maxBuffer: 2 ** 28,
    });
  const [empty, large] = [decode(0), decode(2 ** 22)];
  expect(large.status).toBe(0);
  expect(large.stdout.length).toBe(empty.stdout.length + width * 2 ** 22);
});
