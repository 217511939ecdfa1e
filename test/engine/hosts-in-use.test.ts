// Which hosts a file is checked for, and how much each of them has to say.
import { describe, expect, test } from 'vitest';
import { checkAll } from '../../src/engine/check.js';
import { Policy } from '../../src/engine/policy.js';
import { wholeProject } from '../../src/engine/project.js';
import { readFile } from '../../src/engine/read.js';
import { checkFiles, listAuthority } from '../../src/index.js';
import { memoryTree } from '../../src/trees/memory.js';
import { file, messages, NAMED, verdicts } from '../hosts/support.js';
import { compare } from '../support/engine.js';

const AGENT = '.claude/agents/a.md';
const SKILL = '.claude/skills/a/SKILL.md';
const SHARED = '.agents/skills/a/SKILL.md';
const DENYING = file(`${NAMED}disallowedTools: Bash`);
const MANUAL = file(`${NAMED}disable-model-invocation: true`);
const COPILOT = { '.github/copilot-instructions.md': '' };
const EVERY_HOST = { ...COPILOT, '.codex/a': '', '.cursor/a': '', '.gemini/a': '', '.opencode/a': '' };
const locations = (value) => ({
  '.vscode/settings.json': JSON.stringify({ 'chat.agentSkillsLocations': value }),
});

const hostsOf = (path, more, preset) =>
  listAuthority({ [path]: file(NAMED), ...more }, { preset })
    .definitions.filter((definition) => definition.path === path)
    .flatMap(({ hosts }) => hosts)
    .join();

describe('the hosts of a file', () => {
  test.each([
    [SKILL, {}, 'claude'],
    [SKILL, EVERY_HOST, 'claude,copilot,opencode,cursor'],
    [AGENT, EVERY_HOST, 'claude,copilot,cursor'],
    ['.claude/commands/a.md', EVERY_HOST, 'claude,copilot'],
    ['.claude/commands/deep/a.md', EVERY_HOST, 'claude'],
    ['.codex/skills/a/SKILL.md', EVERY_HOST, 'codex,cursor'],
    ['.github/skills/a/SKILL.md', EVERY_HOST, 'copilot'],
    [SKILL, { '.github/workflows/ci.yml': '' }, 'claude'],
    [SKILL, { '.cursor': 'A file, not a folder.' }, 'claude'],
    [`app/${SKILL}`, COPILOT, 'claude,copilot'],
    [SKILL, { 'app/.cursor/a': '' }, 'claude'],
    [`app/${SKILL}`, { ...COPILOT, 'app/.git/HEAD': '' }, 'claude'],
    [SHARED, {}, 'codex,copilot,opencode,gemini,cursor'],
    [SHARED, { '.claude/a': '' }, 'codex,copilot,opencode,gemini,cursor'],
    [SHARED, { '.gemini/a': '' }, 'gemini'],
    [SKILL, { '.github/prompts/review.txt': '', '.github/hooks/pre-commit': '' }, 'claude'],
    [SKILL, { '.github/prompts/deep/review.prompt.md': '' }, 'claude,copilot'],
    [SHARED, { '.agents/skills/b/agents/openai.yaml': '' }, 'codex,copilot,opencode,gemini,cursor'],
    [SKILL, { 'opencode.json': '{}' }, 'claude,opencode'],
    [SHARED, { ...COPILOT, '.agents/skills/b/agents/openai.yaml': '' }, 'codex,copilot'],
  ])('%s beside %j', (path, more, hosts) => {
    expect(hostsOf(path, more)).toBe(hosts);
  });

  test.each([
    [SKILL, 'claude', 'claude'],
    [SKILL, 'claude,opencode', 'claude,opencode'],
    [SKILL, ['opencode', 'codex'], 'opencode'],
    [SHARED, 'codex', 'codex'],
    [SHARED, 'claude', 'codex,copilot,opencode,gemini,cursor'],
    [SHARED, 'robota', 'robota'],
    [SHARED, 'agentskills', 'agentskills'],
  ])('%s under the preset %j, whatever folders there are', (path, preset, hosts) => {
    expect(hostsOf(path, EVERY_HOST, preset)).toBe(hosts);
  });

  test.each([
    [['.claude-plugin'], 'auto', 'claude'],
    [['.claude-plugin', '.codex-plugin'], 'auto', 'claude,codex'],
    [['.cursor-plugin', '.plugin'], 'auto', 'copilot,cursor'],
    [['.claude-plugin'], 'codex,copilot', 'codex,copilot'],
  ])('in a plugin, only its manifests count: %j under %s', (folders, preset, hosts) => {
    const manifests = folders.map((folder) => [`p/${folder}/plugin.json`, '{"name": "p"}']);
    const found = hostsOf('p/skills/a/SKILL.md', { ...EVERY_HOST, ...Object.fromEntries(manifests) }, preset);
    expect(found).toBe(hosts);
  });
});

test.each([
  [{}, 'codex'],
  [{ '.claude/a': '' }, 'codex,claude'],
])("Claude Code reads the .mcp.json of another host's plugin only if it is in use: %j", (more, hosts) => {
  const { findings } = checkFiles({
    '.codex-plugin/plugin.json': '{}',
    '.mcp.json': '{"mcpServers": {},}',
    ...more,
  });
  expect(findings.map((finding) => `${finding.severity} ${finding.hosts}`)).toEqual([`error ${hosts}`]);
});

describe('what each host reports', () => {
  test('a project that uses only Claude Code hears of no other host', () => {
    const files = {
      [AGENT]: file(`${NAMED}disallowedTools: Bash\nskills: b, c\npermissionMode: plan`),
      '.claude/skills/b/SKILL.md': file('argument-hint: [a]\nuser-invocable: "false"'),
      '.claude/skills/c/SKILL.md': `\uFEFF${file('description: 2031-01-02')}`,
      '.claude/commands/a.md': MANUAL,
      '.claude-plugin/plugin.json': '{"name": "p"}',
      'skills/a/SKILL.md': MANUAL,
      '.github/workflows/ci.yml': '',
      '.vscode/settings.json': '{"editor.tabSize": 2}',
    };
    expect(checkFiles(files)).toMatchObject({ findings: [], notChecked: [] });
  });

  test('a loss is an error for a host that is named, and a warning for one that is guessed', () => {
    expect(verdicts({ [AGENT]: DENYING }, 'claude,copilot')).toEqual(['error ignored-field copilot']);
    expect(verdicts({ [AGENT]: DENYING, ...COPILOT })).toEqual(['warning ignored-field copilot']);
  });

  test('a value that only a guessed host refuses is a warning that names it', () => {
    const files = { [SKILL]: file(`${NAMED}user-invocable: no`), ...COPILOT };
    expect(verdicts(files)).toEqual(['warning invalid-type copilot']);
    expect(messages(files)[0]).toContain('In GitHub Copilot');
  });

  test('a guest says nothing of a key that it merely ignores', () => {
    const content = file('name: a\ndescription: >\n  b\ntools:\n  - Read');
    expect(verdicts({ '.cursor/agents/a.md': content })).toEqual(
      Array(2).fill('warning ignored-field cursor'),
    );
    expect(verdicts({ [AGENT]: content }, 'claude,cursor')).toEqual([]);
  });

  test('hosts with the same outcome share one finding', () => {
    const files = { [SHARED]: file('description: b') };
    expect(verdicts(files)).toEqual(['warning missing-field opencode,gemini']);
    expect(messages(files)[0]).toContain('In OpenCode and Gemini CLI, the file is dropped.');
  });

  test('a header that is not YAML is one error for all its hosts', () => {
    expect(verdicts({ [AGENT]: file('name: a\ndescription: b: c'), ...COPILOT })).toEqual([
      'error yaml-syntax claude,copilot',
    ]);
  });

  test.each([
    [AGENT, DENYING, 'copilot', '.github/agents/a.agent.md'],
    [AGENT, DENYING, 'cursor', '.cursor/agents/a.md'],
    [SKILL, MANUAL, 'opencode', '.opencode/skills/a/SKILL.md'],
    [SKILL, file(`${NAMED}argument-hint: [a]`), 'copilot', '.github/skills/a/SKILL.md'],
  ])('%s gets no finding for a host that has its own file of that name: %#', (path, content, host, own) => {
    expect(verdicts({ [path]: content }, `claude,${host}`)).toHaveLength(1);
    expect(verdicts({ [path]: content, [own]: file(NAMED) }, `claude,${host}`)).toEqual([]);
  });
});

test('a skill.md in lower case is reported in the folder that no host owns', () => {
  const { findings } = checkFiles({ '.agents/skills/a/skill.md': file(NAMED) }, { preset: 'codex' });
  expect(findings).toMatchObject([{ code: 'not-loaded', severity: 'warning', hosts: ['codex'] }]);
});

test("a named host does not take an unknown host's agents for its own", () => {
  const report = checkFiles(
    { '.kiro/agents/a.md': file(`${NAMED}allowedTools: [read]`) },
    { preset: 'claude' },
  );
  expect(report).toMatchObject({ findings: [], notChecked: [{ path: '.kiro/agents/a.md' }] });
});

test.each([
  ['claude', '.codex/config.toml', 'sandbox_mode = "read-only"', 'sandbox_mode = "danger-full-access"'],
  ['claude', '.opencode/agents/a.md', file('description: b'), '---js\n1\n---\n'],
  ['claude', '.agents/agents/a.md', file('tools: Read'), file('tools: Read, Bash')],
  ['robota', '.codex/skills/a/SKILL.md', file(NAMED), file(`${NAMED}allowed-tools: Bash`)],
  ['codex', '.claude/settings.json', '{}', '{"permissions": {"allow": ["Bash"]}}'],
])('under the preset %s, %s is not checked, and not passed either', (preset, path, before, after) => {
  expect(checkFiles({ [path]: after }, { preset })).toMatchObject({ findings: [], notChecked: [{ path }] });
  expect(compare({ [path]: before }, { [path]: after }, preset).verdict).toBe('review');
});

test("under a named preset, a host that reads part of another's settings hides none of the rest", () => {
  const versions = [[], ['Bash']].map((allow) => ({
    '.claude/settings.json': JSON.stringify({ permissions: { allow } }),
  }));
  for (const preset of ['copilot', 'cursor']) expect(compare(...versions, preset).verdict).toBe('review');
});

test("under a named preset, new prose in another host's agent passes", () => {
  const versions = ['Old.', 'New.'].map((body) => ({ '.cursor/agents/a.md': file(NAMED, body) }));
  expect(compare(...versions, 'claude').verdict).toBe('pass');
});

test.each([
  ['.opencode/agents/build.md', 'permission: {bash: deny}', 'review'],
  ['.claude/agents/a.md', 'name: general-purpose\ndescription: b\ntools: Read', 'review'],
  ['.claude/agents/a.md', `${NAMED}tools: Read`, 'pass'],
])(
  'with definition-removed off, deleting %s with %j is a %s, as a built-in agent may return',
  (path, yaml, verdict) => {
    const config = { rules: { 'definition-removed': 'off' } };
    expect(compare({ [path]: file(yaml) }, { [path]: null }, 'auto', config).verdict).toBe(verdict);
  },
);

test.each(['config', 'a.xml', 'a.properties', 'Dockerfile', '.npmrc'])(
  '.cursor/%s may configure the host',
  (name) => {
    expect(compare({}, { [`.cursor/${name}`]: 'a' }).verdict).toBe('review');
  },
);

describe('the gate', () => {
  const before = { [AGENT]: file(`${NAMED}tools: Read`) };
  const widerInCopilot = { [AGENT]: file(`${NAMED}tools: Read, Bash\ndisallowedTools: Bash`) };

  test.each([
    ['neither version', {}, {}, 'review'],
    ['both versions', COPILOT, {}, 'review'],
    ['only the new version', {}, COPILOT, 'review'],
    ['only the old version', COPILOT, { '.github/copilot-instructions.md': null }, 'review'],
  ])('with Copilot in use in %s', (_, old, change, verdict) => {
    expect(compare({ ...before, ...old }, { ...widerInCopilot, ...change }).verdict).toBe(verdict);
  });
});

describe('a file that is no concern of the change hides nothing from the gate', () => {
  const GRANTING = file(`${NAMED}allowed-tools: Bash`);

  test.each([
    [SHARED, { '.cursor/rules/a.mdc': '' }],
    [SHARED, { '.gemini/a': '' }],
    ['skills/a/SKILL.md', { 'gemini-extension.json': '{"name": "p"}' }],
    ['skills/a/SKILL.md', { '.codex-plugin/plugin.json': '{"name": "p"}' }],
    ['skills/a/SKILL.md', locations({ skills: true })],
  ])('a new grant in %s, beside %j', (path, more) => {
    const { changes } = compare({ [path]: file(NAMED), ...more }, { [path]: GRANTING });
    expect(changes.map(({ effect }) => effect)).toContain('widens');
  });

  test("the config's files add to the usual folders", () => {
    const config = { files: [{ glob: 'team/*.md', profile: 'agent' }] };
    expect(checkFiles({ 'team/a.md': file(NAMED), [SKILL]: file(NAMED) }, { config }).files).toBe(2);
    expect(compare({ [SKILL]: file(NAMED) }, { [SKILL]: GRANTING }, undefined, config).verdict).toBe(
      'review',
    );
  });

  test("a profile from the config does not keep the folder's own host from loading a file", () => {
    const config = { files: [{ glob: '**/SKILL.md', profile: 'codex-skill' }] };
    const { changes } = compare({ [SKILL]: file(NAMED) }, { [SKILL]: GRANTING }, undefined, config);
    expect(changes.map(({ effect }) => effect)).toContain('widens');
  });
});

describe("the folders of skills in VS Code's settings", () => {
  test.each([
    [{ './Team/skills/': true }, 'copilot'],
    [{ 'team/skills': false }, 'claude'],
    [{ '../team/skills': true, '~/team/skills': true, '.': true }, 'claude'],
    [['team/skills'], 'claude'],
  ])('%j', (value, hosts) => {
    expect(hostsOf('team/skills/a/SKILL.md', locations(value))).toBe(hosts);
  });

  test('one that lies in the usual folder is no longer too deep', () => {
    const files = { '.github/skills/team/a/SKILL.md': file(NAMED) };
    expect(verdicts(files)).toEqual(['warning not-loaded copilot']);
    expect(verdicts({ ...files, ...locations({ '.github/skills/team': true }) })).toEqual([]);
  });

  test("one that is Claude Code's own folder changes nothing", () => {
    expect(hostsOf(SKILL, locations({ '.claude/skills': true }))).toBe('claude');
  });
});

describe("the gate, on an agent that Copilot's own file replaces", () => {
  const OWN = '.github/agents/a.agent.md';
  const before = { [AGENT]: file(`${NAMED}tools: Read`), [OWN]: file(`${NAMED}tools: [read]`), ...COPILOT };

  test('sees it come into use', () => {
    const config = { rules: { 'definition-removed': 'off', 'definition-added': 'off' } };
    const { verdict, found } = compare({ ...before, [AGENT]: DENYING }, { [OWN]: null }, 'auto', config);
    expect([verdict, found]).toEqual([
      'review',
      [`${AGENT} authority-widened tools`, `${OWN} authority-widened`],
    ]);
  });

  test('still compares it for Copilot, since only its path says that it is replaced', () => {
    expect(
      compare(before, { [AGENT]: file(`${NAMED}tools: Read, Bash\ndisallowedTools: Bash`) }).verdict,
    ).toBe('review');
  });
});

describe.each(['.github/plugin', '.plugin', '.cursor-plugin'])(
  'the gate, on the marketplace in %s',
  (folder) => {
    const listing = (...plugins) => ({
      [`${folder}/marketplace.json`]: JSON.stringify({ name: 'm', plugins }),
    });
    const plugin = { name: 'a', version: '1', source: { source: 'npm', package: 'a', version: '1' } };

    test.each([
      [[{ ...plugin, version: '2', description: 'b' }], 'pass'],
      [[{ ...plugin, source: { ...plugin.source, version: '2' } }], 'review'],
      [[plugin, { name: 'b', source: './b' }], 'review'],
    ])('%j', (plugins, verdict) => {
      expect(compare(listing(plugin), listing(...plugins)).verdict).toBe(verdict);
    });
  },
);

describe('notChecked', () => {
  test.each([
    ['.codex/rules/a.rules', 'prefix_rule(pattern=["git"])'],
    ['.cursor/hooks.json', '{"hooks": {}}'],
    ['.gemini/commands/a.toml', 'prompt = "a"'],
    ['.opencode/plugins/a.js', 'export {};'],
    ['.kiro/agents/a.md', file(NAMED)],
    ['.kiro/agents/a.json', '{"tools": ["*"]}'],
    ['library/agents/a.md', file(NAMED)],
    ['library/commands/a.md', file('tools: [a')],
  ])('has %s', (path, content) => {
    expect(checkFiles({ [path]: content, [SKILL]: file(NAMED) })).toEqual({
      files: 1,
      findings: [],
      notChecked: [{ path, reason: expect.stringMatching(/^It .*\.$/) }],
    });
  });

  test.each([
    ['docs/agents/a.md', 'A page with no header.'],
    ['.cursor/rules/a.mdc', file('globs: *.ts')],
    ['.github/dependabot.yml', 'version: 2'],
    ['.claude/skills/a/data.json', '{}'],
  ])('leaves out %s', (path, content) => {
    expect(checkFiles({ [path]: content, [SKILL]: file(NAMED) }).notChecked).toEqual([]);
  });
});

test('a file is read and parsed once, however many hosts load it', () => {
  const { tree } = memoryTree({ [SHARED]: MANUAL });
  const reads = [];
  const read = (real, maxBytes) => {
    reads.push(real);
    return tree.read(real, maxBytes);
  };
  const project = wholeProject({ ...tree, read }, new Policy({}, '/'));
  checkAll(project);
  expect(reads).toEqual([`/${SHARED}`]);

  const sources = readFile(tree, project.files[0]).map(({ source }) => source);
  expect([sources.length, new Set(sources).size]).toEqual([5, 1]);
});
