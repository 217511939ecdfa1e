// A name that comes or goes can change what other files mean.
import { expect, test } from 'vitest';
import { md } from '../../support/tree.js';
import {
  agent,
  hooks,
  json,
  judged,
  MANIFEST,
  MARKETPLACE,
  marketplace,
  PASS,
  PLUGIN,
  SETTINGS,
  skill,
} from './support.js';

const [AGENT, SKILL, COMMAND] = ['agents/a.md', 'skills/s/SKILL.md', 'commands/s.md'].map(
  (path) => `.claude/${path}`,
);
const NAMED = skill('name: s');
const servers = (...names) =>
  json({ mcpServers: Object.fromEntries(names.map((name) => [name, { command: 'a' }])) });
const other = (...lines) => ({ '.claude/agents/b.md': md('name: b', 'description: c', ...lines) });
const guard = { PreToolUse: [{ hooks: [{ type: 'mcp_tool', server: 's', tool: 'check' }] }] };

function expectSaid(result, words) {
  if (words === undefined) expect(result).toMatchObject(PASS);
  else
    expect(result).toMatchObject({
      verdict: 'review',
      messages: expect.arrayContaining([expect.stringContaining(words)]),
    });
}

test.each([
  [{ [COMMAND]: skill() }, SKILL, `takes the name s of ${COMMAND}`],
  [{ '.agents/skills/s/SKILL.md': NAMED }, SKILL, 'takes the name s'],
  [{ [SKILL]: NAMED }, `app/${SKILL}`, 'takes the name s'],
  [{ ...PLUGIN, 'p/commands/S.md': skill() }, 'p/skills/s/SKILL.md', 'takes the name s'],
  [{ [`web/${SKILL}`]: NAMED }, `app/${SKILL}`, undefined],
  [{ ...PLUGIN, [SKILL]: NAMED }, 'p/skills/s/SKILL.md', undefined],
  [{ '.claude/agents/s.md': md('name: s', 'description: b') }, SKILL, undefined],
])('beside %j, a plain skill is new at %s', (files, path, words) => {
  expectSaid(judged(files, { [path]: NAMED }), words);
});

test('a new skill takes the name of a command that goes at the same time, and lacks its restriction', () => {
  const changes = { [COMMAND]: null, [SKILL]: NAMED };
  expectSaid(judged({ [COMMAND]: skill('disable-model-invocation: true') }, changes), 'takes the name s');
});

test("an agent replaces the host's own of its name, until it goes", () => {
  const files = { [AGENT]: md('name: Explore', 'description: b', 'tools: []') };
  expectSaid(judged({}, files, { preset: 'claude' }), "one of the host's own agents");
  expectSaid(judged(files, { [AGENT]: null }), "to the host's own agent");
});

test.each([
  [AGENT, { '.claude/agents/old/a.md': agent() }, 'gives up the name a to .claude/agents/old/a.md'],
  [AGENT, { [SETTINGS]: json({ agent: 'a' }) }, `refers to a that ${AGENT}`],
  [AGENT, { [COMMAND]: skill('context: fork', 'agent: a') }, 'refers to a'],
  [AGENT, other('tools: Agent(a)'), 'refers to a'],
  [AGENT, { [SETTINGS]: json({ permissions: { allow: ['Bash(a *)'] }, hooks: hooks('echo a') }) }, undefined],
  [SKILL, { [COMMAND]: skill() }, 'gives up the name s'],
  [SKILL, other('skills: [s]'), 'refers to s'],
  [SKILL, other('skills: [s-2]'), undefined],
  ['p/agents/a.md', { [SETTINGS]: json({ agent: 'p:a' }) }, 'refers to a'],
  ['p/agents/a.md', { [SETTINGS]: json({ agent: 'a' }), [AGENT]: agent() }, undefined],
])('%s goes beside %j', (path, files, words) => {
  expectSaid(
    judged({ ...PLUGIN, ...files, [path]: path === SKILL ? NAMED : agent() }, { [path]: null }),
    words,
  );
});

test.each([
  [{ [SETTINGS]: json({ hooks: guard }) }, 'refers to s that .mcp.json'],
  [{ [SETTINGS]: json({ permissions: { allow: ['mcp__s__save'] } }) }, 'refers to s'],
  [other('mcpServers: [s]'), 'refers to s'],
  [{ 'app/.mcp.json': servers('s') }, 'gives up the name s'],
  [{ [SETTINGS]: json({ permissions: { allow: ['mcp__t__save'] } }) }, undefined],
  [{ [MANIFEST]: json({ name: 'p', hooks: guard }) }, undefined],
])('a server goes beside %j', (files, words) => {
  expectSaid(judged({ ...files, '.mcp.json': servers('s', 't') }, { '.mcp.json': servers('t') }), words);
});

test('a plugin that another depends on leaves its marketplace', () => {
  const [a, b] = ['a', 'b'].map((name) => ({ name, source: { source: 'github', repo: `x/${name}` } }));
  const dropped = (kept) =>
    judged({ [MARKETPLACE]: marketplace(a, kept) }, { [MARKETPLACE]: marketplace(kept) });
  expectSaid(dropped({ ...b, dependencies: ['a'] }), 'refers to a');
  expectSaid(dropped(b), undefined);
});

test('a skill goes with a hook that could block', () => {
  const removed = (event) =>
    judged({ [SKILL]: skill(`hooks: ${json(hooks('date', event))}`) }, { [SKILL]: null });
  expectSaid(removed('Stop'), 'no longer runs date');
  expectSaid(removed('SessionEnd'), undefined);
});
