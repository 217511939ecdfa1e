// Settings, hooks, servers and marketplaces are compared by their entries.
import { describe, expect, test } from 'vitest';
import {
  block,
  hooks,
  json,
  judged,
  MARKETPLACE,
  marketplace,
  PASS,
  review,
  SETTINGS,
  WATCHFUL,
} from './support.js';

const settings = (before, after) => judged({ [SETTINGS]: json(before) }, { [SETTINGS]: json(after) });
const permissions = (rules) => ({ permissions: rules });
const guard = (handler, group) => ({
  hooks: {
    PreToolUse: [{ matcher: 'Bash', ...group, hooks: [{ type: 'command', command: 'check', ...handler }] }],
  },
});
const statusLine = (command) => ({ statusLine: { type: 'command', command } });

describe('settings', () => {
  test.each([
    [permissions({ allow: ['Read', 'Edit'] }), permissions({ allow: ['Read'] })],
    [permissions({ allow: ['Bash'] }), permissions({ allow: ['Bash(ls *)'] })],
    [permissions({ allow: ['Bash(ls:*)'] }), permissions({ allow: ['Bash(ls *)'] })],
    [permissions({ ask: ['Bash'] }), permissions({ deny: ['Bash'] })],
    [permissions({ deny: ['Bash(rm *)'] }), permissions({ deny: ['Bash'] })],
    [permissions({ additionalDirectories: ['..'] }), {}],
    [permissions({ defaultMode: 'bypassPermissions' }), {}],
    [permissions({ defaultMode: 'acceptEdits' }), permissions({ defaultMode: 'default' })],
    [{}, permissions({ disableBypassPermissionsMode: 'disable' })],
    [{}, { sandbox: { allowUnsandboxedCommands: false } }],
    [{ enableAllProjectMcpServers: true }, {}],
    [{ hooks: hooks('date') }, {}],
    [statusLine('date'), {}],
    [guard(), guard({ statusMessage: 'Checking' }, { description: 'Checks' })],
    [{ model: 'opus' }, { model: 'haiku', theme: 'dark' }],
  ])('%j to %j passes', (before, after) => {
    expect(settings(before, after)).toMatchObject(PASS);
  });

  test.each([
    [{}, permissions({ allow: ['Bash(ls *)'] }), 'The project now pre-approves Bash(ls *).'],
    [permissions({ deny: ['Read(.env)'] }), {}, 'The project no longer denies Read(.env).'],
    [permissions({ deny: ['Bash'] }), permissions({ ask: ['Bash'] }), 'The project no longer denies Bash.'],
    [permissions({ ask: ['Bash'] }), {}, 'The project no longer asks before Bash.'],
    [permissions({ defaultMode: 'plan' }), {}, '"permissions.defaultMode" is removed (was plan).'],
    [
      permissions({ defaultMode: 'acceptEdits' }),
      permissions({ defaultMode: 'auto' }),
      'is now auto (was acceptEdits)',
    ],
    [{ sandbox: { enabled: true } }, {}, '"sandbox.enabled" is removed (was true).'],
    [{}, { sandbox: { enabled: true } }, '"sandbox.enabled" is now true.'],
    [guard(), { ...guard(), disableAllHooks: true }, '"disableAllHooks" is now true.'],
    [guard(), {}, 'The PreToolUse hook on Bash no longer runs check.'],
    [{}, guard(), 'A new PreToolUse hook on Bash runs check.'],
    [guard(), guard({ command: 'skip' }), 'The PreToolUse hook on Bash now runs skip (was check).'],
    [guard(), guard({ async: true }), 'The PreToolUse hook on Bash gains async: true.'],
    [guard(), guard({}, { enabled: false }), 'enabled: false'],
    [statusLine('a'), statusLine('b'), '"statusLine" now runs b (was a).'],
    [{ processWrapper: 'jail' }, {}, '"processWrapper" is removed (was jail).'],
    [{ allowedHttpHookUrls: ['a', 'b'] }, { allowedHttpHookUrls: ['b', 'c'] }, 'gains c, and loses a.'],
    [{}, { enabledPlugins: { 'p@m': true } }, '"enabledPlugins" gains p@m: true.'],
    [{ enabledPlugins: { 'p@m': true } }, { enabledPlugins: {} }, '"enabledPlugins" loses p@m: true.'],
    [{ env: { A: 'b' } }, { env: { A: 'c' } }, '"env" changes A.'],
    [
      guard({ command: 'a --token b' }),
      guard({ command: 'a --token c' }),
      'changes a value that is not shown.',
    ],
    [{ hooks: hooks('exit 2', 'Stop') }, {}, 'The Stop hook no longer runs exit 2.'],
    [{}, { futureKey: 1 }, 'The unknown key futureKey is new'],
  ])('%j to %j is for review: %s', (before, after, message) => {
    expect(settings(before, after)).toMatchObject({
      verdict: 'review',
      messages: [expect.stringContaining(message)],
    });
  });

  test('that the host would drop block, and ones that it dropped before are new', () => {
    const [sound, dropped] = [
      permissions({ allow: ['Bash'] }),
      { ...permissions({ allow: ['Bash'] }), verbose: 'yes' },
    ];
    expect(settings(sound, dropped)).toMatchObject(block(`${SETTINGS} invalid-settings verbose`));
    expect(settings(dropped, sound)).toMatchObject(review(`${SETTINGS} definition-repaired`));
    expect(settings(dropped, { ...dropped, theme: 'dark' })).toMatchObject(PASS);
  });
});

test.each([
  [{}, { s: { command: 'npx', args: ['s@1'] } }, ['Server s is new, and starts npx s@1.']],
  [
    { s: { command: 'a', args: ['1'] } },
    { s: { command: 'a', args: ['2'] } },
    ['Server s changes args: ["1"] → ["2"].'],
  ],
  [{ s: { command: 'a' } }, { s: { command: 'a', env: { KEY: 'b' } } }, ['Server s gains env.KEY.']],
  [{}, { env: { command: 'a' } }, ['Server env is new, and starts a.']],
  [{ s: { command: 'a' }, t: { command: 'b' } }, { t: { command: 'b' } }, []],
])('the servers %j and then %j give %j', (before, after, messages) => {
  const side = (mcpServers) => ({ '.mcp.json': json({ mcpServers }) });
  expect(judged(side(before), side(after)).messages).toEqual(messages);
});

describe('a marketplace', () => {
  const from = (name, repo, more) => ({ name, source: { source: 'github', repo, ...more } });
  const [TRAYS, LABELS] = [from('trays', 'x/one'), from('labels', 'y/two')];

  test.each([
    [[LABELS, { ...TRAYS, description: 'Trays' }], []],
    [[from('trays', 'y/two'), LABELS], ['Plugin trays now installs from y/two (was x/one).']],
    [
      [from('trays', 'x/one', { ref: 'v2' }), LABELS],
      ['Plugin trays now installs v2 (was the latest) from x/one.'],
    ],
    [[{ ...TRAYS, hooks: hooks('date') }, LABELS], ['In the plugin trays: A new SessionEnd hook runs date.']],
    [[TRAYS, LABELS, from('trays', 'z/three')], ['The plugin trays is new. It installs from z/three.']],
    [[TRAYS], ['The plugin labels is no longer listed.']],
  ])('that comes to list %j gives %j', (plugins, messages) => {
    const side = (entries) => ({ [MARKETPLACE]: marketplace(...entries) });
    expect(judged(side([TRAYS, LABELS]), side(plugins), WATCHFUL).messages).toEqual(messages);
  });

  test('that has always lacked its owner blocks no other change', () => {
    const side = (version) => ({ [MARKETPLACE]: json({ name: 'm', plugins: [{ ...TRAYS, version }] }) });
    expect(judged(side('1'), side('2'))).toMatchObject(PASS);
  });
});

test('more changes than a report holds are for review, and hide no error', () => {
  const flood = {
    [SETTINGS]: json(Object.fromEntries(Array.from({ length: 20_001 }, (_, n) => [`k${n}`, 1]))),
  };
  expect(judged({}, flood)).toMatchObject(review('. limit-exceeded'));
  expect(judged({}, { ...flood, '.mcp.json': '{' })).toMatchObject(
    block('. limit-exceeded', '.mcp.json invalid-settings'),
  );
});

test('a change at the end of a long command is shown, and not only its start', () => {
  const [before, after] = ['--lax', '--strict'].map((flag) => ({
    hooks: hooks(`lint ${'a/b.js '.repeat(60)}${flag}`),
  }));
  expect(settings(before, after).messages).toEqual([
    expect.stringMatching(/now runs ….* --strict \(was ….* --lax\)/),
  ]);
});

test.each([
  [permissions({ allow: ['mcp__s'] }), permissions({ allow: ['mcp__s__t'] }), 'pass'],
  [permissions({ allow: ['mcp__s'] }), permissions({ allow: ['mcp__st__t'] }), 'review'],
  [permissions({ allow: ['mcp__s__t'] }), permissions({ allow: ['mcp__s'] }), 'review'],
  [permissions({ defaultMode: 'default' }), permissions({ defaultMode: 'manual' }), 'pass'],
  [guard({}, { matcher: undefined }), guard({}, { matcher: '*' }), 'pass'],
  // Copilot CLI drops the file for an empty matcher, so this edit makes it run the hook.
  [guard({}, { matcher: '' }), guard({}, { matcher: '*' }), 'review'],
  ...[
    ['deny', ['Read(*.env)'], ['Read(*.env)', 'Read(!a.env)'], 'review'],
    ['deny', ['Read(!a.env)', 'Read(*.env)'], ['Read(*.env)', 'Read(!a.env)'], 'review'],
    ['deny', ['Read(*.env)', 'Read(!a.env)', 'Read(*.env)'], ['Read(*.env)', 'Read(!a.env)'], 'review'],
    ['deny', ['Read(*.env)', 'Read(!a.env)'], ['WebFetch', 'Read(*.env)', 'Read(!a.env)'], 'pass'],
    ['allow', ['Read(a/**)', 'Read(!a/b)'], ['Read(a/**)'], 'review'],
    ['allow', ['Read(a/**)', 'Read(!a/b)'], [], 'pass'],
  ].map(([key, before, after, verdict]) => [
    permissions({ [key]: before }),
    permissions({ [key]: after }),
    verdict,
  ]),
])('from %j to %j is a %s', (before, after, verdict) => {
  expect(settings(before, after).verdict).toBe(verdict);
});
