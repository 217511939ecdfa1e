// What a host loads in spite of a mistake is checked as the host reads it.
import { expect, test } from 'vitest';
import { checkFiles, decodeFrontmatter, fixFrontmatter, listAuthority } from '../../src/index.js';

const AGENT = '.claude/agents/a.md';
const SKILL = '.claude/skills/s/SKILL.md';
const LOWERED = { rules: { 'yaml-syntax': 'warning' } };
const file = (...lines) => `---\n${lines.join('\n')}\n---\nSort.\n`;
const found = (files, options) =>
  checkFiles(files, { preset: 'claude', ...options }).findings.map(
    ({ severity, code, line }) => `${severity} ${code} ${line}`,
  );

const REPAIRED = [
  'description: Use when: asked',
  'description: `code` first',
  'description: d\nnotes:\n\tteam: a',
];

test.each(REPAIRED)('%j hides no lost restriction, with either line end', (lines) => {
  const text = file('name: a', 'allowedTools: Read', lines);
  for (const content of [text, text.replaceAll('\n', '\r\n')])
    expect(found({ [AGENT]: content })).toEqual([
      'error misspelled-field 3',
      expect.stringMatching(/^error yaml-syntax/),
    ]);
});

test('nor do blanks after the opening dashes', () => {
  const content = file('name: a', 'description: d', 'allowedTools: Read').replace('---', '---  ');
  expect(found({ [AGENT]: content })).toEqual(['error malformed-delimiter 1', 'error misspelled-field 4']);
});

test('the config lowers the error only if every host in use repairs the header', () => {
  const files = { [AGENT]: file('name: a', 'description: Use when: asked', 'tools: Read') };
  expect(found(files, { config: LOWERED })).toEqual(['warning yaml-syntax 3']);
  expect(found(files, { config: LOWERED, preset: 'claude,copilot' })).toEqual(['error yaml-syntax 3']);
  const lost = { [SKILL]: file('description: "Sorts" and more') };
  expect(found(lost, { config: { rules: { 'yaml-syntax': 'off' } } })).toEqual(['error yaml-syntax 2']);
});

test('a header with more entries than are salvaged is not taken as meant', () => {
  const entries = Array.from({ length: 300 }, (_, index) => `key_${index}: a`);
  const files = { [SKILL]: file('description: Use when: asked', ...entries, 'allowed-tools: Bash') };
  expect(found(files, { config: LOWERED })).toEqual(['error yaml-syntax 2']);
});

test('the fix mends the syntax, and leaves the other finding', () => {
  const content = file('name: a', 'description: Use when: asked', 'allowedTools: Read');
  const result = fixFrontmatter({ source: 'a.md', content, profile: 'claude-agent' });
  expect(result.content).toBe(content.replace('Use when: asked', '"Use when: asked"'));
  expect(result.remaining.map(({ code }) => code)).toEqual(['misspelled-field']);
});

test('a wrong type under a key that only describes is a warning, and the decoder still refuses it', () => {
  const content = file('description: d', 'compatibility: { needs: [git] }', 'allowed-tools: Read');
  const [finding, ...more] = checkFiles({ [SKILL]: content }).findings;
  expect([finding.severity, finding.code, more]).toEqual(['warning', 'invalid-type', []]);
  expect(finding.message).toMatch(/"compatibility" is ignored or misread, and the rest of the file applies/);
  expect(listAuthority({ [SKILL]: content }).definitions).toHaveLength(1);
  expect(decodeFrontmatter({ source: 'a.md', content, profile: 'claude-skill' }).ok).toBe(false);
  expect(found({ [SKILL]: file('description: d', 'user-invocable: { a: b }') })).toEqual([
    'error invalid-type 3',
  ]);
});

test.each([
  ['temperature: 0.0', []],
  ['temperature: 0.70', []],
  ['steps: 010', ['warning lossy-number 3']],
  ['options: { version: 3.20 }', ['warning lossy-number 3']],
])('%s', (line, expected) => {
  expect(found({ '.opencode/agents/a.md': file('description: d', line) }, { preset: 'opencode' })).toEqual(
    expected,
  );
});
