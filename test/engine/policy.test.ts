import { describe, expect, test } from 'vitest';
import { check } from '../support/engine.js';
import { BROKEN, filled, md } from '../support/tree.js';

/** Each profile refuses a different field of this file, which shows the one that it was given. */
const TELLTALE = md('name: a', 'description: b', 'invocable: 2', 'shell: 2', 'signal: 2', 'color: 2');

describe('presets', () => {
  const LAYOUT = filled(TELLTALE, 'agents/a/skill.md', 'p/Commands/x/c.md', 'p/agents/g.md', 'p/other.md');

  test.each([
    ['robota', ['invocable', 'invocable', 'signal']],
    ['claude', ['shell', 'shell', 'color']],
  ])('%s gives the first match, in any letter case, README.md aside', (preset, fields) => {
    const { findings } = check({ ...LAYOUT, 'p/agents/README.md': BROKEN }, preset);
    const errors = findings.filter(({ code }) => code === 'invalid-type');
    expect(errors.map(({ source, field }) => [source, field])).toEqual(
      ['agents/a/skill.md', 'p/Commands/x/c.md', 'p/agents/g.md'].map((path, n) => [path, fields[n]]),
    );
  });

  test("agentskills takes SKILL.md alone, and holds the name to its folder's", () => {
    const files = filled(md('name: pdf', 'description: a'), 'pdf/SKILL.md', 'docx/SKILL.md');
    expect(check({ ...files, 'agents/a.md': BROKEN }, 'agentskills').found).toEqual([
      'docx/SKILL.md name-mismatch name',
    ]);
  });

  test('notes among the agents are skipped, but not a near miss of a header', () => {
    const files = { 'agents/notes.md': '# Notes', 'agents/hidden.md': `\n${md('tools: Read')}` };
    expect(check(files, 'claude')).toMatchObject({
      files: 1,
      found: ['agents/hidden.md malformed-delimiter'],
    });
  });

  test.each([
    ['claude,gemini', undefined],
    ['claude, gemini', undefined],
    [['claude', 'gemini'], undefined],
    [undefined, { preset: ['claude', 'gemini'] }],
    ['claude,gemini', { preset: 'cursor' }],
  ])('%j with the config %j names two hosts', (preset, config) => {
    const files = filled(BROKEN, '.claude/agents/a.md', '.cursor/agents/a.md', '.gemini/agents/a.md');
    expect(check(files, preset, config).findings.map(({ hosts }) => hosts)).toEqual([['claude'], ['gemini']]);
  });

  test.each(['claud', 'claude,', '', []])('%j is refused, so that it cannot check nothing', (preset) => {
    expect(() => check({}, preset)).toThrow(/Unknown preset/);
  });
});

describe('the config', () => {
  test('has its files before its preset, and its ignore before both', () => {
    const config = {
      preset: 'robota',
      files: [{ glob: 'agents/claude/**', profile: 'claude-agent' }],
      ignore: ['agents/old'],
    };
    const files = filled(TELLTALE, 'agents/a.md', 'agents/claude/b.md', 'agents/old/c.md');
    expect(check(files, undefined, config).found).toEqual([
      'agents/a.md invalid-type signal',
      'agents/claude/b.md invalid-type color',
    ]);
  });

  test.each([
    [undefined, ['warning']],
    ['error', ['error']],
    ['off', []],
  ])('gives a warning the level %s', (level, severities) => {
    const config = { rules: { 'comment-in-value': level } };
    const { findings } = check({ 'agents/a.md': md('name: issue #12') }, 'robota', config);
    expect(findings.map(({ severity }) => severity)).toEqual(severities);
  });
});
