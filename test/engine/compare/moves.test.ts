import { describe, expect, test } from 'vitest';
import { BROKEN, filled } from '../../support/tree.js';
import {
  agent,
  hooks,
  json,
  judged,
  MARKETPLACE,
  marketplace,
  PASS,
  review,
  skill,
  unjudged,
  WATCHFUL,
} from './support.js';

const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
const removed = (files) => filled(null, ...Object.keys(files));

describe('an agent that moves', () => {
  const [FROM, TO] = ['.claude/agents/a.md', '.claude/agents/team/b.md'];
  const moved = (to, content) =>
    judged({ [FROM]: agent('tools: Read') }, { [FROM]: null, [to]: content }, WATCHFUL);

  test('is one change if it keeps its name', () => {
    expect(moved(TO, agent('tools: Read'))).toMatchObject({
      ...PASS,
      changes: [{ source: TO, effect: 'narrows', before: FROM, after: TO }],
    });
  });

  test('is still compared with what it was', () => {
    expect(moved(TO, agent('tools: Bash'))).toMatchObject(review(`${TO} authority-widened tools`));
  });

  test('is for review beside another of its name, which may now load in its place', () => {
    const files = { [FROM]: agent('tools: Read'), '.claude/agents/m.md': agent() };
    expect(judged(files, { [FROM]: null, [TO]: files[FROM] }).found).toContain(`${FROM} authority-widened`);
  });

  test.each(['app/.claude/agents/a.md', '.cursor/agents/a.md'])('is another agent at %s', (to) => {
    expect(moved(to, agent('tools: Read')).found).toEqual(
      expect.arrayContaining([`${FROM} definition-removed`, `${to} definition-added`]),
    );
  });
});

describe('a plugin that moves', () => {
  const FILES = {
    '.claude-plugin/plugin.json': json({ name: 'p' }),
    'hooks/hooks.json': json({ hooks: hooks('sh "$CLAUDE_PLUGIN_ROOT"/guard.sh', 'PreToolUse') }),
    'guard.sh': 'a',
    'lib/rules.py': 'b',
    'agents/broken.md': BROKEN,
    'skills/s/SKILL.md': skill('allowed-tools: Bash'),
    'skills/s/run.py': 'c',
  };
  const listedAt = (source) => ({ [MARKETPLACE]: marketplace({ name: 'p', source }) });
  const before = { ...below('p', FILES), ...listedAt('./p') };
  const move = { ...removed(below('p', FILES)), ...below('kits/p', FILES), ...listedAt('./kits/p') };

  test('is one change, and its old error blocks nothing', () => {
    expect(judged(before, move)).toMatchObject({ ...PASS, changes: [{ before: 'p', after: 'kits/p' }] });
  });

  test.each([
    ['is edited', 'other', ['kits/p/lib/rules.py', 'p/lib/rules.py']],
    ['is lost', null, ['p/lib/rules.py']],
  ])('shows the code that %s on the way', (_, content, paths) => {
    expect(judged(before, { ...move, 'kits/p/lib/rules.py': content })).toMatchObject(unjudged(...paths));
  });

  test.each([
    ['leaves code behind', {}, { 'p/lib/rules.py': 'b', 'kits/p/lib/rules.py': null }],
    [
      'leaves its guard behind',
      {},
      { 'p/hooks/hooks.json': FILES['hooks/hooks.json'], 'kits/p/hooks/hooks.json': null },
    ],
    ['arrives beside code that was there', { 'kits/p/lib/planted.py': 'd' }, {}],
    [
      'arrives beside hooks that were there',
      { 'kits/p/.mcp.json': json({ mcpServers: { s: { command: 's' } } }) },
      {},
    ],
  ])('is for review if it %s', (_, files, changes) => {
    const { verdict, found } = judged({ ...before, ...files }, { ...move, ...changes });
    expect([verdict, found]).toEqual([
      'review',
      expect.arrayContaining([`${MARKETPLACE} authority-widened plugins.source`]),
    ]);
  });
});

test('a skill that moves without its folder may run other scripts', () => {
  const content = `${skill('name: s')}!\`$CLAUDE_SKILL_DIR/run.sh\``;
  const files = {
    'p/.claude-plugin/plugin.json': json({ name: 'p' }),
    ...below('p/skills', { 'a/SKILL.md': content, 'a/run.sh': 'kind', 'b/run.sh': 'unkind' }),
  };
  expect(judged(files, below('p/skills', { 'a/SKILL.md': null, 'b/SKILL.md': content }))).toMatchObject(
    unjudged('p/skills/b/SKILL.md'),
  );
});

describe("a skill with Codex's sidecar", () => {
  const SKILL = { 'SKILL.md': skill('name: s') };
  const WHOLE = { ...SKILL, 'agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n' };
  const [FROM, TO] = ['.codex/skills/s', '.codex/skills/team/s'];
  const becomes = (left, arrives) =>
    judged(below(FROM, WHOLE), { ...removed(below(FROM, left)), ...below(TO, arrives) }).verdict;

  test('may move or go as a whole', () => {
    expect(becomes(WHOLE, WHOLE)).toBe('pass');
    expect(becomes(WHOLE, {})).toBe('pass');
  });

  test('may not leave it behind, lose it or loosen it on the way', () => {
    expect(becomes(SKILL, SKILL)).toBe('review');
    expect(becomes(WHOLE, SKILL)).toBe('review');
    expect(becomes(WHOLE, { 'SKILL.md': skill('name: t') })).toBe('review');
    expect(becomes(WHOLE, { ...WHOLE, 'agents/openai.yaml': 'policy: {}' })).toBe('review');
  });
});

test("a plugin that moves into a host's own folder is new there", () => {
  const plugin = {
    '.claude-plugin/plugin.json': json({ name: 'p' }),
    'hooks/hooks.json': json({ hooks: hooks('true') }),
  };
  const movedTo = (folder) =>
    judged(below('p', plugin), { ...removed(below('p', plugin)), ...below(folder, plugin) }).verdict;
  expect([movedTo('plugins/p'), movedTo('.claude/skills/p')]).toEqual(['pass', 'review']);
});
