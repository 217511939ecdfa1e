import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { FrontmatterDecodeError, formatDiagnostic } from '../../src/index.js';
import { decodeHeader, diagnosticsOf, SOURCE } from './helpers.js';

describe('formatDiagnostic', () => {
  const bare = { code: 'invalid-type', source: 'a.md', expected: 'a list' };

  test.each([
    [{}, 'a.md [invalid-type] expected a list'],
    [{ line: 3 }, 'a.md:3 [invalid-type] expected a list'],
    [{ line: 3, column: 8, endLine: 4, endColumn: 1 }, 'a.md:3:8 [invalid-type] expected a list'],
    [{ line: 3, column: 8, field: 'tools' }, 'a.md:3:8 [invalid-type] tools: expected a list'],
    [{ field: 'tools', hint: 'Add brackets.' }, 'a.md [invalid-type] tools: expected a list. Add brackets.'],
    [{ received: 'secret' }, 'a.md [invalid-type] expected a list'],
    [{ source: 'C:\\技能 😀\\é.md' }, 'C:\\技能 😀\\é.md [invalid-type] expected a list'],
  ])('formats %j', (properties, line) => {
    expect(formatDiagnostic({ ...bare, ...properties })).toBe(line);
  });

  test.each([
    ...['0000', '0009', '000a', '000d', '001b', '001f', '007f', '0085', '009b', '009f', '2028', '2029'],
    ...['061c', '200e', '200f', '202a', '202e', '2066', '2069', 'd800', 'dfff'],
  ])('escapes every U+%s in the source', (hex) => {
    const raw = String.fromCharCode(Number.parseInt(hex, 16));
    expect(formatDiagnostic({ ...bare, source: `a${raw}b${raw}` })).toBe(
      `a\\u${hex}b\\u${hex} [invalid-type] expected a list`,
    );
  });

  test("keeps a profile's own words on one line too", () => {
    expect(formatDiagnostic({ ...bare, field: 'a\nb', expected: 'c\nd', hint: 'e\nf' })).toBe(
      'a.md [invalid-type] a\\u000ab: expected c\\u000ad. e\\u000af',
    );
  });
});

describe('FrontmatterDecodeError', () => {
  const refusal = () => diagnosticsOf(decodeHeader('context: SECRET\nallowed-tools: 1'));

  test('is an Error whose message is the formatted lines', () => {
    const error = new FrontmatterDecodeError(refusal());
    expect(error).toBeInstanceOf(Error);
    expect(error.name).toBe('FrontmatterDecodeError');
    expect(error.message.split('\n')).toEqual([
      `${SOURCE}:2:10 [invalid-value] context: expected "fork"`,
      `${SOURCE}:3:16 [invalid-type] allowed-tools: expected a list of strings, or one string of items`,
    ]);
  });

  test('carries the diagnostics whole', () => {
    const { diagnostics } = new FrontmatterDecodeError(refusal());
    expect(diagnostics).toStrictEqual(refusal());
    expect(diagnostics[0].received).toBe('SECRET');
  });

  test.each([
    ['String', String],
    ['JSON.stringify', JSON.stringify],
    ['inspect', (error) => inspect(error, { depth: null, showHidden: true })],
  ])('shows no received text through %s', (_, show) => {
    const shown = show(new FrontmatterDecodeError(refusal()));
    expect(shown).toContain('FrontmatterDecodeError');
    expect(shown).not.toContain('SECRET');
  });
});
