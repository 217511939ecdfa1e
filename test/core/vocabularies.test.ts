import { describe, expect, test } from 'vitest';
import { isModelEffort, MODEL_EFFORT_VALUES } from '../../src/index.js';
import { decodeHeader, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

const CLAUDE_EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'];
const EFFORTS = ['none', 'minimal', ...CLAUDE_EFFORTS];
const MODES = ['default', 'manual', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions', 'plan'];

describe.each([
  ['skill', 'context', ['fork'], ['inline', 'Fork', '"fork "']],
  ['skill', 'effort', EFFORTS, ['extreme', 'High', 'x-high']],
  ['bundle-skill', 'context', ['fork'], ['inline']],
  ['bundle-skill', 'effort', EFFORTS, ['extreme']],
  ['claude-skill', 'context', ['fork', 'inline'], ['forked']],
  ['claude-skill', 'effort', CLAUDE_EFFORTS, ['none', 'minimal']],
  ['claude-skill', 'shell', ['bash', 'powershell'], ['zsh', 'Bash']],
  ['claude-agent', 'effort', CLAUDE_EFFORTS, ['none', 'minimal']],
  ['claude-agent', 'permissionMode', MODES, ['acceptedits', 'ask']],
  ['claude-agent', 'memory', ['user', 'project', 'local'], ['global']],
  ['claude-agent', 'isolation', ['worktree', 'remote'], ['container']],
])('%s: %s', (profile, key, words, others) => {
  const decodeWord = (word) => decodeHeader(`${key}: ${word}\nname: a\ndescription: b`, profile);

  test.each(words)('accepts %s', (word) => {
    expect(metadataOf(decodeWord(word))[key]).toBe(word);
  });

  test.each(others)('refuses %s, and lists the words', (word) => {
    const result = decodeWord(word);
    expect(faultsOf(result)).toEqual([`2:${key.length + 3} invalid-value ${key}`]);
    expect(onlyDiagnosticOf(result).expected.match(/(?<=")\w+(?=")/g)).toEqual(words);
  });
});

describe('the effort vocabulary', () => {
  test('runs from least to most, and cannot be changed', () => {
    expect(MODEL_EFFORT_VALUES).toEqual(EFFORTS);
    expect(Object.isFrozen(MODEL_EFFORT_VALUES)).toBe(true);
  });

  test.each(EFFORTS)('holds %s', (value) => {
    expect(isModelEffort(value)).toBe(true);
  });

  test.each([['HIGH'], [''], ['length'], [undefined], [0], [['high']]])('does not hold %j', (value) => {
    expect(isModelEffort(value)).toBe(false);
  });
});
