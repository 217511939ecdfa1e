// What passes and what stops with no config, where every host that could load a file has a say.
import { expect, test } from 'vitest';
import { compareFiles, fixFrontmatter, listAuthority, maskedLines } from '../../../src/index.js';
import { md } from '../../support/tree.js';
import { agent, hooks, json, judged, MARKETPLACE, marketplace, PASS, PLUGIN, SETTINGS } from './support.js';

test.each(['.agents', '.claude', '.codex', '.cursor', '.gemini', '.github', '.opencode'])(
  "a new skill in %s with only the standard's prose passes",
  (folder) => {
    const skill = md('name: a', 'description: b', 'license: MIT', 'compatibility: git', 'metadata: {a: b}');
    expect(judged({}, { [`${folder}/skills/a/SKILL.md`]: skill })).toMatchObject(PASS);
  },
);

test.each([
  ['.claude/agents/a.md', 'claude-agent', 'tools: Read'],
  ['.claude/skills/a/SKILL.md', 'claude-skill', 'allowed-tools: Read'],
  ['p/skills/a/SKILL.md', 'claude-skill', 'allowed-tools: Read'],
])('the fix of %s passes, unless it also grants more', (source, profile, line) => {
  const content = md('name: a', 'description: Use when: asked', line);
  const fixed = fixFrontmatter({ source, content, profile }).content;
  const verdictFor = (text) => judged({ ...PLUGIN, [source]: content }, { [source]: text }).verdict;
  expect([fixed, fixed.replace('Read', 'Bash')].map(verdictFor)).toEqual(['pass', 'review']);
});

const remote = { name: 'guard', source: { source: 'github', repo: 'a/b' } };

test.each([
  [
    'an agent that a hook starts',
    {
      '.claude/agents/a.md': agent('tools: Read'),
      [SETTINGS]: json({ hooks: hooks('claude --agent a -p x') }),
    },
    { '.claude/agents/a.md': null },
  ],
  [
    'an agent that a workflow starts',
    { '.claude/agents/a.md': agent('tools: Read'), '.github/workflows/w.yml': 'run: claude --agent a -p x' },
    { '.claude/agents/a.md': null },
  ],
  [
    'a plugin that the settings switch on',
    { [MARKETPLACE]: marketplace(remote), [SETTINGS]: json({ enabledPlugins: { 'guard@m': true } }) },
    { [MARKETPLACE]: marketplace() },
  ],
  [
    "an agent that has another one's file name",
    {
      '.github/agents/r.agent.md': agent('tools: [read]'),
      '.github/agents/r.md': md('name: y', 'description: b'),
    },
    { '.github/agents/r.agent.md': null },
  ],
  [
    'a list of the models that may be used',
    { [SETTINGS]: json({ availableModels: ['haiku'] }) },
    { [SETTINGS]: '{}' },
  ],
])('removing %s is for review', (_, files, changes) => {
  expect(judged(files, changes).verdict).toBe('review');
});

test.each([
  ['a script with no ending', '.cursor/environment.json', json({ someday: 'cd a;./bin/setup' }), 'bin/setup'],
  ['a task', '.cursor/cli.json', json({ permissions: { allow: ['Shell(make)'] } }), 'Makefile'],
  ['a task', '.codex/rules/a.rules', 'prefix_rule(pattern = ["just", "test"])', 'justfile'],
  ['a program that its host ignores', '.codex/config.toml', 'notify = ["make", "ring"]', 'Makefile'],
  [
    'a task in a key of a group',
    SETTINGS,
    json({ hooks: { Stop: [{ run: 'make', hooks: [{}] }] } }),
    'Makefile',
  ],
])('%s in %s puts its file under review', (_, path, content, code) => {
  const verdictFor = (changed) => judged({ [path]: content, [changed]: 'a' }, { [changed]: 'b' }).verdict;
  expect([code, 'src/other.js'].map(verdictFor)).toEqual(['review', 'pass']);
});

test('a host that the preset leaves out may still run the code in its own folder', () => {
  const files = { '.codex/hooks.json': json({ hooks: hooks('run-guard') }), '.codex/x.sh': 'a' };
  expect(judged(files, { '.codex/x.sh': 'b' }, { preset: 'claude' }).verdict).toBe('review');
});

test('a finding tells a text that may be a path from a command', () => {
  const messagesFor = (data) => judged({ [SETTINGS]: json(data), 'a.sh': 'a' }, { 'a.sh': 'b' }).messages;
  expect([{ someday: 'a.sh' }, { hooks: hooks('sh a.sh') }].flatMap(messagesFor)).toEqual([
    `This file changes. A value in ${SETTINGS} names it.`,
    `This file changes. A command in ${SETTINGS} names it.`,
  ]);
});

test("an entry that only switches off one of the user's servers starts nothing, and may not go unseen", () => {
  const path = '.codex/config.toml';
  const files = { [path]: '[mcp_servers.a]\nenabled = false' };
  expect(listAuthority(files).capabilities.map(({ kind }) => kind)).toEqual(['setting']);
  for (const text of ['', '[mcp_servers.a]\nenabled = true', `${files[path]}\nargs = ["b"]`])
    expect(judged(files, { [path]: text }).verdict).toBe('review');
});

test.each(['.buildkite/pipeline.yml', 'ci/agent.gitlab-ci.yml', 'Jenkinsfile'])(
  '%s is a workflow',
  (path) => {
    const verdictFor = (text) => judged({}, { [path]: text }).verdict;
    expect(['run: claude -p x', 'run: make'].map(verdictFor)).toEqual(['review', 'pass']);
  },
);

test.each([
  ['.gemini/settings.json', { telemetry: { enabled: true, someday: 'SECRET' } }],
  [SETTINGS, { pluginConfigs: { a: { options: { b: 'SECRET' } } } }],
  [SETTINGS, { statusLine: { type: 'command', command: 'a', someday: 'SECRET' } }],
  [
    SETTINGS,
    { extraKnownMarketplaces: { a: { source: { source: 'github', repo: 'a/b', someday: 'SECRET' } } } },
  ],
])('a value under a key that the table of %s lacks is compared, and not shown: %j', (path, data) => {
  const [before, after] = [json(data), json(data).replace('SECRET', 'SECRET2')].map((text) => ({
    [path]: text,
  }));
  expect(compareFiles(before, after).verdict).toBe('review');
  const outputs = [
    compareFiles(before, after),
    compareFiles({}, after),
    listAuthority(after),
    maskedLines(after, path),
  ];
  expect(json(outputs)).not.toContain('SECRET');
});
