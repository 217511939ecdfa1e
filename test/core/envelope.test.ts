import { describe, expect, test } from 'vitest';
import { decodeFile, faultsOf, onlyDiagnosticOf } from './helpers.js';

const utf8 = (text) => new TextEncoder().encode(text);

describe.each([
  ['text', (text) => text],
  ['bytes', utf8],
])('a file given as %s', (_, encode) => {
  test.each([
    ['LF', '---\nname: é😀\n---\nBody\n', 'Body\n'],
    ['CRLF', '---\r\nname: é😀\r\n---\r\nBody\r\n', 'Body\r\n'],
    ['mixed line endings', '---\r\nname: é😀\n---\r\nA\nB\r\nC\r', 'A\nB\r\nC\r'],
    ['a BOM', '\uFEFF---\nname: é😀\n---\nBody', 'Body'],
    ['a BOM and CRLF', '\uFEFF---\r\nname: é😀\r\n---\r\nBody', 'Body'],
    ['a closer that ends the file', '---\nname: é😀\n---', ''],
    ['nothing after the closing line', '---\nname: é😀\n---\n', ''],
    ['blanks around the body', '---\nname: é😀\n---\n\n  Body \t\n\n', '\n  Body \t\n\n'],
    ['a second header in the body', '---\nname: é😀\n---\n---\nname: b\n---\n', '---\nname: b\n---\n'],
    ['control characters in the body', '---\nname: é😀\n---\n\uFEFF\0\x1B\r', '\uFEFF\0\x1B\r'],
    ['indented dashes in the header', '---\nnote: |\n  ---\nname: é😀\n---\nBody', 'Body'],
    ['dashes at the end of a header line', '---\nnote: a ---\nname: é😀\n---\nBody', 'Body'],
  ])('with %s keeps the exact body', (_, content, body) => {
    expect(decodeFile(encode(content))).toStrictEqual({
      ok: true,
      metadata: { name: 'é😀' },
      body,
      hasFrontmatter: true,
    });
  });

  test.each([
    ['is empty', ''],
    ['is plain Markdown', '# Title\n\nText\n'],
    ['is a BOM and Markdown', '\uFEFF# Title\n'],
    ['holds what would be broken YAML', 'name: [\n\t*x\n'],
    ['has text after the dashes', '--- text\nname: a\n---\n'],
    ['has a blank after the dashes', '--- \nname: a\n---\n'],
    ['has a tab after the dashes', '---\t\nname: a\n---\n'],
    ['starts with four dashes', '----\nname: a\n---\n'],
    ['starts with two dashes', '--\nname: a\n---\n'],
    ['has indented dashes', ' ---\nname: a\n---\n'],
    ['starts with a blank line', '\n---\nname: a\n---\n'],
    ['starts with two BOMs', '\uFEFF\uFEFF---\nname: a\n---\n'],
    ['ends its lines with a lone CR', '---\rname: a\r---\r'],
    ['ends its first line with CR CR LF', '---\r\r\nname: a\n---\n'],
    ['has a TOML header', '+++\nname = "a"\n+++\n'],
  ])('that %s has no header, and is all body', (_, content) => {
    expect(decodeFile(encode(content))).toStrictEqual({
      ok: true,
      metadata: {},
      body: content,
      hasFrontmatter: false,
    });
  });

  test.each([
    ['LF', '---\nname: a\nloop: 1\n---\n', '3:7 invalid-type loop'],
    ['CRLF', '---\r\nname: a\r\nloop: 1\r\n---\r\n', '3:7 invalid-type loop'],
    ['a BOM', '\uFEFF---\nname: a\nloop: 1\n---\n', '3:7 invalid-type loop'],
    ['a BOM, on the first line', '\uFEFF---\nname: a\n', '1:1 unterminated'],
    ['an emoji, which is two columns', '---\n{😀é: a, loop: 1}\n---\n', '2:16 invalid-type loop'],
  ])('places a fault with %s', (_, content, fault) => {
    expect(faultsOf(decodeFile(encode(content)))).toEqual([fault]);
  });
});

test.each([
  ['empty', ''],
  ['blank', '\n  \n'],
  ['only comments', '# one\n  # two\n'],
  ['null', 'null\n'],
  ['a tilde', '~\n'],
  ['an empty map', '{}\n'],
])('a header that is %s decodes as an empty mapping', (_, header) => {
  expect(decodeFile(`---\n${header}---\nBody`)).toStrictEqual({
    ok: true,
    metadata: {},
    body: 'Body',
    hasFrontmatter: true,
  });
});

test.each([
  ['only the opener', '---'],
  ['only the opening line', '---\n'],
  ['no closer', '---\nname: a\n\nBody\n'],
  ['no closer and no last line ending', '---\nname: a'],
  ['a closer with a trailing blank', '---\nname: a\n--- \nBody\n'],
  ['a closer of four dashes', '---\nname: a\n----\nBody\n'],
  ['an indented closer', '---\nname: a\n ---\nBody\n'],
  ['a closer of dots', '---\nname: a\n...\nBody\n'],
  ['a lone CR before the closer', '---\nname: a\r---\nBody\n'],
  ['a lone CR after the closer', '---\nname: a\n---\rBody\n'],
  ['a line separator before the closer', '---\nname: a\u2028---\nBody\n'],
  ['a BOM before the closer', '---\nname: a\n\uFEFF---\nBody\n'],
])('a file with %s is unterminated', (_, content) => {
  expect(faultsOf(decodeFile(content))).toEqual(['1:1 unterminated']);
});

test.each([
  ['Latin-1 in the header', Buffer.from('---\nname: caf\xE9\n---\n', 'latin1')],
  ['Latin-1 in the body', Buffer.from('---\nname: a\n---\ncaf\xE9\n', 'latin1')],
  ['UTF-16 with a BOM', Buffer.from('\uFEFF---\nname: a\n---\n', 'utf16le')],
  ['a cut-off sequence', utf8('😀').subarray(0, 3)],
  ['an overlong sequence', Uint8Array.of(0xc0, 0xad)],
  ['an encoded surrogate', Uint8Array.of(0xed, 0xa0, 0x80)],
])('%s is invalid-encoding', (_, bytes) => {
  const result = decodeFile(bytes);
  expect(faultsOf(result)).toEqual(['1:1 invalid-encoding']);
  expect(onlyDiagnosticOf(result).hint).toMatch(/save the file as UTF-8/i);
  expect(onlyDiagnosticOf(result)).not.toHaveProperty('received');
});

test('a view into a larger buffer is read within its bounds', () => {
  const view = utf8('xx---\nname: a\n---\nBodyxx').subarray(2, -2);
  expect(decodeFile(view)).toMatchObject({ metadata: { name: 'a' }, body: 'Body' });
});

test('a body far past the header limit is returned whole', () => {
  const body = 'line\n'.repeat(100_000);
  expect(decodeFile(`---\nname: a\n---\n${body}`).body).toBe(body);
});
