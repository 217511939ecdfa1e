import fc from 'fast-check';
import { expect, test } from 'vitest';
import { actionFor } from '../../../src/authority/ordered-rules.js';
import { check, compare } from '../../support/engine.js';
import { codesOf, effective, file, findingsIn, suggested, testCodes, testPlaces } from '../support.js';

testCodes('opencode-agent', [
  ['mode: subagent\ncolor: "#ff5733"\ntools: {write: false, edit: false, notes_save: false}'],
  ['permission:\n  "*": deny\n  read: allow\n  bash: {"*": ask, "git status": allow, "rm *": deny}'],
  ['permission: deny'],
  ['tools: Bash', 'invalid-type'],
  ['tools: {bash: "false"}', 'invalid-type'],
  ['color: red', 'invalid-value'],
  ['permission: {bash: Deny}', 'invalid-value'],
  ['permission: {webfetch: {"*": deny}}', 'invalid-value'],
  ['permissions: {bash: deny}', 'misspelled-field'],
  ['tools: {Bash: false}', 'denies-nothing'],
  ['permission: {webfech: deny}', 'denies-nothing'],
  ...['\u201Cbash\u201D', '\u201C*\u201D', 'Web_Fetch', '"bash, edit"', 'bash;edit'].map((name) => [
    `permission:\n  ${name}: deny`,
    'denies-nothing',
  ]),
  ['permission: {"*": deny, Bash: deny}'],
  ['permission: {"bas*": deny, "my-notes_*": deny, todoread: deny}'],
  ['permission: {bash: deny, "*": allow}', 'ineffective-rule'],
  ['permission: {bash: {"rm *": deny, "*": ask}}', 'ineffective-rule'],
  ['permission: {webfetch: ask, "web*": allow}', 'ineffective-rule'],
  ['permission: {write: deny}', 'ineffective-rule'],
  ['permission: {write: deny, edit: deny}'],
  ['tools: {write: false, edit: true}', 'ineffective-rule'],
  ['tools: {apply_patch: false}', 'ineffective-rule'],
  ['tools: {bash: false}\npermission: {"*": allow, bash: deny}', 'ineffective-rule', 'ineffective-rule'],
  ['tools: {bash: false}\npermission: {bash: {"*": deny, ls: allow}}'],
  ['variant: 2024-01-01', 'host-misreads'],
  ['variant: "2024-01-01"\ndescription: a --- b'],
  ['---x: 1\npermission: deny', 'host-misreads'],
  ['permission: {bash: {a.: deny, "a.b*": allow, "a.*b": allow}}'],
  ['prompt: Be brief', 'ignored-field'],
  ['permissionMode: plan', 'ignored-field'],
  ['permission: {Bash: ask}', 'denies-nothing'],
  ['permission: {"*": deny, "a;b": deny}'],
  ['permission: {"bash*": deny}'],
  ['permission: {BASH: deny}', 'denies-nothing'],
  ['permission: {multiedit: ask}', 'ineffective-rule'],
  ['permission: {patch: deny}', 'ineffective-rule'],
  ['permission: {bash: ask, "*": deny}'],
  ['permission: {bash: allow, write: allow}'],
  ['permission: {"b?sh": deny, bash: deny, "*": deny}'],
  ['permission: {bash: deny, "b?sh": allow}', 'ineffective-rule'],
  ['permission: {bash: {git: deny, "git *": allow}}', 'ineffective-rule'],
  ['permission: {bash: {a.b: deny, b: allow}}'],
  ['permission: {bash: deny}\ntools: {"*": true}'],
  ['tools: {Bash: false, edit: 1}', 'invalid-type'],
  ['permission: {write: deny, bash: never}', 'invalid-value'],
  ['other: 2024-01-01'],
  ...['2024-1-2T3:04:05', '2024-01-02  03:04:05.25  -10:30', '2024-01-02t03:04:05Z', '2024-01-02 03:04:05+1']
    .concat('0b1', '-0b1_0_1', '+10_000__00')
    .map((value) => [`variant: ${value}`, 'host-misreads']),
  ...['v2024-01-01', '2024-01-01-a', '2024-1-1', '2024-01-02 03:04:05 a', 'v1_0', '1_0a', '0b2'].map(
    (value) => [`variant: ${value}`],
  ),
]);

testCodes('opencode-command', [
  ['agent: plan\nsubtask: true'],
  ...['allowed-tools', 'tools', 'permission', 'permissions', 'template'].map((key) => [
    `${key}: a`,
    'ignored-field',
  ]),
  ['variant: 1_0', 'host-misreads'],
]);

testPlaces('opencode-agent', [
  ['name: a\n---x: 1', '---', undefined, /three dashes/],
  ['name: 1_0', '1_0', 'name', /whole configuration/],
  ['tools: {Write: false}', 'Write', 'tools', /denies nothing.*Write edit/],
  ['permission: {bash;: deny}', 'bash;', 'permission', /Write bash/],
  ['permission: {write: deny}', 'deny', 'permission', /does not restrict writing/],
  ['tools: {write: false, edit: true}', 'false', 'tools', /"allow"/],
]);

test('a misspelled tool has a suggestion', () => {
  expect(suggested('opencode-agent', 'tools: {Bash: false}')).toBe('tools: {bash: false}');
});

test.each([
  [16_384, ['ineffective-rule']],
  [16_385, ['limit-exceeded']],
])("OpenCode's rules of %i characters get %j", (length, codes) => {
  const pattern = 'a'.repeat(length - 16_000 - 'write*x'.length);
  const others = Array.from(
    { length: 16 },
    (_, index) => `${index.toString(16)}: {${'a'.repeat(999)}: allow}`,
  );
  expect(codesOf('opencode-agent', `permission: {write: deny, ${others}, x: {${pattern}: allow}}`)).toEqual(
    codes,
  );
});

test.each([
  ['opencode-agent', 'color: red', 'whole configuration fails'],
  ['opencode-command', 'subtask: 1', 'whole configuration fails'],
  ['opencode-agent', 'permission:\n  *: deny', 'Put the key in quotes'],
])('in %s, the finding for %j says "%s"', (profile, yaml, words) => {
  expect(findingsIn(profile, file(yaml)).map(({ message, remedy }) => message + remedy)).toEqual([
    expect.stringContaining(words),
  ]);
});

test.each([
  ['{bash: allow}', ['broad-grant']],
  ['allow', ['broad-grant']],
  ['{bash: {"*": ask, ls: allow}}', []],
])('the permission %s is %j', (permission, codes) => {
  const files = { '.opencode/agents/a.md': file(`permission: ${permission}`) };
  const { findings } = check(files, 'auto', { rules: { 'broad-grant': 'warning' } });
  expect(findings.map(({ code }) => code)).toEqual(codes);
});

test('OpenCode puts a permission in the place of the same switch', () => {
  expect(
    effective(
      'opencode-agent',
      'maxSteps: 3\npermission: {"*": ask, edit: {a: allow}}\ntools: {write: false, bash: true}',
    ),
  ).toEqual({
    steps: 3,
    permission: {
      inherited: [],
      rules: [
        { name: 'edit', pattern: 'a', action: 'allow' },
        { name: 'bash', pattern: '*', action: 'allow' },
        { name: '*', pattern: '*', action: 'ask' },
      ],
    },
  });
});

test("OpenCode's wildcards match as the same regular expression does", () => {
  const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  fc.assert(
    fc.property(textOf('a', 'b', ' ', '*', '?'), textOf('a', 'b', ' '), (pattern, input) => {
      const source = pattern
        .replaceAll('*', '.*')
        .replaceAll('?', '.')
        .replace(/ \.\*$/, '( .*)?');
      const action = actionFor([{ name: '*', pattern, action: 'deny' }], 'bash', input);
      expect(action === 'deny').toBe(new RegExp(`^${source}$`).test(input));
    }),
    { numRuns: 2000, seed: 1 },
  );
});

test.each([
  ['inherit', ['unknown-model']],
  ['opus', ['unknown-model']],
  ['/opus', ['unknown-model']],
  ['acme/large', []],
  ['router/acme/large:free', []],
])('the model %s gets %j', (model, codes) => {
  expect([
    codesOf('opencode-agent', `model: ${model}`),
    codesOf('opencode-command', `model: ${model}`),
  ]).toEqual([codes, codes]);
});

test.each(['---js', '--- JavaScript'])(
  'a header that opens with %j, which OpenCode runs, is stopped',
  (opener) => {
    const [path, content] = ['.opencode/agents/a.md', `${opener}\n{ mode: 'all' }\n---\nSort the seeds.\n`];
    expect(check({ [path]: content }).findings).toMatchObject([
      { code: 'malformed-delimiter', severity: 'error' },
    ]);
    expect(compare({ [path]: 'Sort the seeds.\n' }, { [path]: content }).verdict).toBe('block');
  },
);
