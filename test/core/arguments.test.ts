import { expect, test } from 'vitest';
import { decodeFrontmatter } from '../../src/index.js';

test.each([
  ['Skill'],
  ['command'],
  [''],
  ['__proto__'],
  ['constructor'],
  [undefined],
  [null],
  [{ name: 'skill' }],
])('the profile %j is a TypeError that lists the names', (profile) => {
  const decode = () => decodeFrontmatter({ source: 'a.md', content: '', profile });
  expect(decode).toThrow(TypeError);
  expect(decode).toThrow('skill, bundle-skill, agent, claude-skill, claude-agent, agentskills');
});

test.each([[undefined], [null], [12], [['---']], [{}]])('the content %j is a TypeError', (content) => {
  const decode = () => decodeFrontmatter({ source: 'a.md', content, profile: 'skill' });
  expect(decode).toThrow(TypeError);
  expect(decode).toThrow('a string or a Uint8Array');
});

test('the source never implies a profile', () => {
  const content = '---\nmaxTurns: many\nloop: daily\n---\n';
  const result = decodeFrontmatter({ source: 'agents/reviewer.md', content, profile: 'skill' });
  expect(result.metadata).toStrictEqual({ loop: 'daily' });
});

test('changing one result does not change the next', () => {
  const input = { source: 'a.md', content: '---\ntools: Read\n---\n', profile: 'agent' };
  decodeFrontmatter(input).metadata.tools.push('Bash');
  expect(decodeFrontmatter(input).metadata).toStrictEqual({ tools: ['Read'] });
});
