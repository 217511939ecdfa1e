import { describe, expect, test } from 'vitest';
import { encodeFrontmatter, yamlSafe } from '../../src/index.js';

const encode = (fields, options = {}) =>
  encodeFrontmatter({ profile: 'agent', fields, body: 'Body\n', ...options });

describe('yamlSafe', () => {
  test.each([
    ['', '""'],
    ['a: b # c', '"a: b # c"'],
    ['C:\\ "x"', '"C:\\\\ \\"x\\""'],
    ['a\r\n---\n\tb', '"a\\r\\n-\\u002d-\\n\\tb"'],
    [
      '\0\x1B\x7F\x85\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF\uD800',
      '"\\u0000\\u001b\\u007f\\u0085\\u009f\\u2028\\u2029\\ufeff\\ufffe\\uffff\\ud800"',
    ],
    ['café 日本語 🙂', '"café 日本語 🙂"'],
  ])('quotes %j', (text, quoted) => {
    expect(yamlSafe(text)).toBe(quoted);
  });

  test.each([[1], [true], [null], [undefined], [['a']]])('throws on %j', (value) => {
    expect(() => yamlSafe(value)).toThrow(TypeError);
  });
});

describe('encodeFrontmatter', () => {
  test('quotes strings, keeps other types, and quotes keys only where they need it', () => {
    const fields = {
      name: 'true',
      maxTurns: 3,
      tools: ['Read', 'Bash(a, b)'],
      skipped: undefined,
      x: { on: false, 'a b': null, 1: 1e21, none: [], rows: [{ a: 1, b: [[2], {}] }] },
    };
    expect(encode(fields).content).toBe(`---
name: "true"
maxTurns: 3
tools:
  - "Read"
  - "Bash(a, b)"
x:
  "1": 1.0e+21
  "on": false
  "a b": null
  none: []
  rows:
    - a: 1
      b:
        - - 2
        - {}
---
Body
`);
  });

  test('ends the lines of the header as asked, and leaves the body alone', () => {
    expect(encode({ tools: ['a'] }, { lineEnding: '\r\n' }).content).toBe(
      '---\r\ntools:\r\n  - "a"\r\n---\r\nBody\n',
    );
  });

  const cycle = { a: [] };
  cycle.a.push(cycle, cycle);

  test.each([
    [{ maxTurns: 0 }, 'invalid-value'],
    [{ maxTurns: NaN }, 'invalid-value'],
    [{ maxTurns: '3' }, 'invalid-type'],
    [{ '<<': 1 }, 'alias-or-merge-forbidden'],
    [{ name: 'x'.repeat(70_000) }, 'limit-exceeded'],
    [cycle, 'limit-exceeded'],
  ])("gives the decoder's failure, and no content (%#)", (fields, code) => {
    expect(encode(fields)).toEqual({ ok: false, diagnostics: [expect.objectContaining({ code })] });
  });

  test.each([
    [{ x: new Date(0) }, {}],
    [{ x: new Map() }, {}],
    [{ x: [undefined] }, {}],
    [{ x: 1n }, {}],
    [{}, { body: undefined }],
    [{}, { lineEnding: '\r' }],
  ])('throws rather than lose or change a value (%#)', (fields, options) => {
    expect(() => encode(fields, options)).toThrow(TypeError);
  });
});
