import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openProject } from '../../src/node/project.js';
import { listAll } from '../../src/report/list/index.js';
import { BROKEN, filled, md, tree } from '../support/tree.js';
import { checkDisk, withGit } from './support.js';

const anyMarkdown = (cwd, ...paths) =>
  checkDisk(cwd, { profile: 'agent', ...(paths.length > 0 && { paths }) }).sources;

test('a walk enters dot-folders, and passes over .git, node_modules and what git ignores', () => {
  const base = withGit(
    tree({
      ...filled(BROKEN, '.claude/a.md', 'B.MD', 'c.txt', '.git/d.md', 'x/node_modules/e.md'),
      ...filled(BROKEN, 'build/f.md', 'x/g.draft.md', 'x/keep.draft.md', 'local.md'),
      '.gitignore': '\uFEFFbuild/\r\n*.draft.md\r\n',
      'x/.gitignore': '!keep.draft.md',
      '.git/info/exclude': 'local.md',
    }),
  );
  expect(anyMarkdown(base)).toEqual(['.claude/a.md', 'B.MD', 'x/keep.draft.md']);
  expect(anyMarkdown(join(base, 'x'))).toEqual(['keep.draft.md']);
  expect(anyMarkdown(base, 'build', 'local.md', 'c.txt')).toEqual(['build/f.md', 'c.txt', 'local.md']);
});

test('a deeper ignore file re-includes a folder, and a nested repository starts afresh', () => {
  const base = tree({
    '.git/info/exclude': 'local.md',
    '.gitignore': 'build/',
    'app/.gitignore': '!build/',
    'nested/.git/info/exclude': 'own.md',
    ...filled(BROKEN, 'build/a.md', 'local.md', 'app/build/a.md', 'app/local.md'),
    ...filled(BROKEN, 'nested/build/a.md', 'nested/local.md', 'nested/own.md'),
  });
  withGit(join(base, 'nested'));
  expect(anyMarkdown(withGit(base))).toEqual(['app/build/a.md', 'nested/build/a.md', 'nested/local.md']);
});

test('outside a repository, only node_modules is passed over', () => {
  const base = tree({ '.gitignore': 'build/', ...filled(BROKEN, 'build/a.md', 'node_modules/b.md') });
  expect(anyMarkdown(base)).toEqual(['build/a.md']);
});

test('a file that git tracks is checked, whatever pattern matches it', () => {
  const tracked = ['build/s/SKILL.md', 'node_modules/s/SKILL.md'];
  const base = tree({ '.gitignore': 'build/', ...filled(BROKEN, ...tracked, 'build/t/SKILL.md') });
  expect(checkDisk(withGit(base, ...tracked)).sources).toEqual(tracked);
});

test.each(['.claude', '.claude/*', 'build/\nworktrees\n*.local.*\n.mcp.json'])(
  'what a host loads is checked though git ignores %j, but not its worktrees',
  (patterns) => {
    const loaded = [
      '.claude/agents/a.local.md',
      '.claude/settings.local.json',
      '.claude/skills/build/SKILL.md',
    ];
    const base = tree({
      '.gitignore': patterns,
      ...filled(BROKEN, ...loaded, '.mcp.json', '.claude/worktrees/w/.claude/agents/a.md'),
      '.claude/skills/build/node_modules/s/SKILL.md': BROKEN,
    });
    expect(checkDisk(withGit(base)).sources).toEqual([...loaded, '.mcp.json']);
  },
);

test('a plugin that a marketplace lists is checked though git ignores it', () => {
  const plugins = [{ name: 'p', source: './out/p' }];
  const base = tree({
    '.gitignore': 'out/',
    '.claude-plugin/marketplace.json': JSON.stringify({ name: 'm', owner: { name: 'o' }, plugins }),
    ...filled(BROKEN, 'out/p/skills/s/SKILL.md', 'out/other/skills/s/SKILL.md'),
  });
  expect(checkDisk(withGit(base)).sources).toEqual(['out/p/skills/s/SKILL.md']);
});

test("the user's own ignore file hides nothing", () => {
  const home = tree({ 'git/ignore': 'a.md' });
  vi.stubEnv('XDG_CONFIG_HOME', home);
  onTestFinished(vi.unstubAllEnvs);
  expect(anyMarkdown(withGit(tree({ 'a.md': BROKEN })))).toEqual(['a.md']);
});

test('the .git of a downloaded folder runs nothing', () => {
  const hook = { type: 'command', command: '"$CLAUDE_PROJECT_DIR"/out/guard.sh' };
  const settings = JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [hook] }] } });
  const files = { '.gitignore': 'out/', 'out/s/SKILL.md': BROKEN, '.claude/settings.json': settings };
  const base = withGit(tree(files), '.gitignore');
  writeFileSync(join(base, 'monitor'), `#!/bin/sh\ntouch ${base}/ran\n`, { mode: 0o755 });
  appendFileSync(join(base, '.git/config'), `[core]\nfsmonitor = ${base}/monitor\n`);

  // Both answers come from git: `out` is passed over, and a build may yet make the guard's script.
  expect(checkDisk(base).findings).toMatchObject([{ code: 'broken-hook', severity: 'warning' }]);
  expect(existsSync(join(base, 'ran'))).toBe(false);
});

describe("a home's .claude", () => {
  const plugin = (folder) => ({
    [`plugins/${folder}/.claude-plugin/plugin.json`]: '{"name": "p"}',
    [`plugins/${folder}/.mcp.json`]: '{"mcpServers": {"db": {"command": "db"}}}',
  });
  const HOME = Object.entries({
    'settings.json': '{"permissions": {"allow": ["Read"]}}',
    'agents/a.md': md('name: a', 'description: b', 'tools: Grep'),
    ...plugin('cache/shop/p/1.0.0'),
    ...plugin('marketplaces/shop/p'),
    ...filled('{}', 'plugins/known_marketplaces.json', 'todos/1.json', 'projects/app/sessions-index.json'),
    ...filled('{}', '.credentials.json', 'stats-cache.json', 'plugins/data/p/state.json', 'tasks/1/2.json'),
  }).map(([path, text]) => [`.claude/${path}`, text]);
  const listed = (cwd, paths = ['.']) => {
    const project = openProject({ cwd, paths });
    const lines = listAll(project).capabilities.map(({ path, kind }) => `${kind} ${path}`);
    return [...lines, ...project.notes.map(({ source }) => `note ${source}`)];
  };

  test.each([false, true])('shows what is installed and no records (in a repository: %s)', (isRepository) => {
    const home = join(tree({ ...Object.fromEntries(HOME), '.claude/.gitignore': 'plugins/' }), '.claude');
    expect(listed(isRepository ? withGit(home) : home)).toEqual([
      'server plugins/cache/shop/p/1.0.0/.mcp.json',
      'permission settings.json',
      'tool agents/a.md',
      'unread plugins/known_marketplaces.json',
      'note plugins/marketplaces',
    ]);
    expect(listed(home, ['plugins/marketplaces'])).toEqual(['server plugins/marketplaces/shop/p/.mcp.json']);
  });
});
