import { describe, expect, test } from 'vitest';
import { compareFrontmatter, D, defineProfile } from '../../src/index.js';
import { md } from '../support/tree.js';

const changesOf = (profile, before, after) => compareFrontmatter({ profile, before, after }).changes;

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
    ['allowed-tools: Bash()', 'allowed-tools: Bash'],
    ['allowed-tools: Bash', 'allowed-tools: Bash Bash(ls)'],
    ['allowed-tools: Bash(*)', 'allowed-tools: Bash(ls)', 'narrows allowed-tools'],
    ['allowed-tools: Bash(ls *)', 'allowed-tools: Bash(ls*)', 'widens allowed-tools'],
    ['allowed-tools: Bash(a * b:*)', 'allowed-tools: Bash(a * b *)', 'widens allowed-tools'],
    ['allowed-tools: Read(a:*)', 'allowed-tools: Read(a *)', 'widens allowed-tools'],
    ['allowed-tools: Bash, *', 'allowed-tools: Bash', 'widens allowed-tools'],
    ['disallowedTools: Bash', 'disallowed-tools: Bash'],
    ['disallowedTools: Bash', '', 'widens disallowedTools'],
    ['disallowedTools: Bash', 'disallowedTools: Bash\ndisallowed-tools: []', 'widens disallowed-tools'],
    ['disallowed-tools: Bash', 'disallowed-tools: Bash\ndisallowedTools: Edit', 'changes disallowedTools'],
    ['disallowed-tools: Bash', 'disallowed-tools: Bash(rm *)', 'widens disallowed-tools'],
    ['', 'disable-model-invocation: false\nuser-invocable: true'],
    ['arguments: [a, b]', 'arguments: [b, a]', 'changes arguments'],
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
    ['permissionMode: manual', 'permissionMode: default'],
    ['tools: Read', 'color: a --- b\ntools: Read', 'changes'],
  ]);
  table('claude-plugin-agent', '', [['', 'permissionMode: plan', 'changes permissionMode']]);
  table('copilot-agent', '', [
    ['tools: [read]', 'tools: ["*"]', 'widens tools'],
    ['', 'agents: [a]', 'widens agents'],
    ['', 'agents: []', 'narrows agents'],
    ['disable-model-invocation: true', 'disable-model-invocation: true\ninfer: true', 'changes infer'],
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
    ['constructor: a', '', 'widens constructor'],
  ]);
});

describe('compareFrontmatter', () => {
  test('gives values as they were spelled', () => {
    const [before, after] = [
      md('allowed-tools: Read', 'model: a'),
      md('allowed-tools: Bash(ls:*)', 'model: b'),
    ];
    expect(changesOf('claude-skill', before, Buffer.from(after))).toEqual([
      { field: 'allowed-tools', effect: 'widens', added: ['Bash(ls:*)'], removed: ['Read'] },
      { field: 'model', effect: 'changes', before: 'a', after: 'b' },
    ]);
  });

  test.each([
    ['claude-skill', 'Now !`date`', ['date']],
    ['claude-skill', '```!\r\na\r\nb\r\n```', ['a\nb']],
    ['claude-skill', 'Hello!`date`', undefined],
    ['claude-plugin-agent', 'Now !`date`', undefined],
    ['opencode-command', 'Hello!`date`', ['date']],
  ])('in %s, the body %j runs %j', (profile, body, added) => {
    expect(changesOf(profile, '', body)).toEqual(added ? [{ effect: 'widens', added }] : []);
  });

  test('says which side the decoder refused', () => {
    expect(compareFrontmatter({ profile: 'agent', before: md(), after: md('maxTurns: 0') })).toMatchObject({
      ok: false,
      diagnostics: [{ source: 'after', code: 'invalid-value' }],
    });
  });
});
