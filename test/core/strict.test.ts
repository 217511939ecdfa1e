import { describe, expect, test } from 'vitest';
import { D, decodeFrontmatter, defineProfile } from '../../src/index.js';
import { decodeFile, decodeHeader, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

const STRICT = { strict: true };

describe('malformed-delimiter', () => {
  test.each([
    ['no opener', 'tools: Read\n---\n', 1, /no --- line opens/],
    ['no opener, after a BOM', '\uFEFFtools: Read', 1, /no --- line opens/],
    ['a blank after the opener', '--- \ntools: Read\n---\n', 1, /trailing blanks/],
    ['a blank after the opener, with CRLF', '--- \r\ntools: Read\r\n---\r\n', 1, /trailing blanks/],
    ['a blank after the opener, with CR', '--- \rtools: Read\r---\r', 1, /trailing blanks/],
    ['a zero-width space after the opener', '---\u200B\ntools: Read\n---\n', 1, /invisible/],
    ['text after the opener', '--- header\ntools: Read\n---\n', 1, /text after it/],
    ['a language after the opener', '---yaml\ntools: Read\n---\n', 1, /names a language/],
    ['four dashes', '----\ntools: Read\n----\n', 1, /too many dashes/],
    ['an indented opener', '  ---\ntools: Read\n---\n', 1, /stand before/],
    ['a zero-width space before the opener', '\u200B---\ntools: Read\n---\n', 1, /stand before/],
    ['two BOMs', '\uFEFF\uFEFF---\ntools: Read\n---\n', 1, /stand before/],
    ['lone CRs', '---\rtools: Read\r---\r', 1, /lone CR/],
    ['blank lines above', '\n \n---\ntools: Read\n---\n', 3, /Blank lines/],
    ['a title above', '# Title\n---\ntools: Read\n---\n', 2, /Text stands above/],
    ['backticks above that are no fence', 'Use ```\n    ```\n---\ntools: Read\n', 3, /Text stands above/],
    ['a rule above', '--- \nText\n---\ntools: Read\n---\n', 3, /Text stands above/],
    ['an opener on line 20', `${'\n'.repeat(19)}---\ntools: Read\n---\n`, 20, /Blank lines/],
    ['an opener on line 20, with CRLF', `${'\r\n'.repeat(19)}---\r\ntools: Read\r\n`, 20, /Blank lines/],
    ['unowned keys first', '--- \nauthor: a\n# note\ntools: Read\n---\n', 1, /trailing blanks/],
    ['a key far down', `--- \n${'# a\nkey:\n  - b\n- c\n\nk: v\n'.repeat(9)}tools: Read\n`, 1, /trailing/],
    ['an indented key', '--- \n  tools: Read\n---\n', 1, /trailing blanks/],
    ['a double-quoted key', '--- \n"tools" : Read\n---\n', 1, /trailing blanks/],
    ['a single-quoted key', "--- \n'tools': Read\n---\n", 1, /trailing blanks/],
    ['UTF-16 read as UTF-8', Buffer.from('---\ntools: Read\n---\n', 'utf16le'), 1, /UTF-16/],
    ['a doubled opener', '---\n---\ntools: Read\n---\n', 3, /closed before its first key/],
  ])('%s', (_, content, line, hint) => {
    expect(decodeFile(content, 'agent').metadata).toStrictEqual({});
    expect(decodeFile(content, 'agent', { strict: false }).metadata).toStrictEqual({});

    const result = decodeFile(content, 'agent', STRICT);
    expect(faultsOf(result)).toEqual([`${line}:1 malformed-delimiter`]);
    expect(onlyDiagnosticOf(result).hint).toMatch(hint);
  });

  test('covers the faulty line', () => {
    const diagnostic = onlyDiagnosticOf(decodeFile('\n--- x\r\ntools: Read\n', 'agent', STRICT));
    expect(diagnostic).toMatchObject({ endLine: 2, endColumn: 6, received: '--- x' });
  });

  test.each([
    ['an empty file', ''],
    ['an indented rule above prose and a rule', ' ---\nText\n\n---\n'],
    ['plain Markdown', '# Title\n\nText\n'],
    ['a first line with an unowned key', 'Note: read this\n'],
    ['a first line that is an owned word', 'tools\n'],
    ['a first line that only ends in an owned word', 'My "tools": none\n'],
    ['an owned word and one more letter', 'toolsy\n'],
    ['an owned key below, with no dashes', '# Title\ntools: Read\n'],
    ['rules with prose between them', 'Text\n---\nNote: prose\n---\n'],
    ['dashes inside a line', 'Text --- more\ntools: Read\n'],
    ['an example in a backtick fence', 'Example:\n```yaml\n---\ntools: Read\n---\n```\n'],
    ['an example in a tilde fence', 'Example:\n   ~~~\n---\ntools: Read\n---\n'],
    ['dashes on line 21', `${'Text\n\n'.repeat(10)}---\ntools: Read\n---\n`],
    ['a key far below a rule and prose', `Text\n---\n${'Some prose: here.\n'.repeat(30)}tools: Read\n`],
    ['a key below a second rule on line 21', `Text\n---\n${'\n'.repeat(18)}---\ntools: Read\n`],
    ['U+0000 below the first line', 'Text\n\0\n'],
    ['an empty header above prose', '---\n---\nText\n---\ntools: Read\n'],
  ])('is not found in %s', (_, content) => {
    const result = decodeFile(content, 'agent', STRICT);
    expect(result.ok).toBe(true);
    expect(result).toStrictEqual(decodeFile(content, 'agent'));
  });
});

describe('misspelled-field', () => {
  test.each([
    ['letter case', 'skill', 'Name', 'name'],
    ['an underscore', 'skill', 'disable_model_invocation', 'disable-model-invocation'],
    ['camel case', 'skill', 'allowedTools', 'allowed-tools'],
    ['kebab case', 'agent', 'max-turns', 'maxTurns'],
    ['a zero-width space', 'agent', 'to\u200Bols', 'tools'],
    ['a soft hyphen and a variation selector', 'agent', 'to\u00ADols\uFE0F', 'tools'],
    ['a no-break space', 'agent', '\u00A0tools', 'tools'],
    ['blanks in quotes', 'agent', '" tools "', 'tools'],
    ['a dropped letter', 'skill', 'descrption', 'description'],
    ['a dropped first letter', 'skill', 'escription', 'description'],
    ['a dropped last letter', 'agent', 'maxTurn', 'maxTurns'],
    ['an added letter', 'agent', 'dissallowedTools', 'disallowedTools'],
    ['an added last letter', 'skill', 'descriptions', 'description'],
    ['an added emoji', 'skill', 'descri😀ption', 'description'],
    ['a changed letter', 'skill', 'user-invokable', 'user-invocable'],
    ['a Cyrillic letter', 'agent', 'm\u0430xTurns', 'maxTurns'],
    ['swapped neighbours', 'skill', 'descritpion', 'description'],
    ["a skill's tool key", 'agent', 'allowed-tools', 'tools'],
    ["a skill's tool key in camel case", 'agent', 'allowedTools', 'tools'],
    ["an agent's tool key", 'skill', 'tools', 'allowed-tools'],
    ["an agent's tool key in claude-skill", 'claude-skill', 'tools', 'allowed-tools'],
  ])('%s', (_, profile, key, field) => {
    const header = `note: a\n${key}: b`;
    expect(metadataOf(decodeHeader(header, profile))).toStrictEqual({});

    const result = decodeHeader(header, profile, STRICT);
    expect(faultsOf(result)).toEqual([`3:1 misspelled-field ${field}`]);
    expect(onlyDiagnosticOf(result)).toMatchObject({
      expected: expect.stringContaining(`"${field}"`),
      hint: expect.stringContaining('The host ignores this key'),
      received: key,
    });
  });

  test.each([
    ['an unrelated key', 'author: a'],
    ['one edit from a key of five letters', 'mode: a'],
    ['one edit from a key of seven letters', 'licence: a'],
    ['two dropped letters', 'descrptin: a'],
    ['two added letters', 'descriptioned: a'],
    ['two changed neighbours', 'descrixyion: a'],
    ['a letter moved left, beside a changed one', 'descritxion: a'],
    ['a letter moved right, beside a changed one', 'descrixpion: a'],
    ['a swap and a change', 'edscriptiom: a'],
    ['a nested key', 'note: {Name: a}'],
  ])('is not found in %s', (_, entry) => {
    expect(metadataOf(decodeHeader(`name: a\n${entry}`, 'skill', STRICT))).toStrictEqual({ name: 'a' });
  });

  test("follows a user's profile, whose owned keys may be near each other", () => {
    const profile = defineProfile({
      name: 'review',
      fields: { reviewer: D.string, reviewers: D.stringList },
    });
    expect(metadataOf(decodeHeader('reviewers: a', profile, STRICT))).toStrictEqual({ reviewers: ['a'] });
    expect(faultsOf(decodeHeader('reveiwer: a', profile, STRICT))).toEqual(['2:1 misspelled-field reviewer']);
  });

  test('accumulates with other failures, in source order', () => {
    expect(
      faultsOf(decodeHeader('model: 1\nName: a\ndescription: 2\nTools: b', 'claude-agent', STRICT)),
    ).toEqual([
      '2:8 invalid-type model',
      '3:1 misspelled-field name',
      '4:14 invalid-type description',
      '5:1 misspelled-field tools',
      '6:1 missing-field name',
    ]);
  });
});

test.each([
  ['a comment in a value', 'skill', 'description: Fixes issue #12'],
  ['a lossy number', 'skill', 'metadata: {version: 3.20}'],
  ['an ambiguous list', 'skill', 'allowed-tools: Bash Write, Edit'],
  ['an unknown field', 'agentskills', 'name: a\ndescription: b\nauthor: c'],
])('strict leaves %s to the checker', (_, profile, header) => {
  expect(metadataOf(decodeHeader(header, profile, STRICT))).toEqual(
    metadataOf(decodeHeader(header, profile)),
  );
});

test.each([
  ['a long line below the opener', `--- \n# ${'x'.repeat(70_000)}\ntools: Read\n---\n`],
  ['a long line above it', `${'x'.repeat(70_000)}\n---\ntools: Read\n---\n`],
  ['very many lines', `--- ${'\n'.repeat(200_000)}tools: Read\n---\n`],
])('padding with %s hides no malformed delimiter', (_, content) => {
  const { diagnostics } = decodeFrontmatter({ source: 'a.md', content, profile: 'agent', strict: true });
  expect(diagnostics.map(({ code }) => code)).toEqual(['malformed-delimiter']);
});

test('a header that was not recognised hides the missing keys, and no other fault', () => {
  const result = decodeFile('---\ntool: a\nmaxTurns: 0\n---\n---\nname: a\n---\n', 'claude-agent', STRICT);
  expect(faultsOf(result)).toEqual([
    '2:1 misspelled-field tools',
    '3:11 invalid-value maxTurns',
    '5:1 malformed-delimiter',
  ]);
});

describe("a near miss of a user's own key", () => {
  const net = D.struct({ egress: D.boolean });
  const profile = defineProfile({
    name: 'job',
    extends: 'agent',
    fields: {
      sandbox: D.boolean,
      env: D.record(D.nullable(net)),
      steps: D.array(net),
      on: D.discriminatedUnion('kind', {
        cron: D.struct({ zone: D.string }),
        push: D.struct({ zones: D.json }),
      }),
    },
  });

  test.each([
    ['sandbx: true', '2:1 misspelled-field sandbox'],
    ['evn: {}', '2:1 misspelled-field env'],
    ['steps: [{}, {egres: false}]', '2:14 misspelled-field steps.egress'],
    ['env: {SECRET: {Egress: false}}', '2:16 misspelled-field env.egress'],
    ['on: {kind: cron, zones: UTC}', '2:18 misspelled-field on.zone'],
  ])('%s is refused under strict, and only then', (header, fault) => {
    expect(faultsOf(decodeHeader(header, profile, { strict: true }))).toEqual([fault]);
    expect(decodeHeader(header, profile).ok).toBe(true);
  });

  test.each([
    'end: 1',
    'or: 1',
    'mode: a',
    'env: {egres: {}}',
    'on: {kind: push, zones: 1}',
    'other: {sandbx: 1}',
  ])('%s is none', (header) => expect(decodeHeader(header, profile, { strict: true }).ok).toBe(true));
});

test('a record that comes after a struct in a union hides no near miss', () => {
  const [struct, record] = [D.struct({ sandbox: D.boolean }), D.record(D.json)];
  const isAccepted = (x) =>
    decodeFrontmatter({
      source: 'a',
      content: '---\nx: {sandbx: true}\n---',
      profile: defineProfile({ name: 'a', fields: { x } }),
      ...STRICT,
    }).ok;
  expect([D.union(struct, record), D.union(record, struct)].map(isAccepted)).toEqual([false, true]);
});
