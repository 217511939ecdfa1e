import { describe, expect, test } from 'vitest';
import { listAuthority } from '../../../src/index.js';
import { md } from '../../support/tree.js';
import { asFiles, findingsIn, groups, HOOKS, levels, MANIFEST, PLUGIN, run, said } from './support.js';

const AGENT = md('name: a', 'description: b');
const CONTENTS = { 'p/crew/a.md': AGENT, 'p/lore/s/SKILL.md': md('description: a') };
const withManifest = (keys) => ({ ...CONTENTS, [MANIFEST]: { name: 'p', ...keys } });
const withHooks = (file) => ({ ...PLUGIN, [HOOKS]: file });
const one = (pattern) => [expect.stringMatching(pattern)];

describe('nothing of the plugin loads', () => {
  test.each([
    [{ name: undefined }, /"name" is missing/],
    ...['my plugin', 'a:b', 'a/b', 'a@b'].map((name) => [{ name }, /as in my-plugin/]),
    [{ version: 2 }, /"version" must be a string/],
    [{ dependencies: { q: '1' } }, /List the names/],
    [{ skills: 'lore' }, /Put "\.\/" before/],
    [{ mcpServers: './servers.txt' }, /\.json file/],
    [{ skills: '../lore' }, /Move the files into the plugin/],
    [{ agents: './crew' }, /"agents" must be the path of a \.md file.*List each file/],
    [{ agents: ['./crew/'] }, /Each entry of "agents".*List each file/],
    [{ hooks: './crew' }, /Name the file itself/],
    [{ skills: [{ path: './lore' }] }, /Each entry of "skills" must be a non-empty string/],
    [{ hooks: { hooks: { PreToolUse: groups() } } }, /directly under one "hooks"/],
    [{ hooks: groups() }, /only in a map of events/],
    [{ hooks: [{ PreToolUse: [run('a')] }] }, /"hooks" is missing/],
    [{ PreToolUse: groups() }, /only in a map of events/],
    [{ mcpServers: { a: { url: 'https://a.example' } } }, /"mcpServers.type" is missing/],
    [{ userConfig: { a: { type: 'text', title: 'a', description: 'b' } } }, /"directory"/],
    [{ monitors: 1 }, /"monitors" must be/],
  ])('with %j in its manifest', (keys, words) => {
    const found = said(withManifest(keys));
    expect(found).toEqual(one(/^error .*In Claude Code, nothing of the plugin loads\./));
    expect(found[0]).toMatch(words);
  });

  test.each([
    { PreToolUse: groups() },
    { hooks: groups() },
    { hooks: [] },
    { hooks: { PreToolUse: [run('a')] } },
  ])('with %j in hooks.json', (file) =>
    expect(said(withHooks(file))).toEqual(one(/^error invalid-hook.*nothing of the plugin loads/)),
  );
});

describe('a part of the plugin is lost', () => {
  const hooks = { hooks: { PreToolUse: groups() } };

  test.each([
    [
      'a trailing comma in hooks.json',
      withHooks('{"hooks": {},}'),
      /^error .*none of this file's hooks runs/,
    ],
    ['a BOM in hooks.json', withHooks('\uFEFF{"hooks": {}}'), /^error .*none of this file's hooks runs/],
    [
      'a misspelled event',
      withHooks({ hooks: { PreToolUses: groups() } }),
      /^error .*Change it to PreToolUse/,
    ],
    ['an event with no outer key', withHooks({ Stop: groups() }), /^error .*such a hook never runs/],
    ['a malformed Stop hook', withHooks({ hooks: { Stop: [{}] } }), /^warning .*such a hook never runs/],
    ['hooks at the top', { ...PLUGIN, 'p/hooks.json': hooks }, /not-loaded.*hooks\/hooks\.json/],
    ['hooks beside the manifest', { ...PLUGIN, 'p/.claude-plugin/hooks.json': hooks }, /not-loaded/],
    ['a missing agent', withManifest({ agents: ['./crew/b.md'] }), /^error .*does not exist.*"agents"/],
    ['missing skills', withManifest({ skills: './more' }), /^error .*does not exist.*"skills"/],
    ['missing hooks', withManifest({ hooks: './more.json' }), /^error .*does not exist.*"hooks"/],
    [
      'a SKILL.md for its folder',
      withManifest({ skills: './lore/s/SKILL.md' }),
      /^error .*only from folders/,
    ],
    ['broken servers', { ...PLUGIN, 'p/.mcp.json': '{,}' }, /^error .*none of these servers starts/],
  ])('with %s', (_, files, words) => expect(said(files)).toEqual(one(words)));
});

test.each([
  { author: 'Ann' },
  { author: { email: 'ann@a.example' } },
  { repository: { url: 'https://a.example' } },
  { keywords: 'seeds' },
  { homepage: 'seeds' },
])('only older versions refuse %j', (keys) => {
  expect(said(withManifest(keys))).toEqual(one(/^warning invalid-manifest.*Older versions/));
});

test.each([
  ['unknown keys', withManifest({ mascot: 'owl', version: 'first' })],
  ['a BOM in the manifest', { [MANIFEST]: '\uFEFF{"name": "p"}' }],
  ['paths that exist', withManifest({ agents: ['./crew/a.md'], skills: ['./lore', './'] })],
  ['inline hooks', withManifest({ hooks: { PreToolUse: groups() } })],
  [
    'its usual hooks named again',
    { ...withManifest({ hooks: './hooks/hooks.json' }), [HOOKS]: { hooks: {} } },
  ],
  ['servers without the outer key', { ...PLUGIN, 'p/.mcp.json': { a: { command: 'a' } } }],
])('a plugin with %s is sound', (_, files) => expect(said(files)).toEqual([]));

describe('a marketplace', () => {
  const MARKETPLACE = '.claude-plugin/marketplace.json';
  const listing = (entry, more = {}) => ({
    ...CONTENTS,
    [MARKETPLACE]: {
      name: 'm',
      owner: { name: 'Ann' },
      plugins: [{ name: 'p', source: './p', ...entry }],
      ...more,
    },
  });

  test.each([
    [{ source: './q' }, /does not exist/],
    [{ source: 'p' }, /does not start with/],
    [{ source: '../p' }, /leads outside/],
    [{ source: undefined }, /"plugins.source" is missing/],
    [{ author: 'Ann' }, /"name": "…"/],
    [{ agents: './crew' }, /List each file/],
  ])('cannot install the entry %j', (entry, words) => {
    const found = said(listing(entry));
    expect(found).toEqual(one(/^error invalid-manifest.*this plugin cannot be installed/));
    expect(found[0]).toMatch(words);
  });

  test('cannot be added without an owner', () => {
    expect(said(listing({}, { owner: undefined }))).toEqual(
      one(/^error .*"owner" is missing.*cannot be added/),
    );
  });

  test('loses a plugin whose components are in both an entry that is not strict and its manifest', () => {
    const files = listing({ strict: false, skills: './lore' });
    expect(said({ ...files, ...PLUGIN })).toEqual([]);
    expect(said({ ...files, ...withManifest({ agents: './crew/a.md' }) })).toEqual(
      one(/^error .*nothing of the plugin/),
    );
  });

  test.each([
    [{ mascot: 'owl', name: 'claude-seeds' }, {}],
    [{ source: { source: 'github', repo: 'a/b' } }, {}],
    [{ source: 'p' }, { metadata: { pluginRoot: './' } }],
  ])('takes the entry %j', (entry, more) => expect(said(listing(entry, more))).toEqual([]));
});

describe("a project's .mcp.json", () => {
  const [bare, untyped] = [{ a: { command: 'a' } }, { mcpServers: { a: { url: 'https://a.example' } } }];

  test.each([
    [bare, {}, ['error invalid-settings']],
    [bare, { 'skills/notes.txt': '', '.claude/settings.json': {} }, ['error invalid-settings']],
    [untyped, {}, ['error invalid-settings']],
    [{ mcpServers: { ...bare, _note: 'a', b: { type: 'http', url: 'https://a.example' } } }, {}, []],
    // These folders look like plugins.
    [bare, { 'skills/notes.txt': '' }, []],
    [untyped, { '.github/plugin/plugin.json': { name: 'p' } }, ['warning invalid-settings']],
  ])('%j beside %j gets %j', (file, others, findings) => {
    expect(levels({ '.mcp.json': file, ...others })).toEqual(findings);
  });
});

describe("a plugin's own server without the plugin's prefix", () => {
  const shed = { shed: { command: 'shed' } };
  const agent = (line) => ({ 'p/agents/a.md': md('name: a', line) });
  const DENIAL = agent('disallowedTools: mcp__shed__burn');
  const SERVER = { ...PLUGIN, 'p/.mcp.json': { mcpServers: shed } };

  test.each([
    ['.mcp.json', SERVER],
    ['its manifest', { [MANIFEST]: { name: 'p', mcpServers: shed } }],
    [
      'a file that its manifest names',
      { [MANIFEST]: { name: 'p', mcpServers: './s.json' }, 'p/s.json': shed },
    ],
  ])('is found for a server in %s', (_, files) => {
    expect(said({ ...files, ...DENIAL })).toEqual(one(/^error ineffective-rule.*mcp__plugin_PLUGIN_SERVER/));
  });

  test.each([
    [agent('tools: mcp__shed__count'), ['warning ineffective-rule']],
    [{ [HOOKS]: { hooks: { PreToolUse: groups(run('a'), 'mcp__shed__.*') } } }, ['error ineffective-rule']],
    [agent('disallowedTools: mcp__plugin_p_shed__burn'), []],
    [agent('disallowedTools: mcp__shed__burn, mcp__plugin_p_shed__burn'), []],
    [agent('disallowedTools: mcp__barn__burn'), []],
  ])('in %j gets %j', (files, findings) => expect(levels({ ...SERVER, ...files })).toEqual(findings));
});

describe('a command inside a manifest', () => {
  const withCommand = (content) => ({ [MANIFEST]: { name: 'p', commands: { sort: { content } } } });

  test('gets the findings of a command file, at its place in the manifest', () => {
    const content = md('disallowed-tools: bash', 'model: sonet');
    const codes = findingsIn({ ...PLUGIN, 'p/commands/sort.md': content }).map(({ code, message }) => ({
      code,
      message,
    }));
    expect(codes).toHaveLength(2);
    expect(findingsIn(withCommand(content))).toMatchObject(
      codes.map((each) => ({ ...each, source: MANIFEST, line: 5 })),
    );
  });

  test('is listed with what it runs and pre-approves', () => {
    const files = asFiles(withCommand(`${md('allowed-tools: Bash(date)')}!\`date\`\n`));
    const { definitions, capabilities } = listAuthority(files);
    expect(definitions).toMatchObject([{ name: 'p:sort' }]);
    expect(capabilities.map(({ kind }) => kind)).toEqual(['command', 'permission']);
  });
});
