import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/hosts.js';
import { claudeAgent } from '../hosts/profiles/claude-agent.mjs';
import { geminiAgent } from '../hosts/profiles/gemini-agent.mjs';
import { opencodeAgent } from '../hosts/profiles/opencode-agent.mjs';
import { pages } from './pages.js';

const sections = pages['docs/hosts.md'].split('\n## ');

describe.each(HOSTS)('the section on $title', ({ title, sources, readings, homes, roots }) => {
  const section = sections.find((text) => text.startsWith(`${title}\n`));

  test("lists its table's sources", () => {
    expect(section.match(/(?<=^- ).*/gm)).toEqual(sources);
  });

  test('names its profiles and its folders', () => {
    const names = [
      ...readings.map(({ profile }) => `\`${profile.name}\``),
      ...homes.map((home) => `\`${home}`),
      ...roots.map(({ path }) => `\`${homes[0]}/${path}`),
    ];
    expect(names.filter((name) => !section.includes(name))).toEqual([]);
  });
});

test.each([claudeAgent, geminiAgent, opencodeAgent])(
  'the sources of $preset name the version that is tested',
  ({ preset, version }) => {
    expect(HOSTS.find(({ name }) => name === preset).sources.join()).toContain(version);
  },
);
