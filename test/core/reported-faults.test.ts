// Kinds of file that have tripped other hosts' parsers, going by their users' bug reports.
import { expect, test } from 'vitest';
import { decodeFile, decodeHeader, faultsOf, metadataOf } from './helpers.js';

test.each([
  ['a BOM', '\uFEFF---\nname: tides\n---\n\nRead the gauge.\n', '\nRead the gauge.\n'],
  ['CRLF', '---\r\nname: tides\r\n---\r\n\r\nRead the gauge.\r\n', '\r\nRead the gauge.\r\n'],
  ['a closer at the end of the file', '---\nname: tides\n---', ''],
  ['a rule in the body', '---\nname: tides\n---\nEbb\n\n---\n\nFlood\n', 'Ebb\n\n---\n\nFlood\n'],
])('%s loses neither header nor body', (_, content, body) => {
  expect(decodeFile(content)).toStrictEqual({
    ok: true,
    metadata: { name: 'tides' },
    body,
    hasFrontmatter: true,
  });
});

test.each([
  ['a blank after the opener', '--- \nname: tides\n---\nRead the gauge.\n'],
  ['a box of four dashes', '----\nWarning: slippery steps.\n----\n'],
])('%s is no header, and loses no text', (_, body) => {
  expect(decodeFile(body)).toStrictEqual({ ok: true, metadata: {}, body, hasFrontmatter: false });
});

test('an unclosed header does not take keys from the body', () => {
  const content = '---\nname: tides\n\nRead the gauge.\nallowed-tools: Bash\n';
  expect(faultsOf(decodeFile(content))).toEqual(['1:1 unterminated']);
});

test.each([
  ['a comment in a value', 'skill', 'description: Reads gauge #2 hourly', { description: 'Reads gauge' }],
  ['a hint in brackets', 'skill', 'argument-hint: [port: any]', { 'argument-hint': '[port: any]' }],
  ['a literal block', 'skill', 'description: |\n  Ebb.\n  Flood.', { description: 'Ebb.\nFlood.\n' }],
  [
    'comments, a folded block and a block list',
    'skill',
    '# by hand\ndescription: >-\n  Reads\n  tides.\nallowed-tools:\n  - Read',
    { description: 'Reads tides.', 'allowed-tools': ['Read'] },
  ],
  [
    'an owned key nested under another',
    'skill',
    'name: tides\nmetadata:\n  port:\n    name: Brest',
    { name: 'tides', metadata: {} },
  ],
  ['nested metadata', 'skill', 'metadata:\n  ports: [a, b]\n  unit: m', { metadata: { unit: 'm' } }],
  ['a version that is a number', 'skill', 'metadata:\n  version: 1.10', { metadata: { version: 1.1 } }],
  ['a quoted boolean as text', 'skill', 'description: "true"', { description: 'true' }],
  [
    'tools with blanks in their arguments',
    'skill',
    'allowed-tools: Bash(date -u *) Bash(cut -f 2) Grep',
    { 'allowed-tools': ['Bash(date -u *)', 'Bash(cut -f 2)', 'Grep'] },
  ],
  ['an empty list of tools', 'agent', 'tools: []', { tools: [] }],
  ["a skill's key in an agent", 'agent', 'name: tides\nallowed-tools: Read', { name: 'tides' }],
  ["another host's key", 'agent', 'name: tides\ncolor: teal', { name: 'tides' }],
])('%s is read as YAML reads it', (_, profile, header, metadata) => {
  expect(metadataOf(decodeHeader(header, profile))).toStrictEqual(metadata);
});

test.each([
  ['a colon in a description', 'skill', 'description: Knows two tides: ebb and flood', '2:14 yaml-syntax'],
  ['an unquoted glob', 'skill', 'name: tides\npaths: **/*.tsv', '3:8 yaml-syntax'],
  ['no space after the colon', 'agent', 'disallowedTools:Bash', '2:1 root-type'],
  ['a repeated unowned key', 'skill', 'port: Brest\nport: Cork', '3:1 duplicate-key'],
  ['a list indented with tabs', 'agent', 'tools:\n\t- Glob\n\t- Read', '3:1 yaml-syntax'],
  ['a name of digits', 'skill', 'name: 1953', '2:7 invalid-type name'],
  ['a quoted flag', 'skill', 'user-invocable: "false"', '2:17 invalid-type user-invocable'],
  ['an unclosed list', 'skill', 'ports: [Brest, Cork', '3:1 yaml-syntax'],
])('%s is refused, and again on a second reading', (_, profile, header, fault) => {
  const first = decodeHeader(header, profile);
  expect(faultsOf(first)).toEqual([fault]);
  expect(decodeHeader(header, profile)).toStrictEqual(first);
});
