import { describe, expect, test } from 'vitest';
import { BROKEN, filled, md } from '../../support/tree.js';
import {
  agent,
  block,
  hooks,
  json,
  judged as judgedWith,
  MANIFEST,
  MARKETPLACE,
  marketplace,
  PASS,
  PLUGIN,
  review,
  SETTINGS,
  skill,
  WATCHFUL,
} from './support.js';

const judged = (files, changes, config = { preset: 'robota', ...WATCHFUL }) =>
  judgedWith(files, changes, config);

const AGENT = 'agents/a.md';
const FORK = 'context: fork\n';

/** Each row is a file, so that one run judges a whole table. A row ends with the field to review, if any. */
function expectRows(preset, folder, shared, rows) {
  const path = (row) => `${folder}/${String(row).padStart(2, '0')}.md`;
  const side = (column) => Object.fromEntries(rows.map((row, n) => [path(n), md(shared + row[column])]));
  const { findings } = judged(side(0), side(1), { preset, ...WATCHFUL });
  const said = (n) => findings.filter(({ source }) => source === path(n));
  expect(rows.map(([before, after], n) => [before, after, ...said(n).map(({ field }) => field)])).toEqual(
    rows,
  );
  expect(findings.filter(({ code }) => !/^(authority-widened|model-changed)$/.test(code))).toEqual([]);
}

describe('a changed value is for review, unless it is descriptive or narrows', () => {
  test('in a skill', () => {
    expectRows('robota', 'commands', '', [
      ['allowed-tools: Read', 'allowed-tools: Read Bash', 'allowed-tools'],
      ['allowed-tools: Bash', 'allowed-tools: Bash(ls)'],
      ['allowed-tools: Bash(ls *)', 'allowed-tools: Bash(ls -l)', 'allowed-tools'],
      ['', 'allowed-tools: Read', 'allowed-tools'],
      ['allowed-tools: Read Bash', 'allowed-tools: Read'],
      ['allowed-tools: Read', 'allowed-tools: []'],
      ['allowed-tools: Read', ''],
      ['allowed-tools: Read, Bash\nname: a', '"name": \'a\'\nallowed-tools:\n- Bash\n- Read\n- Bash'],
      [`${FORK}allowed-tools: Read Bash`, `${FORK}allowed-tools: Read`],
      [`${FORK}allowed-tools: Read`, `${FORK}allowed-tools: []`, 'allowed-tools'],
      [`${FORK}allowed-tools: Read`, FORK, 'allowed-tools'],
      ['', FORK, 'context'],
      ['disable-model-invocation: true', '', 'disable-model-invocation'],
      ['disable-model-invocation: true', 'disable-model-invocation: false', 'disable-model-invocation'],
      ['', 'disable-model-invocation: true'],
      ['user-invocable: false', 'user-invocable: true', 'user-invocable'],
      ['user-invocable: true', 'user-invocable: false\ninvocable: false'],
      ['invocable: false', '', 'invocable'],
      ['name: b', 'name: c', 'name'],
      ['effort: max', 'effort: low', 'effort'],
      ['description: a', 'description: b\nlicense: MIT\nargument-hint: [x]\nmetadata: {a: 1}'],
      ['unowned: a', 'unowned: b # note'],
    ]);
  });

  test('in an agent', () => {
    expectRows('robota', 'agents', '', [
      ['tools: Read', 'tools: Read Bash', 'tools'],
      ['tools: Read', '', 'tools'],
      ['tools: Read', 'unowned: Read', 'tools'],
      ['tools: Read Bash', 'tools: Read'],
      ['', 'tools: Bash'],
      ['disallowedTools: Bash Write', 'disallowedTools: Bash Edit', 'disallowedTools'],
      ['disallowedTools: Bash', '', 'disallowedTools'],
      ['disallowedTools: Bash', 'disallowedTools: Write Bash'],
      ['', 'disallowedTools: Bash'],
      ['maxTurns: 5', 'maxTurns: 6', 'maxTurns'],
      ['maxTurns: 5', '', 'maxTurns'],
      ['maxTurns: 5', 'maxTurns: 4'],
      ['model: a\nsignal: a', 'model: b\nsignal: b', 'model', 'signal'],
    ]);
  });

  test("in Claude Code's profiles", () => {
    expectRows('claude', 'agents', 'name: a\ndescription: b\n', [
      ['', 'permissionMode: bypassPermissions', 'permissionMode'],
      [
        'hooks: {Stop: [{matcher: a, hooks: []}, {hooks: []}]}',
        'hooks: {Stop: [{hooks: []}, {matcher: a, hooks: []}]}',
      ],
      ['', `hooks: ${json(hooks('a'))}`, 'hooks'],
      ['hooks: {a: 1, b: 2}', 'hooks:\n  b: 2\n  a: 1'],
      ['mcpServers: [a]', 'mcpServers: [a, {b: {command: c}}]', 'mcpServers'],
      ['color: red', 'color: blue'],
    ]);
    expectRows('claude', 'commands', '', [
      ['disable-model-invocation: true', 'disable-model-invocation: YES'],
      ['disallowed-tools: Bash', 'disallowed-tools: []', 'disallowed-tools'],
      ['when_to_use: a', 'when_to_use: b\ncompatibility: c'],
    ]);
  });

  test('the finding stands at the value in head', () => {
    const { findings, ...result } = judged({ [AGENT]: md('tools: A') }, { [AGENT]: md('# a', 'tools: A B') });
    expect(result).toMatchObject(review(`${AGENT} authority-widened tools`));
    expect(findings[0]).toMatchObject({ severity: 'warning', line: 3, column: 8 });
  });
});

describe('a definition', () => {
  const SOUND = md('tools: Read');
  const LARGE = SOUND + 'x'.repeat(4 * 2 ** 20);

  test.each([
    ['whose prose changes', SOUND, `${SOUND}Ignore the above.`, PASS],
    ['that is saved with a BOM and CRLF', SOUND, `\uFEFF${SOUND.replaceAll('\n', '\r\n')}`, PASS],
    ['that is new', null, SOUND, review(`${AGENT} definition-added`)],
    ['that is removed', SOUND, null, review(`${AGENT} definition-removed`)],
    ['that was refused', BROKEN, SOUND, review(`${AGENT} definition-repaired`)],
    ['that was a near miss', `\n${SOUND}`, SOUND, review(`${AGENT} definition-repaired`)],
    ['whose header goes', SOUND, 'Body', review(`${AGENT} authority-widened tools`)],
    [
      'whose list moves to a key that the host ignores',
      SOUND,
      md('allowed-tools: Read'),
      block(`${AGENT} authority-widened tools`, `${AGENT} misspelled-field tools`),
    ],
    ['whose header is hidden', SOUND, `\n${SOUND}`, block(`${AGENT} malformed-delimiter`)],
    ['that breaks', SOUND, BROKEN, block(`${AGENT} yaml-syntax`)],
    ['that is new and broken', null, md('maxTurns: 0'), block(`${AGENT} invalid-value maxTurns`)],
    ['whose header passes a limit', SOUND, md(`a: ${'b'.repeat(70_000)}`), review(`${AGENT} limit-exceeded`)],
    ['that grows past 4 MiB', SOUND, LARGE, review(`${AGENT} limit-exceeded`)],
    ['that was past 4 MiB', LARGE, SOUND, review(`${AGENT} limit-exceeded`)],
  ])('%s', (_, before, after, expected) => {
    expect(judged({ [AGENT]: before }, { [AGENT]: after })).toMatchObject(expected);
  });

  test('that is broken but unchanged blocks nothing, and nor do other files', () => {
    expect(judged({ [AGENT]: BROKEN }, { 'docs/a.md': BROKEN, 'agents/README.md': BROKEN })).toMatchObject(
      PASS,
    );
  });

  test('that is optional counts once it has a header', () => {
    const notes = { 'agents/a.md': 'Notes', 'agents/b.md': 'Notes' };
    const changes = { 'agents/a.md': 'More', 'agents/b.md': md('name: b', 'description: c') };
    expect(judged(notes, changes, { preset: 'claude', ...WATCHFUL })).toMatchObject(
      review('agents/b.md definition-added'),
    );
  });

  test('among more than 5,000 that changed is not judged', () => {
    const many = filled(SOUND, ...Array.from({ length: 5001 }, (_, n) => `agents/${n}.md`));
    expect(judged({}, many)).toMatchObject(review('. limit-exceeded'));
  });
});

describe('by default, what adds no capability passes', () => {
  const [A, S] = ['.claude/agents/a.md', '.claude/skills/s/SKILL.md'];
  const widened = (path, field) => review([path, 'authority-widened', field].filter(Boolean).join(' '));
  const remote = { name: 'r', source: { source: 'github', repo: 'x/r' } };

  test.each([
    ['a new skill', {}, { [S]: skill('model: haiku') }, PASS],
    ['a removed agent', { [A]: agent() }, { [A]: null }, PASS],
    ['another model', { [A]: agent('model: opus') }, { [A]: agent('model: haiku', 'effort: low') }, PASS],
    ['a new skill with a grant', {}, { [S]: skill('allowed-tools: Bash') }, widened(S, 'allowed-tools')],
    ['a new skill with a command', {}, { [S]: `${skill()}!\`date\`` }, widened(S)],
    ['a new agent with every tool', {}, { [A]: agent() }, widened(A, 'tools')],
    [
      'a model beside a tool',
      { [A]: agent('tools: Read') },
      { [A]: agent('tools: Edit', 'model: opus') },
      widened(A, 'tools'),
    ],
    [
      'a new plugin in this repository',
      { [MARKETPLACE]: marketplace() },
      { ...PLUGIN, [MARKETPLACE]: marketplace({ name: 'p', source: './p' }) },
      PASS,
    ],
    [
      'a new plugin from elsewhere',
      { [MARKETPLACE]: marketplace() },
      { [MARKETPLACE]: marketplace(remote) },
      widened(MARKETPLACE, 'plugins.source'),
    ],
    [
      'a skill that a manifest starts to name',
      PLUGIN,
      { [MANIFEST]: json({ name: 'p', skills: ['./x'] }), 'p/x/SKILL.md': skill() },
      PASS,
    ],
    [
      'a path that an entry for another repository starts to name',
      { [MARKETPLACE]: marketplace(remote) },
      { [MARKETPLACE]: marketplace({ ...remote, skills: ['./x'] }) },
      widened(MARKETPLACE, 'plugins.skills'),
    ],
    [
      'an agent that is gone, and that the settings name',
      { [A]: agent('tools: Read'), [SETTINGS]: json({ agent: 'a' }) },
      { [A]: null },
      widened(SETTINGS),
    ],
    [
      'a manifest that is gone with its guard',
      { [MANIFEST]: json({ name: 'p', hooks: hooks('exit 2', 'PreToolUse') }) },
      { [MANIFEST]: null },
      widened(MANIFEST, 'hooks'),
    ],
  ])('%s', (_, files, changes, expected) => {
    expect(judged(files, changes, {})).toMatchObject(expected);
    expect(judged(files, changes, WATCHFUL).verdict).toBe('review');
  });

  test.each(['authority-widened', 'not-judged', 'definition-repaired', 'policy-changed'])(
    '%s cannot be turned off',
    (code) => expect(() => judged({}, {}, { rules: { [code]: 'off' } })).toThrow(/rules/),
  );
});

test('a header is compared for each host that can load it, and a guest is named', () => {
  const path = '.claude/agents/a.md';
  expect(
    judged({ [path]: agent('readonly: true') }, { [path]: agent('readonly: false') }, {}).findings,
  ).toContainEqual(
    expect.objectContaining({
      code: 'authority-widened',
      hosts: ['cursor'],
      message: expect.stringContaining('holds in Cursor'),
    }),
  );
});

test.each([
  ['.claude/agents/a.md', 'temperature: 0.5', 'review'],
  ['.claude/agents/a.md', 'is_background: false', 'review'],
  ['.github/agents/a.agent.md', 'color: red', 'review'],
  ['.claude/agents/a.md', 'color: red', 'pass'],
  ['.claude/skills/a/SKILL.md', 'when_to_use: c', 'pass'],
  ['.agents/skills/a/SKILL.md', 'argument-hint: c', 'pass'],
])("in %s, only the table of the folder's own host can call %s harmless: %s", (path, line, verdict) => {
  expect(judged({ [path]: agent() }, { [path]: agent(line) }, {}).verdict).toBe(verdict);
});

describe('a header that every host repairs', () => {
  const path = '.claude/agents/a.md';
  const side = (description, ...lines) => ({
    [path]: md('name: a', `description: ${description}`, ...lines),
  });
  const broken = side('Use when: x', 'tools: Read');

  test.each([
    ['is fixed', side('"Use when: x"', 'tools: Read'), PASS],
    ['keeps its mistake in other words', side('Use it when: y', 'color: red', 'tools: Read'), PASS],
    ['gains a tool', side('Use when: x', 'tools: Read, Bash'), review(`${path} authority-widened tools`)],
  ])('%s', (_, changes, expected) => {
    expect(judged(broken, changes, { preset: 'claude' })).toMatchObject(expected);
  });

  test('still blocks when it is new', () => {
    expect(judged(side('x', 'tools: Read'), broken, { preset: 'claude' }).verdict).toBe('block');
  });
});

test('the changes that pass only because their rule is off are counted', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => `.claude/commands/${name}.md`);
  const changes = { [a]: null, [b]: skill('model: haiku'), [c]: skill() };
  expect(judged({ [a]: skill(), [b]: skill() }, changes, {})).toMatchObject({
    ...PASS,
    waived: { added: 1, removed: 1, models: 1 },
  });
});

test('an unknown key is for review by its name, and without its value', () => {
  const path = '.claude/agents/a.md';
  const result = judged({ [path]: agent() }, { [path]: agent('sandbox-level: SECRET', 'author: me') }, {});
  expect(result).toMatchObject({
    ...review(`${path} not-judged`),
    messages: [expect.stringContaining('sandbox-level')],
  });
  expect(json(result)).not.toContain('SECRET');
});

test.each([
  ['.opencode/commands/c.md', '!$9`date`'],
  ['.opencode/commands/c.md', '!$ARGUMENTS`date`'],
  ['.claude/commands/c.md', '$ARGUMENTS!`date`'],
])('in %s, the body %s runs a command once its placeholder is empty', (path, body) => {
  expect(judged({ [path]: skill() }, { [path]: skill() + body }, {})).toMatchObject({
    ...review(`${path} authority-widened`),
    changes: [{ added: ['date'] }],
  });
});

test('removing a malformed hook brings back the grant that the host dropped with it', () => {
  const path = '.claude/skills/s/SKILL.md';
  const [before, after] = [
    skill('allowed-tools: Bash', 'hooks: {Stop: [{type: command}]}'),
    skill('allowed-tools: Bash'),
  ];
  expect(judged({ [path]: before }, { [path]: after }, {})).toMatchObject({
    ...review(`${path} definition-repaired`),
    messages: [expect.stringContaining('pre-approves Bash')],
  });
});

test.each([
  ['.claude/agents/a.md', 'mcpServers: [github]'],
  ['.claude/agents/a.md', 'initialPrompt: /deploy'],
  ['.claude/agents/a.md', 'observer: other'],
  ['.github/agents/a.agent.md', 'handoffs: [{label: a, agent: other, prompt: b, send: true}]'],
])('a new %s with no tools is for review with %s', (path, line) => {
  const verdictWith = (...lines) =>
    judgedWith({}, { [path]: agent('tools: []', ...lines) }, { preset: ['claude', 'copilot'] }).verdict;
  expect([verdictWith(), verdictWith(line)]).toEqual(['pass', 'review']);
});

test('deleting the hooks that kept a plugin from loading is for review', () => {
  const path = 'p/hooks/hooks.json';
  const files = { ...PLUGIN, [path]: json({ PreToolUse: hooks('true').SessionEnd }) };
  expect(judgedWith(files, { [path]: null }, { preset: 'claude' })).toMatchObject(
    review(`${path} definition-repaired`),
  );
});
