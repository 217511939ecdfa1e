// What `list` and the gate make of Copilot's and Cursor's hooks and servers, and of rule files.
import { describe, expect, test } from 'vitest';
import { listAuthority } from '../../../src/index.js';
import { check, compare } from '../../support/engine.js';
import { file } from '../support.js';

const json = JSON.stringify;
const PLUGINS = {
  'p/.plugin/plugin.json': '{ "name": "p" }',
  'c/.cursor-plugin/plugin.json': '{ "name": "c" }',
};

describe.each([
  ['.github/hooks/deep/a.json', 'preToolUse', 'sessionEnd', 'bash'],
  ['.github/copilot/settings.json', 'preToolUse', 'sessionEnd', 'exec'],
  ['p/hooks.json', 'agentStop', 'notification', 'command'],
  ['p/hooks/hooks.json', 'PreToolUse', 'SessionEnd', 'linux'],
  ['.cursor/hooks.json', 'beforeShellExecution', 'afterFileEdit', 'command'],
  ['c/hooks/hooks.json', 'beforeReadFile', 'afterAgentResponse', 'command'],
])('the hooks in %s', (path, blocking, observing, key) => {
  const saved = (hooks, more) => ({ ...PLUGINS, [path]: json({ hooks, ...more }) });
  const hook = (more) => [{ [key]: 'sift', ...more }];

  test('are listed', () => {
    const { capabilities } = listAuthority(saved({ [blocking]: hook() }));
    expect(capabilities).toContainEqual(
      expect.objectContaining({ path, kind: 'hook', text: `${blocking}: sift` }),
    );
  });

  test('may go only where they cannot block', () => {
    const verdictWithout = (event) =>
      compare(saved({ [event]: hook() }), saved({}), 'copilot,cursor').verdict;
    expect([verdictWithout(blocking), verdictWithout(observing)]).toEqual(['review', 'pass']);
  });

  test.each([
    (value) => saved({}, { later: value }),
    (value) => saved({ [blocking]: hook({ later: value }) }),
  ])('have a key that we do not know reviewed, and its value hidden: %#', (withValue) => {
    const comparison = compare(withValue('old-marker'), withValue('new-marker'));
    expect(comparison.verdict).toBe('review');
    expect(json([comparison, listAuthority(withValue('new-marker'))])).not.toContain('-marker');
  });
});

describe.each([
  ['.github/mcp.json', 'mcpServers'],
  ['.github/lsp.json', 'lspServers'],
  ['.vscode/mcp.json', 'servers'],
  ['.copilot/mcp-config.json', 'mcpServers'],
  ['p/.mcp.json', 'mcpServers'],
  ['.cursor/mcp.json', 'mcpServers'],
  ['c/mcp.json', 'mcpServers'],
])('the servers in %s', (path, key) => {
  const saved = (servers, more) => ({ ...PLUGINS, [path]: json({ [key]: servers, ...more }) });
  const notes = { command: 'notes-server' };

  test('are listed', () => {
    expect(listAuthority(saved({ notes })).capabilities).toContainEqual(
      expect.objectContaining({ path, kind: 'server', text: 'notes: notes-server' }),
    );
  });

  test('may go, but not come', () => {
    expect(compare(saved({ notes }), saved({})).verdict).toBe('pass');
    expect(compare(saved({}), saved({ notes })).verdict).toBe('review');
  });

  test.each([
    (value) => saved({}, { later: value }),
    (value) => saved({ notes: { ...notes, later: value } }),
  ])('have a key that we do not know reviewed, and its value hidden: %#', (withValue) => {
    const comparison = compare(withValue('old-marker'), withValue('new-marker'));
    expect(comparison.verdict).toBe('review');
    expect(json([comparison, listAuthority(withValue('new-marker'))])).not.toContain('-marker');
  });
});

test("Cursor's files are listed, but not passed off as checked", () => {
  const files = { '.cursor/mcp.json': '{ "mcpServers": {} }', '.cursor/hooks.json': '{ "hooks": {} }' };
  expect(
    check(files)
      .notChecked.map(({ path }) => path)
      .sort(),
  ).toEqual(Object.keys(files).sort());
});

test("the user's servers may have comments", () => {
  expect(check({ '.copilot/mcp-config.json': '// Mine.\n{ "mcpServers": {} }' }).found).toEqual([]);
});

describe.each(['copilot', 'cursor', 'claude,copilot,cursor'])(
  "for %s, in Claude Code's settings",
  (preset) => {
    const saved = (values) => ({ '.claude/settings.json': json(values) });
    const guard = { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'sift' }] }] } };

    test('one more denial passes', () => {
      const denying = (...deny) => saved({ ...guard, permissions: { deny } });
      expect(compare(denying('WebFetch'), denying('WebFetch', 'Bash'), preset).verdict).toBe('pass');
    });

    test.each([
      ['a guard that goes', guard],
      ["a key that may be another host's", { deniedUrls: ['example.com'] }],
    ])('%s is for review', (_, values) => {
      expect(compare(saved(values), saved({}), preset).verdict).toBe('review');
    });
  },
);

describe.each([
  '.claude/rules/a.md',
  '.github/instructions/a.instructions.md',
  '.cursor/rules/a.mdc',
  '.cursor/rules/a.md',
])('the gate passes a change to %s', (path) => {
  const before = { [path]: file('paths: "src/**"\nexcludeAgent: code-review') };
  test.each([file('paths: [**/*.ts]'), file('later: 1'), 'Sort.\n', null])('to %j', (content) => {
    expect(compare(before, { [path]: content })).toMatchObject({ verdict: 'pass', found: [] });
  });
});
