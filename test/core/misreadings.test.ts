// Text that yaml, left alone, accepts and reads wrongly or only in part.
import { describe, expect, test } from 'vitest';
import { decodeFile, faultsOf, fileWith, onlyDiagnosticOf } from './helpers.js';

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('with %s', (_, ending) => {
  const decode = (header) => decodeFile(fileWith(header).replaceAll('\n', ending), 'agent');

  test.each([
    ['after a value', 'disallowedTools: []: Bash', '2:20'],
    ['below a value', 'disallowedTools: Read\n  : Bash', '3:3'],
    ['in a list', 'disallowedTools:\n  - Read\n  :\n  - Bash', '4:3'],
    ['above a key, which it would swallow', 'name: "a"\n  :\n  disallowedTools: Bash', '3:3'],
    ['below its key', 'name: a\ntools\n  : Bash', '4:3'],
    ['below its key and a comment', 'name: a\n"tools" # why: this\n  : Bash', '4:3'],
  ])('a stray colon %s is refused', (_, header, place) => {
    const result = decode(header);
    expect(faultsOf(result)).toEqual([`${place} yaml-syntax`]);
    expect(onlyDiagnosticOf(result)).toMatchObject({
      expected: expect.stringMatching(/colon/),
      received: ':',
    });
  });

  test.each([
    ['"C:\\"', '"'],
    ['"C:\\\\\\"', '"'],
    ["'a''", "'"],
  ])('the escaped quote of %s closes nothing', (value, quote) => {
    const result = decode(`name: ${value}\ntools: Bash\nnote: b${quote}`);
    expect(faultsOf(result)).toEqual(['2:7 yaml-syntax']);
    expect(onlyDiagnosticOf(result)).toMatchObject({
      expected: 'a closing quote',
      hint: expect.stringMatching(/last quote is escaped/),
      received: value,
    });
  });

  test.each([
    ['in the last value', 'name: a\nnote: "b c', '3:7', '"b c'],
    ['above other keys', "name: 'a\ntools: Bash\nnote: b", '2:7', "'a"],
    ['above a quoted value', 'name: "a\ntools: "Bash"', '2:7', '"a'],
    ['above a backslash', 'name: "a\nnote: C:\\data', '2:7', '"a'],
    ['on several lines', 'name: "a\n  b\n  c\nnote: "d"', '2:7', '"a'],
    ['with a curly partner', 'name: "a\u201D\ntools: Bash', '2:7', '"a\u201D'],
    ['in a nested map', 'note:\n  a: "b\n  c: "d"', '3:6', '"b'],
    ['in a list', "tools:\n  - 'Read\n  - 'Bash'", '3:5', "'Read"],
    ['in brackets', 'tools: ["Read", "Bash]\nname: a', '2:17', '"Bash]'],
    ['in a key', 'name: a\n"tools: Bash\nnote: b', '3:1', '"tools: Bash'],
    ['with nothing after it', 'name: "\ntools: Bash', '2:7', '"'],
  ])('an unclosed quote %s is reported where it opens', (_, header, place, received) => {
    const result = decode(header);
    expect(faultsOf(result)).toEqual([`${place} yaml-syntax`]);
    expect(onlyDiagnosticOf(result)).toMatchObject({
      expected: 'a closing quote',
      hint: expect.stringMatching(/quote is not closed/),
      received,
    });
  });

  test.each(['"a\\\n\n  b"', '"a\\\\\\\n  \n  b"'])('parsers disagree on %j, so it is refused', (value) => {
    const result = decode(`name: ${value}`);
    expect(faultsOf(result)).toEqual(['2:7 unsupported-yaml']);
    expect(onlyDiagnosticOf(result)).toMatchObject({
      endLine: 4,
      hint: expect.stringMatching(/Write the line break as \\n/),
    });
  });

  test.each([
    ['a blank before a colon', 'name : a', 'a'],
    ['an empty key in the column of its map', 'name: a\n: b\nnote:\n  c: d\n  : e', 'a'],
    ['an empty key that starts its map', 'name: a\nnote:\n  - : b', 'a'],
    ['a colon below its key in braces', '{name\n  : a}', 'a'],
    ['an escaped backslash before the closing quote', 'name: "C:\\\\"', 'C:\\'],
    ['an escaped quote before the closing one', 'name: "a \\"b\\""', 'a "b"'],
    ['a doubled quote before the closing one', "name: '''a'''", "'a'"],
    ['quotes in plain text', 'name: it\'s a\\"', 'it\'s a\\"'],
    ['an escaped line break', 'name: "a\\\n  b"', 'ab'],
    ['a blank line after an escaped backslash', 'name: "a\\\\\n\n  b"', 'a\\\nb'],
    ['a blank line after a backslash in single quotes', "name: 'a\\\n\n  b'", 'a\\\nb'],
  ])('%s is accepted', (_, header, name) => {
    expect(decode(header).metadata).toStrictEqual({ name });
  });

  test.each(['#note', '# note', ' #note', '#one\n#two', '\n# note', ' \n#one\n\n# two\n'])(
    'a value below %j does not swallow the next key',
    (comment) => {
      expect(decode(`name:\n${comment}\n  a\ndisallowedTools: Bash`).metadata).toStrictEqual({
        name: 'a',
        disallowedTools: ['Bash'],
      });
    },
  );

  test('nor does a nested one, below a comment at any indentation', () => {
    for (const comment of ['#note', '  #note', '\n # note']) {
      const header = `name: a\nmetadata:\n  b:\n${comment}\n    c\n  d: e`;
      const { metadata } = decodeFile(fileWith(header).replaceAll('\n', ending), 'skill');
      expect(metadata).toStrictEqual({ name: 'a', metadata: { b: 'c', d: 'e' } });
    }
  });

  test('a key on which parsers disagree is refused as a value is', () => {
    expect(faultsOf(decode('{"tools\\\n\n  ": Bash}'))).toEqual(['2:2 unsupported-yaml']);
  });
});
