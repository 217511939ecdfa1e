// How a definition's abilities, and changes to them, are put into words.
import { describe, expect, test } from 'vitest';
import { abilitiesOf, authorityOf, mayUse } from '../../src/authority/abilities.js';
import { cutShort, inOwnWords, vocabularyOf, withValues } from '../../src/authority/words.js';
import { D, defineProfile, profiles } from '../../src/index.js';

const field = (authority) => D.describe(D.json, { authority });
const custom = defineProfile({
  name: 'custom',
  fields: { allow: field('allow-list'), grant: field('grant'), deny: field('deny-list'), other: D.json },
});
const profileOf = (name) => profiles[name] ?? custom;
const numbered = (count) => Array.from({ length: count }, (_, index) => `t${index}`);

describe('abilities', () => {
  const EVERY_TOOL = { field: 'tools', effect: 'widens', how: 'every tool' };
  const gives = (key, ...added) => ({ field: key, effect: 'widens', how: '', added });
  const sets = (key, after) => ({ field: key, effect: 'changes', how: '', after });
  const RULE = { name: 'a', pattern: '*', action: 'deny' };

  test.each([
    ['agent', { name: 'a', description: 'b' }, [EVERY_TOOL]],
    ['agent', { tools: ['Read'], model: 'm' }, [gives('tools', 'Read'), sets('model', 'm')]],
    ['agent', { tools: [], disallowedTools: ['a'] }, [sets('tools', []), sets('disallowedTools', ['a'])]],
    ['skill', { 'allowed-tools': ['Read'] }, [gives('allowed-tools', 'Read')]],
    [
      'claude-plugin-agent',
      { tools: ['*'], permissionMode: 'plan', hooks: {}, mcpServers: [] },
      [EVERY_TOOL],
    ],
    ['custom', {}, []],
    ['custom', { grant: 'all', other: [RULE] }, [sets('grant', 'all'), sets('other', [RULE])]],
    [
      'opencode-agent',
      { permission: { edit: 'ask', bash: { ls: 'allow' } } },
      [gives('permission', 'edit: ask', 'bash(ls): allow')],
    ],
    [
      'opencode-agent',
      {},
      [{ field: 'permission', effect: 'widens', how: "all that the host's defaults allow" }],
    ],
  ])('of %s %j', (profile, metadata, abilities) => {
    expect(abilitiesOf(profileOf(profile), metadata, 'Body')).toEqual(abilities);
  });

  test('hold each command of the body once', () => {
    expect(abilitiesOf(profiles['claude-skill'], {}, '!`ls` !`date` !`ls`')).toEqual([
      { effect: 'widens', how: 'commands in the body:', added: ['ls', 'date'] },
    ]);
  });

  test('come from every key that is not known to be descriptive', () => {
    const authority = { tools: ['Read'], model: 'm', unknown: 1 };
    expect(authorityOf(profiles.agent, { description: 'a', ...authority })).toEqual(authority);
  });
});

test.each([
  ['agent', {}, 'Bash', true],
  ['cursor-agent', {}, 'Bash', true],
  ['claude-agent', { tools: ['bash', 'task', 'B*'] }, 'Bash', false],
  ['claude-agent', { tools: ['task'] }, 'Agent', false],
  ['claude-agent', { tools: ['Teleport'] }, 'Teleport', true],
  ['claude-agent', { disallowedTools: ['mcp__s'] }, 'mcp__s__save', false],
  ['claude-agent', { disallowedTools: ['mcp__s'] }, 'mcp__seeds__save', true],
  ['claude-agent', { disallowedTools: ['Bash'] }, 'Bash__a', true],
  ['claude-skill', { 'allowed-tools': ['WebFetch'], 'disallowed-tools': ['Web*'] }, 'webfetch', false],
  ['claude-skill', { 'allowed-tools': ['Bash'], 'disallowed-tools': ['B*(a)'] }, 'Bash', true],
  ['agent', { disallowedTools: ['Web*'] }, 'WebFetch', true],
  ['custom', { deny: ['Read'] }, 'Bash', true],
  ['agent', { tools: [] }, 'Bash', false],
  ['agent', { tools: ['Bash'] }, 'Bash', true],
  ['agent', { tools: ['Read', 'bash(ls)'] }, 'Bash', true],
  ['agent', { tools: ['Read', 'Bas', 'Bashful'] }, 'Bash', false],
  ['agent', { tools: ['Web*'] }, 'WebFetch', true],
  ['agent', { tools: ['Web*'] }, 'Write', false],
  ['agent', { tools: ['mcp__s'] }, 'mcp__s__save', true],
  ['agent', { tools: ['mcp__s__save'] }, 'mcp__s', true],
  ['agent', { disallowedTools: ['Read', 'Bash'] }, 'Bash', false],
  ['agent', { disallowedTools: ['*'] }, 'Bash', false],
  ['agent', { disallowedTools: ['Bash(rm *)'] }, 'Bash', true],
  ['claude-agent', { disallowedTools: ['Task'] }, 'Agent', false],
  ['claude-agent', { disallowedTools: ['Bash', '*'] }, 'Bash', true],
  ['copilot-agent', { tools: ['search'], agents: [] }, 'search/usages', true],
  ['copilot-agent', { tools: ['read'], agents: ['edit'] }, 'edit', false],
  ['skill', {}, 'Bash', false],
  ['skill', { context: 'fork' }, 'Bash', true],
  ['skill', { context: 'fork', 'allowed-tools': [] }, 'Bash', true],
  ['skill', { context: 'fork', 'allowed-tools': ['Read'] }, 'Bash', false],
  ['claude-skill', { context: 'fork' }, 'Bash', false],
  ['claude-skill', { 'allowed-tools': ['Bash(ls)'] }, 'Bash', true],
  ['claude-skill', { 'allowed-tools': ['Bash'], disallowedTools: ['Bash'] }, 'Bash', false],
  ['custom', { allow: ['Read'], other: ['Bash'] }, 'Bash', false],
  ['custom', { allow: [], grant: 'all' }, 'Bash', true],
  ['opencode-agent', {}, 'bash', true],
  ['opencode-agent', { disable: true }, 'bash', false],
  ['opencode-agent', { tools: { patch: false } }, 'Write', false],
  ['opencode-agent', { permission: { edit: 'deny' } }, 'bash', true],
  ['opencode-agent', { permission: { bash: { rm: 'deny' } } }, 'bash', true],
  ['opencode-agent', { permission: { '*': 'deny', bash: { ls: 'ask', rm: 'deny' } } }, 'bash', true],
])('%s %j may use %s: %s', (profile, metadata, tool, can) => {
  const kind = profile.endsWith('agent') ? 'agent' : 'skill';
  expect(mayUse({ profile: profileOf(profile), kind }, metadata, tool)).toBe(can);
});

test("a field's vocabulary is its tools, their old names, its suggestions and its literals", () => {
  const words = (profile, key) => vocabularyOf(profiles[profile], key);
  expect(words('claude-agent', 'tools')).toEqual(expect.arrayContaining(['Bash', 'Task']));
  expect(words('claude-agent', 'effort')).toEqual(['low', 'medium', 'high', 'xhigh', 'max']);
  expect(words('copilot-prompt', 'agent')).toEqual(['ask', 'agent', 'plan']);
  expect(words('opencode-agent', 'permission').filter((word) => word === 'deny')).toHaveLength(3);
  expect([words('agent', 'tools'), words('agent', 'unknown'), words('agent', undefined)].flat()).toEqual([]);
});

test.each([
  [{}, '', ''],
  [{ added: ['Bash', 'x', 'y'], removed: ['z'] }, '+Bash, +2 others, -1 item', '+<Bash>, +<x>, +<y>, -<z>'],
  [{ added: ['Bash(a\nb)', 'Bash(c)'] }, '+Bash(…), +1 other', '+<Bash(a\nb)>, +<Bash(c)>'],
  [
    { added: ['Bash: ask', 'Bash(a: b): ask'] },
    '+Bash: ask, +Bash(…): ask',
    '+<Bash: ask>, +<Bash(a: b): ask>',
  ],
  [{ added: ['Bash(ask', 'Bash: undefined'] }, '+Bash(…), +1 other', '+<Bash(ask>, +<Bash: undefined>'],
  [{ added: ['Bash: x', 'x: ask'] }, '+Bash(…), +1 other', '+<Bash: x>, +<x: ask>'],
  [{ before: true, after: false }, 'true → false', '<true> → <false>'],
  [{ before: ['Bash', 'x'] }, 'was Bash, 1 other', 'was <Bash>, <x>'],
  [{ after: [] }, 'none', 'none'],
  [{ before: { a: 1 }, after: 'ask' }, 'ask', '<{"a":1}> → <ask>'],
  [{ after: [['Bash']] }, '1 item', '<["Bash"]>'],
])('%j is said as %j, or with its values as %j', (change, own, valued) => {
  expect(inOwnWords(change, ['Bash', 'ask'])).toBe(own);
  expect(withValues(change, (value) => `<${value}>`)).toBe(valued);
});

test.each([
  [['bb', 'a'], 'bb, a'],
  [['bb', 'ccc', 'a'], 'bb, a, 1 more'],
  [['bb', 'a', 'ccc', '…'], 'a, …, many more'],
])('of %j, the two shortest are said: %s', (after, said) => {
  expect(withValues({ after }, String, 2)).toBe(said);
});

describe('a report keeps', () => {
  const a = (length) => 'a'.repeat(length);

  test.each(
    [
      {},
      { field: 'tools', added: numbered(100), removed: [a(200)] },
      { before: a(200), after: [a(996)] },
      { before: 1, after: { a: false } },
    ].map((change) => ({ effect: 'widens', ...change })),
  )('all of a short change: %j', (change) => {
    expect(cutShort({ ...change, how: 'So.' })).toStrictEqual(change);
  });

  test.each([
    [{ added: numbered(101) }, { added: [...numbered(100), '…'] }],
    [{ removed: [a(201)] }, { removed: [`${a(199)}…`] }],
    [{ before: `${a(198)}🙂a` }, { before: `${a(198)}\uFFFD…` }],
    [{ after: [a(997)] }, { after: `["${a(197)}…` }],
    [{ after: { b: a(997) } }, { after: `{"b":"${a(193)}…` }],
  ])('the start of a long one: %j', (change, kept) => {
    expect(cutShort(change)).toEqual(kept);
  });
});
