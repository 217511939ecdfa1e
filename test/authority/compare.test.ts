import { describe, expect, test } from 'vitest';
import { withMeaning } from '../../src/core/decoders/core.js';
import { compareFrontmatter, D, defineProfile, profiles } from '../../src/index.js';
import { md } from '../support/tree.js';

const changesOf = (profile, before, after) => compareFrontmatter({ profile, before, after }).changes;

const header = (values) =>
  md(
    ...Object.entries(values).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}: ${JSON.stringify(value)}`,
    ),
  );

/** Each row is two headers, and then the effect and the field of each change. */
function table(profile, shared, rows) {
  test.each(rows.map(([before, after, ...changes]) => [before, after, changes]))(
    `${profile.name ?? profile}: %j to %j`,
    (before, after, expected) => {
      const changes = changesOf(profile, md(shared + before), md(shared + after));
      expect(changes.map(({ effect, field = '' }) => `${effect} ${field}`.trim())).toEqual(expected);
    },
  );
}

describe('authority is compared as the host reads it', () => {
  table('claude-skill', '', [
    ['allowed-tools: Bash(ls:*) Task mcp__s__*', 'allowed-tools: Bash(ls *) Agent mcp__s'],
    ['allowed-tools: Bash', 'allowed-tools: Bash(*)'],
    ['allowed-tools: Bash()', 'allowed-tools: Bash', 'widens allowed-tools'],
    ['allowed-tools: Bash', 'allowed-tools: Bash Bash(ls)'],
    ['allowed-tools: Bash(*)', 'allowed-tools: Bash(ls)', 'narrows allowed-tools'],
    ['allowed-tools: Bash(ls *)', 'allowed-tools: Bash(ls*)', 'widens allowed-tools'],
    ['allowed-tools: Bash(a * b:*)', 'allowed-tools: Bash(a * b *)', 'widens allowed-tools'],
    ['allowed-tools: Read(a:*)', 'allowed-tools: Read(a *)', 'widens allowed-tools'],
    ['allowed-tools: Edit', 'allowed-tools: Edit(src/**)', 'widens allowed-tools'],
    ['allowed-tools: Edit Write', 'allowed-tools: Edit(src/**)', 'narrows allowed-tools'],
    ['allowed-tools: Bash, *', 'allowed-tools: Bash', 'widens allowed-tools'],
    ['disallowedTools: Bash', 'disallowed-tools: Bash'],
    ['disallowedTools: Bash', '', 'widens disallowedTools'],
    [
      'disallowedTools: Bash',
      'disallowedTools: Bash\ndisallowed-tools: []',
      'widens disallowed-tools',
      'changes disallowedTools',
    ],
    ['disallowed-tools: Bash', 'disallowed-tools: Bash\ndisallowedTools: Edit', 'changes disallowedTools'],
    ['disallowed-tools: Bash', 'disallowed-tools: Bash(rm *)', 'widens disallowed-tools'],
    ['', 'disable-model-invocation: false\nuser-invocable: true'],
    ['arguments: [a, b]', 'arguments: [b, a]', 'changes arguments'],
    ['arguments: [a]', 'arguments: [a, b]', 'changes arguments'],
    ['arguments: [a, b]', 'arguments: [a, c]', 'changes arguments'],
    ['hooks: {Stop: [], Setup: []}', 'hooks: {Setup: [], Stop: []}'],
    ['hooks: {Stop: []}', 'hooks: {Stop: [], Setup: []}'],
    ['hooks: {Stop: [], Setup: []}', 'hooks: {Stop: [], Setup: null}'],
    ['description: a', 'description: b'],
    ['description: a', 'description: a !`date`'],
    ['hooks: {Setup: {}}', 'hooks: {Setup: []}', 'narrows hooks', 'changes'],
    ['hooks: {Stop: [{type: command}]}', 'hooks: {Stop: []}', 'widens hooks'],
    ['hooks: {Stop: []}', 'hooks: {Stop: [{type: command}]}', 'changes', 'widens hooks'],
    [
      'allowed-tools: mcp__s__a\ndisallowed-tools: mcp__*',
      'allowed-tools: mcp__s__a mcp__s__b\ndisallowed-tools: mcp__*',
    ],
    ['hooks: {Stop: null}', 'hooks: { Stop: ~ }'],
  ]);
  table('claude-agent', 'name: a\ndescription: b\n', [
    ['tools: Read', 'tools: Read, *', 'widens tools'],
    ['tools: "*"', 'tools: Bash', 'narrows tools'],
    ['tools: Bash(git *)', 'tools: Bash'],
    ['tools: Read', 'tools: Read Bash(ls)', 'widens tools'],
    ['disallowedTools: Agent(a)', 'disallowedTools: Task'],
    ['tools: Agent, Agent(a)', 'tools: Agent', 'widens tools'],
    ['tools: "*, Agent(a)"', 'tools: "*"', 'widens tools'],
    ['tools: Agent(a, b)', 'tools: Task(b)', 'narrows tools'],
    ['tools: Agent', 'tools: Agent(a)', 'narrows tools'],
    ['tools: Read', 'tools: Read\nmemory: user', 'widens tools', 'changes memory'],
    ['disallowedTools: Bash', 'disallowedTools: Bash, *', 'widens disallowedTools'],
    ['tools: Agent(ab)', 'tools: Agent(ba)', 'widens tools'],
    ['permissionMode: manual', 'permissionMode: default'],
    ['tools: Read, Bash\ndisallowedTools: Bash', 'tools: Read'],
    ['tools: Read\ndisallowedTools: Bash', 'tools: Read, Bash\ndisallowedTools: Bash'],
    ['tools: Read, Bash\ndisallowedTools: Bash', 'tools: Read, Bash', 'widens disallowedTools'],
    ['tools: mcp__s__a\ndisallowedTools: mcp__*', 'tools: mcp__s__a', 'widens disallowedTools'],
    ['permissionMode: bypassPermissions', 'permissionMode: auto', 'narrows permissionMode'],
    ['permissionMode: acceptEdits', '', 'changes permissionMode'],
    ['tools: Read', 'color: a --- b\ntools: Read', 'changes'],
  ]);
  table('skill', 'context: fork\n', [
    ['allowed-tools: Read', 'allowed-tools: []', 'widens allowed-tools'],
    ['allowed-tools: Read Edit', 'allowed-tools: Read', 'narrows allowed-tools'],
    ['', 'allowed-tools: []'],
  ]);
  table('agent', '', [
    ['tools: Bash', 'tools: Bash(ls)', 'widens tools'],
    ['disallowedTools: Read Edit', 'disallowedTools: Edit Read'],
    ['disallowedTools: Read', 'disallowedTools: Edit', 'widens disallowedTools'],
  ]);
  table('copilot-prompt', '', [
    ['', 'tools: [read]', 'widens tools'],
    ['tools: [read]', '', 'widens tools'],
    ['mode: ask', 'agent: ask'],
    ['mode: ask', 'mode: agent', 'changes mode'],
    ['mode: ask', 'mode: ask\nagent: plan', 'changes agent', 'changes mode'],
  ]);
  table('claude-plugin-agent', '', [['', 'permissionMode: plan', 'changes permissionMode']]);
  const peers = D.describe(D.stringList, { authority: 'allow-list' });
  table(
    defineProfile({ name: 'extended', extends: profiles['claude-plugin-agent'], fields: { peers } }),
    'tools: Read\n',
    [
      ['peers: a', 'memory: user', 'widens tools', 'changes memory', 'widens peers'],
      ['memory: user', 'peers: a', 'narrows tools', 'narrows peers', 'changes memory'],
    ],
  );
  table('copilot-agent', '', [
    ['tools: [read]', 'tools: ["*"]', 'widens tools'],
    ['', 'agents: [a]', 'widens agents'],
    ['', 'agents: []', 'narrows agents'],
    ['disable-model-invocation: true', 'disable-model-invocation: true\ninfer: true', 'changes infer'],
    ['infer: false', 'disable-model-invocation: true'],
    ['infer: false', 'infer: true', 'widens infer'],
    [
      'infer: false',
      'infer: false\ndisable-model-invocation: false',
      'widens disable-model-invocation',
      'narrows infer',
    ],
    ['', 'user-invocable: true\ndisable-model-invocation: false'],
    ['user-invocable: false', 'user-invocable: true', 'widens user-invocable'],
  ]);
  table('cursor-agent', '', [
    ['tools: a, b', 'tools: b, a\nreadonly: false'],
    ['tools: a', 'tools: b, a', 'widens tools'],
    ['readonly: true', 'readonly: false', 'widens readonly'],
  ]);
  table('gemini-agent', 'name: a\ndescription: b\n', [
    ['tools: [search_file_content]', 'tools: [grep_search]'],
    ['', 'max_turns: 31', 'widens max_turns'],
    ['', 'max_turns: 29', 'narrows max_turns'],
  ]);
  table('opencode-agent', '', [
    ['tools: {bash: false}', 'tools: {bash: true}', 'widens tools'],
    ['tools: {write: false}', 'permission: {edit: deny}'],
    ['permission: {"*": allow, bash: deny}', 'permission: {bash: deny, "*": allow}', 'widens permission'],
    ['', 'permission: {read: allow}', 'widens permission'],
    ['', 'permission: {question: ask}', 'changes permission'],
    ['permission: allow', 'permission: {"*": allow, bash: ask}', 'narrows permission'],
    ['maxSteps: 5', 'maxSteps: 6', 'widens maxSteps'],
    ['maxSteps: 5\ntools: {bash: false}', 'maxSteps: 4', 'narrows maxSteps', 'widens tools'],
    ['permission: {bash: allow, edit: deny}', 'permission: {edit: deny, bash: allow}'],
    ['permission: {Bash: allow, bash: deny}', 'permission: {bash: deny, Bash: allow}', 'widens permission'],
    ['permission: {bash: {rm: deny, ls: deny}}', 'permission: {bash: {ls: deny}}', 'widens permission'],
    ['permission: {bash: {rm: deny}}', 'permission: {bash: deny}', 'narrows permission'],
    ['permission: {bash: deny}', 'permission: deny', 'narrows permission'],
    ['permission: {bash: deny}', 'permission: {"*": {"": deny}}', 'changes permission'],
    ['permission: {bash: allow, "*": deny}', 'permission: deny'],
  ]);
});

describe('a shape that is not known is never taken for an empty list', () => {
  const field = (decoder, authority) => D.describe(decoder, { authority });
  const fields = {
    grant: field(D.json, 'grant'),
    allow: field(D.json, 'allow-list'),
    deny: field(D.json, 'deny-list'),
    most: field(D.json, 'ceiling'),
    set: D.map(D.stringList, (items) => new Set(items)),
    notes: field(
      D.map(D.stringList, (items) => new Set(items)),
      'descriptive',
    ),
    other: D.map(D.string, () => [undefined]),
    constructor: field(D.stringList, 'allow-list'),
  };
  table(defineProfile({ name: 'custom', fields }), '', [
    ['grant: {bash: false}', 'grant: {bash: true}', 'changes grant'],
    ['grant: {a: 1, b: 2}', 'grant: {b: 2, a: 1}', 'changes grant'],
    ['grant: [a]', 'grant: all', 'changes grant'],
    ['', 'allow: all', 'changes allow'],
    ['deny: all', 'deny: [a]', 'changes deny'],
    ['most: "10"', 'most: 9', 'changes most'],
    ['set: a', 'set: a b', 'changes set'],
    ['set: a', 'set: a'],
    ['set: a', '', 'changes set'],
    ['set: a\ndeny: [a]', 'set: a', 'widens deny'],
    ['set: a\n  b', 'set: a\r\n  b'],
    ['notes: a', 'notes: b'],
    ['other: a', 'other: b'],
    ['most: 10', 'most: "9"', 'changes most'],
    ['grant: [a, 1]', 'grant: [a]', 'changes grant'],
    ['allow: [a]', 'allow: [a(b)]', 'widens allow'],
    ['constructor: a', '', 'widens constructor'],
  ]);

  const rule = { name: 'a', pattern: '*', action: 'deny' };
  test.each(
    [{ name: 1 }, { pattern: 1 }, { action: 'never' }]
      .map((odd) => [[rule, { ...rule, ...odd }]])
      .concat([[[null]], ['deny']]),
  )('nor %j for rules', (odd) => {
    const rules = withMeaning(D.json, { authority: { kind: 'last-match' } });
    const profile = defineProfile({ name: 'rules', fields: { rules } });
    const effects = (...sides) =>
      changesOf(profile, ...sides.map((side) => header({ rules: side }))).map(({ effect }) => effect);
    expect([effects(odd, [rule]), effects([], odd)]).toEqual([['changes'], ['changes']]);
  });
});

describe('each change is explained', () => {
  const [LIST, BOTH] = [['Read'], ['Read', 'Edit']];
  const denying = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`t${at}`, 'deny']));

  const ORDERED = [
    { '*': 'allow', bash: 'deny' },
    { bash: 'deny', '*': 'allow' },
  ];

  test.each([
    ['skill', 'allowed-tools', LIST, BOTH, 'widens', 'now pre-approves', { added: ['Edit'] }],
    ['skill', 'allowed-tools', LIST, undefined, 'narrows', 'no longer pre-approves', { removed: LIST }],
    ['agent', 'tools', BOTH, LIST, 'narrows', 'can no longer use', { removed: ['Edit'] }],
    ['agent', 'tools', undefined, LIST, 'narrows', 'can now use only', { after: LIST }],
    ['agent', 'tools', LIST, undefined, 'widens', 'can now use every tool', { before: LIST }],
    ['agent', 'disallowedTools', undefined, LIST, 'narrows', 'can no longer use', { added: LIST }],
    ['agent', 'disallowedTools', LIST, undefined, 'widens', 'can now use', { removed: LIST }],
    ['copilot-agent', 'agents', [], undefined, 'widens', 'can now use', { added: ['*'] }],
    ['skill', 'invocable', false, undefined, 'widens', 'is no longer false', { before: false }],
    ['skill', 'invocable', true, false, 'narrows', 'is now false', { before: true, after: false }],
    ['agent', 'maxTurns', 2, undefined, 'widens', 'is removed', { before: 2 }],
    ['agent', 'maxTurns', 2, 1, 'narrows', 'is now different', { before: 2, after: 1 }],
    ['agent', 'maxTurns', 2, 3, 'widens', 'is now different', { before: 2, after: 3 }],
    ['agent', 'maxTurns', undefined, 1, 'changes', 'is now set', { after: 1 }],
    [
      'claude-plugin-agent',
      'permissionMode',
      'plan',
      'auto',
      'changes',
      'is now auto (was plan)',
      { before: 'plan', after: 'auto' },
    ],
    ['opencode-agent', 'permission', undefined, 'deny', 'narrows', 'permit less', { added: ['*: deny'] }],
    [
      'opencode-agent',
      'permission',
      'deny',
      undefined,
      'widens',
      'may permit more',
      { removed: ['*: deny'] },
    ],
    [
      'opencode-agent',
      'permission',
      ...ORDERED,
      'widens',
      'order changes',
      { before: ['*: allow', 'bash: deny'], after: ['bash: deny', '*: allow'] },
    ],
  ])('%s %s: %j to %j', (profile, field, before, after, effect, words, values) => {
    expect(changesOf(profile, header({ [field]: before }), header({ [field]: after }))).toEqual([
      { field, effect, summary: expect.stringContaining(words), ...values },
    ]);
  });

  test('a fork that loses its list', () => {
    expect(changesOf('skill', md('context: fork', 'allowed-tools: Read'), md('context: fork'))).toEqual([
      {
        field: 'allowed-tools',
        effect: 'widens',
        summary: expect.stringContaining('every tool'),
        removed: LIST,
      },
    ]);
  });

  test.each([
    [
      '!`ls`',
      '!`rm`',
      { effect: 'widens', summary: 'The body now runs 1 new command.', added: ['rm'], removed: ['ls'] },
    ],
    ['a', '!` ls `', { effect: 'widens', summary: 'The body now runs 1 new command.', added: ['ls'] }],
    ['!`ls`', 'a', { effect: 'narrows', summary: 'The body no longer runs 1 command.', removed: ['ls'] }],
  ])('the body %j to %j', (before, after, change) => {
    expect(changesOf('claude-skill', before, after)).toStrictEqual([change]);
  });

  test.each([
    [199, 200, ['narrows']],
    [200, 201, ['changes']],
    [201, 201, []],
  ])('%i denials and then %i are %j, since only 200 are weighed', (before, after, effects) => {
    const headers = [before, after].map((count) => header({ permission: denying(count) }));
    expect(changesOf('opencode-agent', ...headers).map(({ effect }) => effect)).toEqual(effects);
  });
});

describe('compareFrontmatter', () => {
  test('gives values as they were spelled', () => {
    const [before, after] = [
      md('allowed-tools: Read', 'model: a', 'shell: bash'),
      md('allowed-tools: Bash(ls:*)', 'model: b', 'agent: c'),
    ];
    expect(
      changesOf('claude-skill', before, Buffer.from(after)).map(({ summary: _, ...change }) => change),
    ).toStrictEqual([
      { field: 'allowed-tools', effect: 'widens', added: ['Bash(ls:*)'], removed: ['Read'] },
      { field: 'model', effect: 'changes', before: 'a', after: 'b' },
      { field: 'agent', effect: 'changes', after: 'c' },
      { field: 'shell', effect: 'changes', before: 'bash' },
    ]);
  });

  test.each([
    ['claude-skill', 'Now !`date`', ['date']],
    ['claude-skill', '```!\r\na\r\nb\r\n```', ['a\nb']],
    ['claude-skill', 'Hello!`date`', undefined],
    ['claude-skill', '!`date`', ['date']],
    ['claude-plugin-agent', 'Now !`date`', undefined],
    ['opencode-command', 'Hello!`date`', ['date']],
  ])('in %s, the body %j runs %j', (profile, body, added) => {
    expect(changesOf(profile, '', body)).toMatchObject(added ? [{ effect: 'widens', added }] : []);
  });

  test.each([
    ['claude-plugin-agent', 'tools: Bash, Write', [{ field: 'tools', added: ['Bash', 'Write'] }]],
    [
      'claude-plugin-agent',
      'tools: Read, Bash\ndisallowedTools: Bash',
      [{ field: 'tools', added: ['Read'] }],
    ],
    ['claude-plugin-agent', 'tools: []\npermissionMode: auto\nmaxTurns: 3', []],
    ['agent', 'name: a', [{ summary: 'It can now use every tool.' }]],
    ['agent', 'tools: []\nmodel: m', [{ field: 'model', after: 'm' }]],
    ['claude-skill', 'description: a\ndisallowed-tools: Bash', []],
    [
      'claude-skill',
      'allowed-tools: Read\n---\n!`ls` !`date` !`ls`',
      [{ added: ['Read'] }, { added: ['ls', 'date'] }],
    ],
    [
      'opencode-agent',
      'permission: {bash: {ls: allow}}',
      [{ field: 'permission', added: ['bash(ls): allow'] }],
    ],
    [
      defineProfile({ name: 'p', fields: { grant: D.describe(D.json, { authority: 'grant' }) } }),
      'grant: all',
      [{ after: 'all' }],
    ],
  ])('all that a new definition may do widens: %s %j', (profile, lines, abilities) => {
    const changes = changesOf(profile, undefined, md(lines));
    expect(changes).toMatchObject([{ summary: 'The definition is new.' }, ...abilities]);
    expect(new Set(changes.map(({ effect }) => effect))).toEqual(new Set(['widens']));
  });

  test('a removal is not proved harmless, and two absent sides are no change', () => {
    expect(changesOf('agent', md('tools: Read'), undefined)).toMatchObject([{ effect: 'changes' }]);
    expect(changesOf('agent', undefined, undefined)).toEqual([]);
  });

  test("a summary has our own words, and none of the file's", () => {
    const hooks = 'hooks: {Stop: [{matcher: SECRET, hooks: [{type: command, command: SECRET}]}]}';
    const after = `${md('allowed-tools: Bash(SECRET) mcp__SECRET', 'model: SECRET', 'SECRET: 1', hooks)}!\`SECRET\``;
    for (const before of [undefined, md()]) {
      const summaries = changesOf('claude-skill', before, after)
        .map(({ summary }) => summary)
        .join('\n');
      expect(summaries).toContain('pre-approves Bash(…) and 1 more.');
      expect(summaries).not.toContain('SECRET');
    }
  });

  test('says which side the decoder refused', () => {
    expect(compareFrontmatter({ profile: 'agent', before: md(), after: md('maxTurns: 0') })).toMatchObject({
      ok: false,
      diagnostics: [{ source: 'after', code: 'invalid-value' }],
    });
  });
});

test('a lost restriction and a new error are changes, and no refusal', () => {
  const effects = (profile, ...headers) => {
    const [before, after] = headers.map((header) => `---\nname: a\ndescription: b\n${header}\n---\n`);
    return compareFrontmatter({ profile, before, after }).changes.map(({ effect }) => effect);
  };
  expect(effects('claude-agent', 'tool: Read', 'tools: Read')).toContain('narrows');
  expect(effects('claude-agent', 'tools: Read', 'tool: Read')).toContain('widens');
  expect(effects('agentskills', '', 'version: 1')).toEqual(['changes']);
});
