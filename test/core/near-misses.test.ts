import { describe, expect, test } from 'vitest';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { blocksOf, linesOf } from '../../src/core/near-miss/blocks.js';
import { isOneEditApart } from '../../src/core/near-miss/distance.js';
import { keyOfLine } from '../../src/core/near-miss/key-line.js';
import { holdsAuthority, startsWithKeyMeant } from '../../src/core/near-miss/keys-in-text.js';
import { findMisspelledFields } from '../../src/core/near-miss/misspelled.js';
import { nearestName } from '../../src/core/near-miss/tool-names.js';
import { parseSource } from '../../src/core/source.js';
import { checkFrontmatter, D, defineProfile, profiles } from '../../src/index.js';
import { decodeFile, decodeHeader, diagnosticsOf, fileWith, onlyDiagnosticOf } from './helpers.js';

const STRICT = { strict: true };
const OFF = 'disable-model-invocation: true';
const HEADER = '---\nname: s\n---\n';
const between = (opener, closer = opener) => `${opener}\n${OFF}\n${closer}\nSort.\n`;

const AS_SAVED = [(text) => text, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`];

describe('a header that was meant', () => {
  const STROKES = [
    '\u2014',
    '\u2013\u2013\u2013',
    '\u2014-',
    '\u2212\u2212\u2212',
    '\uFF0D\uFF0D\uFF0D',
    '\u2500',
  ];
  const GARBLED = [
    '\\---',
    '\\-\\-\\-',
    '- - -',
    '--',
    '***',
    '___',
    '+++',
    '===',
    '&#45;&#45;&#45;',
    '<hr>',
    '&mdash;',
    '&dash;',
  ];
  const LICENCE = 'All rights reserved.\n'.repeat(40);

  test.each([
    ...[...STROKES, ...GARBLED].map((line) => [`between two lines of ${line}`, between(line), /three plain/]),
    ['with blank lines, as a formatter leaves it', `\\---\n\ntitle: a\n\n${OFF}\n\n\\---\n`, /three plain/],
    ...['# ---', '`---`', "'''"].map((line) => [
      `between two lines of ${line}`,
      between(line),
      /three plain/,
    ]),
    ['with no opener, and blank lines', `title: a\n\n${OFF}\n\n---\n`, /no --- line opens/],
    ['as TOML', '+++\nname = "s"\n+++\n', /three plain/],
    ['below a BOM that was read as Latin-1', between('\u00EF\u00BB\u00BF---', '---'), /no --- line opens/],
    ['in a fence', `\`\`\`yaml\n${between('---')}\`\`\`\n`, /code fence/],
    ['in a fence with no dashes', between('~~~yaml', '~~~'), /code fence/],
    ['with its key on the opener', `--- ${OFF}\n---\n`, /text after it/],
    ['with an unowned key on the opener', `---title: a\n${OFF}\n---\n`, /names a language/],
    ['on one line', `--- title: a ${OFF} ---\n`, /text after it/],
    ['with no opener and an unowned key first', `title: a\n\n# b\n${OFF}\n---\n`, /no --- line opens/],
    ['with no opener and a comment first', `# b\n${OFF}\n---\n`, /no --- line opens/],
    ['with no delimiter', `title: a\n${OFF}\n\nSort.\n`, /no --- line opens/],
    ['below a long comment', `<!--\n${LICENCE}-->\n\n${between('---')}`, /Text stands above/],
    ['below a comment with a fence', `<!--\n\`\`\`\n${LICENCE}-->\n${between('---')}`, /Text stands above/],
    ['below many # lines', `${'# a\n'.repeat(40)}\n${between('---')}`, /Text stands above/],
    ['below many // lines', `${'// a\n'.repeat(40)}${between('---')}`, /Text stands above/],
    ['below many blank lines', `${'\n'.repeat(40)}${between('---')}`, /Blank lines/],
    ['below a /* comment', `/*\n${LICENCE}*/\n${between('---')}`, /Text stands above/],
    ['below a {# comment', `{#\n${LICENCE}#}\n${between('---')}`, /Text stands above/],
    ['inside a comment', `<!--\n${between('---')}-->\n`, /Text stands above/],
    ['with broken YAML', `\n---\ntitle: a\nand more\n${OFF}\n---\n`, /Blank lines/],
    ['in braces', `\n---\n{title: a, ${OFF}}\n---\n`, /Blank lines/],
    ['with a fence and dashes in a value', `\n---\nx: |\n  \`\`\`\n  ---\n${OFF}\n---\n`, /Blank lines/],
    ['with only a misspelled key', '\n---\ndisable_model_invocation: true\n---\n', /Blank lines/],
    ['with only keys in capitals', '\u2014\nName: s\nAllowed Tools: Read\n\u2014\n', /three plain/],
    ['with blanks after the opener, whatever follows', '---\t\nProse --- more.\n', /trailing blanks/],
    ['below the first', `${HEADER}\n${between('---')}`, /below the closing/],
    ['below the first and a comment', `${HEADER}<!-- a -->\n${between('\u2014')}`, /below the closing/],
    ['below two others', `${HEADER}---\nv: 1\n${between('---')}`, /below the closing/],
    ['going on below the closer', `${HEADER}${OFF}\n---\n`, /below the closing/],
    ['going on with an unowned key', `${HEADER}v: 1\n${OFF}\n\nSort.\n`, /below the closing/],
    ['going on with a misspelled key', `${HEADER}\nallowed_tools: Read\n\nSort.\n`, /below the closing/],
    ['below the first, with a comment first', `${HEADER}---\n# a\n${OFF}\n---\n`, /below the closing/],
    ['below the first, and never closed', `${HEADER}---\nv: 1\n\n${OFF}\n\nSort.\n`, /below the closing/],
    ['as TOML without blanks', '+++\nname="s"\n+++\n', /three plain/],
    ['between two like lines below text', `Title\n\n${between('+++')}`, /Text stands above/],
    ['below text, with more on the opener', `Title\n\n${between('--- a', '---')}`, /Text stands above/],
    ['below a fence and a blank line', `\n\`\`\`\n${between('---')}`, /code fence/],
    ['with many dashes and text', between('---- a', '---'), /too many/],
    ['indented as a whole', `\n---\n# a\n  ${OFF}\n---\n`, /Blank lines/],
    ['with a description that is a sentence', 'description: Sorts the seeds by size.\n', /no --- line opens/],
    ['with only a switch that is misspelled', 'invocabl: false\n', /no --- line opens/],
    ['with only a descriptive key that is misspelled', 'argument_hint: a\n', /no --- line opens/],
    ['with keys on the opener after dashes', `---- - ${OFF}\n`, /too many/],
    ['going on below two blank lines', `${HEADER}\n\n${OFF}\n\nSort.\n`, /below the closing/],
    ['with only a key in camel case', 'allowedTools: Read\n', /no --- line opens/],
    ['with only a key that starts with a capital', 'Allowed_tools: Read\n', /no --- line opens/],
    ['with only a value of two words', 'model: a b.\n', /no --- line opens/],
    ['with only a value that names a variable', 'model: $MODEL\n', /no --- line opens/],
    ['with only a value that holds a dot', 'allowed-tools: Read and run a.sh\n', /no --- line opens/],
    ['below an empty header', `---\n---\n\n${OFF}\n`, /closed before/],
  ])('%s', (_, content, hint) => {
    for (const saved of AS_SAVED) {
      expect(decodeFile(saved(content)).ok).toBe(true);
      expect(onlyDiagnosticOf(decodeFile(saved(content), 'skill', STRICT))).toMatchObject({
        code: 'malformed-delimiter',
        hint: expect.stringMatching(hint),
      });
    }
  });

  test('comes with no missing key', () => {
    const result = decodeFile(`<!-- a -->\n${fileWith('name: a\ndescription: b')}`, 'claude-agent', STRICT);
    expect(onlyDiagnosticOf(result).code).toBe('malformed-delimiter');
  });
});

test.each([
  ['a fenced example', `Start so:\n\n\`\`\`yaml\n${between('---')}\`\`\`\n`],
  ['a fenced example below a heading', `# Template\n\n\`\`\`\n${between('---')}\`\`\`\n`],
  ['a fenced example below a label', `Example:\n\`\`\`\n${between('---')}\`\`\`\n`],
  ['a fence of code', '```js\nconst a = {\nname: "b",\n};\n```\n'],
  ['rules around a note', '\n---\n\nNote: sort by size.\n\n---\n'],
  ['rules around labels', '\n---\n\nTools: a spade.\nContext: a shed.\n\n---\n'],
  ['a label', 'Arguments: $ARGUMENTS\n\n---\n\nSort.\n'],
  ['a sentence between rules', '\n---\n\ncontext: you are in a shed.\n\n---\n'],
  ['a label after a dash', '\u2014 Context: a shed\n'],
  ['an indented example', '# Template\n\n    ---\n    name: a\n    ---\n'],
  ['a key far above an underlined heading', '# Output\n\nname: a\n\nNotes\n---\n'],
  ['a label above a rule', '\n---\nContext: a shed\nSort.\n---\n'],
  ['a label below a rule', '\n---\n\nContext: a shed\n---\n'],
  ['a word that is near a descriptive key', 'descriptions: a\n'],
  ['a label and prose between rules', '\n---\nModel: a\nSort.\n---\n'],
  ['a label set apart from its rule', '\n---\n\nModel: a\n---\n'],
  ['a label of two words', 'Allowed tools: a spade\n'],
  ['a sentence after two blanks', 'context:  you are in a shed.\n'],
  ['a value that the host fills in', 'arguments:  $1\n'],
  ['a label in capitals', 'CONTEXT: a shed\n'],
  ['a bold label', '**Name:** seeds\n**Description:** small\n---\n'],
  ['a word that is near a key', 'path: $ARGUMENTS\n'],
  ['a table', '| name: | b |\n| --- | --- |\n| description: | d |\n'],
  ['a list', '- name: a\n- description: b\n---\n'],
  ['a list of flags', 'Flags:\n- --name: a\n'],
  ['nested keys', 'Inputs:\n  name: a\n'],
  ['JSON', '{\n"name": "a"\n}\n'],
  ['a key below a heading', '# Output\n\nname: a\n'],
  ['a key below an underlined heading', 'Output\n======\n\nname: a\n'],
  ['a key in a later paragraph', 'Task: answer so.\n\nname: a\n\n---\n'],
  ['a key in prose between rules', 'Text.\n\n---\n\nAnswer so.\n\nname: a\n\n---\n'],
])('%s is no near miss, with or without a header above it', (_, body) => {
  for (const saved of AS_SAVED) {
    for (const above of ['', HEADER])
      expect(decodeFile(saved(above + body), 'claude-skill', STRICT).ok).toBe(true);
  }
});

test.each([
  ['at once in a fence', `\`\`\`\n${between('---')}\`\`\`\n`],
  ['indented', `\n    ---\n    ${OFF}\n    ---\n`],
  ['below a heading and prose', `---\n# Template\n${OFF}\nSort it.\n---\n`],
  ['below a note and a rule', `v: 1\n\n${between('---')}`],
  ['below a quotation', `> Start so.\n${between('---')}`],
  ['below a heading', `\n# Template\n\n${between('---')}`],
])('a body may show a header %s', (_, body) => {
  expect(decodeFile(HEADER + body, 'skill', STRICT).ok).toBe(true);
});

describe('a text is cut into blocks', () => {
  const isEntry = ({ text }) => text.includes(':');
  const cut = (text) => [...blocksOf(linesOf(text, 0), isEntry, () => false)];

  // Each block is given as the numbers of its lines of YAML and of prose.
  test.each([
    ['a:\n  b\n- c\n]\nd-e\nf:', '4 2'],
    ['- a\nb:', '0 2'],
    ['a\n&mdash;b', '0 1, 0 0'],
    ['# a\n  b', '1 1'],
    ['a\n  ---\nb', '0 1, 0 1'],
    ['a:\n  ---\n \n---\nb:', '2 0, 1 0'],
    ['a: >-2 \n  ```\nb:', '3 0'],
    ['a: |b\n  ```\nb:', '1 0'],
    ['a: b ```\n    ```\nc:', '3 0'],
    ['a:\n-b\n- ---b\n\u2014b', '3 0, 0 0'],
    ['a\n'.repeat(30), '0 21'],
  ])('%j gives %s', (text, sizes) => {
    expect(
      cut(text)
        .map(({ yaml, prose }) => `${yaml.length} ${prose.length}`)
        .join(', '),
    ).toBe(sizes);
  });

  test('of which one that is padded past 100,000 lines is taken for a header', () => {
    const padded = (count) => decodeFile(`\n---\n${'#\n'.repeat(count)}`, 'skill', STRICT).ok;
    expect([padded(99_999), padded(100_000)]).toEqual([true, false]);
  });

  test('of which 40 are read', () => expect(cut('---\n'.repeat(50))).toHaveLength(40));

  test('at lines that know of a blank above them', () => {
    expect(Array.from(linesOf('a\rb\r\nc\n \nd', 0), (line) => line.isBelowBlank)).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });
});

describe('a misspelled key', () => {
  const found = (header, profile) =>
    checkFrontmatter({ source: 'a.md', content: fileWith(header), profile }).filter(
      ({ code }) => code === 'misspelled-field',
    );

  test.each([
    ...['tool', 'tols', 'toosl', 'Tool', 't\u043Eols', '\uFF54\uFF4F\uFF4F\uFF4C\uFF53'].map((key) => [
      'agent',
      key,
      'tools',
    ]),
    ...['allowed_tools', 'Allowed Tools', 'allowed-tool', 'allowed\u2013tools'].map((key) => [
      'agent',
      key,
      'tools',
    ]),
    ['agent', 'disalowed_tools', 'disallowedTools'],
    ['skill', 'Tool', 'allowed-tools'],
    ['skill', 'user\u2011invocable', 'user-invocable'],
    ['skill', 'disable\u2212model\u2014invocation', 'disable-model-invocation'],
    ['skill', 'contxt', 'context'],
    ['claude-skill', 'hook', 'hooks'],
    ['opencode-agent', 'permissions', 'permission'],
    ['opencode-agent', 'disabled', 'disable'],
  ])('in %s, %s stands for %s', (profile, key, field) => {
    expect(found(`${key}: a`, profile)).toMatchObject([{ field }]);
  });

  test.each(Object.keys(profiles))('is never one that %s owns', (profile) => {
    const header = ['agent', 'agents', 'mode', 'model', 'tools', 'disallowedTools', 'disallowed-tools'];
    const content = fileWith(header.map((key) => `${key}: a`).join('\n'));
    const blamed = checkFrontmatter({ source: 'a.md', content, profile })
      .filter(({ code }) => code === 'misspelled-field')
      .map(({ line }) => header[line - 2]);
    expect(blamed.filter((key) => fieldsOf(profiles[profile]).has(key))).toEqual([]);
  });

  test.each([
    ['claude-skill', 'agents'],
    ['copilot-agent', 'agent'],
  ])('in %s, %s is a key of its own', (profile, key) => expect(found(`${key}: a`, profile)).toEqual([]));

  test("is near a user's short key only if that has authority", () => {
    const fields = {
      date: D.string,
      note: D.describe(D.string, { authority: 'descriptive' }),
      deny: D.describe(D.stringList, { authority: 'deny-list' }),
    };
    expect(found('data: a\nnode: a\ndney: b', defineProfile({ name: 'plan', fields }))).toMatchObject([
      { field: 'deny' },
    ]);
  });

  test.each([
    ['allowed-tools: Read', /ignores this key, so this agent gets every tool\./],
    ['allowed-tools: Read\ndisallowedTools: Bash', /every tool that is not denied\./],
    ['allowed-tools: Read\ntools: Read', /ignores this key\./],
    ['allowed-tools: Read\nmodel: a\nmaxTurns: 1', /every tool\./],
    ['disallowed_tools: Read', /ignores this key, so it restricts nothing\./],
    ['Model: a', /ignores this key\./],
  ])('says what follows from %j', (header, hint) => {
    expect(diagnosticsOf(decodeHeader(header, 'agent', STRICT))[0].hint).toMatch(hint);
  });

  test('gives every tool only if it lists tools', () => {
    expect(found('Agents: a', 'copilot-agent')[0].hint).not.toMatch(/every tool/);
  });

  test('is not said to be ignored by a host that refuses it', () => {
    expect(found('tool: a', 'gemini-agent')[0].hint).toMatch(/refuses/);
  });

  test('has a suggestion, unless that would make a duplicate', () => {
    const fields = fieldsOf(profiles.agent);
    const faultIn = (header) =>
      findMisspelledFields(parseSource(fileWith(header), 'frontmatter', fields).root, fields, false)[0];
    expect(faultIn('"tool": Read').suggestion.edits).toEqual([{ start: 4, end: 10, text: 'tools' }]);
    expect(faultIn('tool: Read').suggestion.title).toBe('Write "tools"');
    expect(faultIn('tool: Read\ntools: Read').suggestion).toBeUndefined();
  });
});

test.each([
  ['ab', 'ba', true],
  ['a', 'b', true],
  ['', 'a', true],
  ['ab', 'a😀b', true],
  ['ab', 'ab', false],
  ['ab', 'abcd', false],
  ['abc', 'cba', false],
])('%j and %j are one edit apart: %s', (first, second, expected) => {
  expect([isOneEditApart(first, second), isOneEditApart(second, first)]).toEqual([expected, expected]);
});

test.each([
  ['  "tools" : a', 'tools'],
  ['\u201Ctools\u201D\uFF1Aa', 'tools'],
  ['a "b": c', 'a "b"'],
  ['"a" b: c', '"a" b'],
  ['tools', undefined],
])('the key of the line %j is %j', (line, key) => expect(keyOfLine(line)).toBe(key));

test.each([
  ['context: a full shed', true, true],
  ['Context: fork', true, true],
  ['Context:fork', true, true],
  ['con_text: a', true, true],
  ['CONTEXT: a', true, true],
  ['Context: a fork', false, false],
  ['Context:', false, false],
  ['metadata: a', true, false],
  [`see user invocable${' '.repeat(200)}: b`, false, true],
])('%j starts with a key: %s, and holds authority: %s', (text, starts, holds) => {
  const fields = fieldsOf(profiles.skill);
  expect([startsWithKeyMeant(text, fields), holdsAuthority(text, fields)]).toEqual([starts, holds]);
});

test.each([
  ['Basx', 'Bash'],
  ['Xash', 'Bash'],
  ['LSX', 'LSP'],
  ['Cx', undefined],
])('the tool nearest to %s is %s', (name, nearest) => {
  expect(nearestName(name, { names: ['Bash', 'LSP', 'Cd'] })).toBe(nearest);
});

test('a loose opener that nothing closes is a rule', () => {
  expect(decodeFile('--- \nSort.\n', 'skill', STRICT).ok).toBe(true);
});
