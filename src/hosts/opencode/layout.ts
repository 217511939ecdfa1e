import type { Host, Root } from '../host.js';
import { byHeaderOr, byPath } from '../naming.js';
import { anySkill, looseSkills, OUTSIDE_A_FOLDER, overriddenFrom, skillRoots } from '../skills.js';
import { ANY_FILE, PACKAGE_FILE, unread } from '../unread.js';
import { headerFacts } from './facts/headers.js';
import { ruleFacts } from './facts/rules.js';
import { settingsFacts } from './facts/settings.js';
import table from './generated.json' with { type: 'json' };
import { CONFIG_FILES } from './layers.js';
import { agent, command, skill } from './readers.js';
import { misnamedSettings, settings } from './settings.js';

const nameOf = byHeaderOr(byPath('/'));

/** Each folder may be named in the singular or the plural. */
const roots: readonly Root[] = [
  { path: '.opencode/agent', kind: 'agent' as const, reader: agent, holds: /\.md$/, nameOf },
  { path: '.opencode/mode', kind: 'agent' as const, reader: agent, holds: /^[^/]*\.md$/, nameOf },
  { path: '.opencode/command', kind: 'command' as const, reader: command, holds: /\.md$/, nameOf },
  ...skillRoots(skill, ['.opencode/skill'], OUTSIDE_A_FOLDER),
  ...['plugin', 'tool'].map((name) =>
    unread(`.opencode/${name}`, 'is code that OpenCode runs', ANY_FILE, { isProgram: true }),
  ),
].flatMap((root) => [root, { ...root, path: `${root.path}s` }]);

const MISNAMED = ['.opencode.json', '.opencode.jsonc', '.opencode/config.json', '.opencode/settings.json'];

export const opencode: Host<'opencode'> = {
  name: 'opencode',
  title: 'OpenCode',
  version: '1.19.6',
  sources: ['Read: the loader in 1.19.6.', 'Run: 1.19.6, offline against a mock, on 2026-12-31.'],
  facts: [...headerFacts, ...ruleFacts, ...settingsFacts],
  readers: [agent, command, skill],
  folders: ['.opencode'],
  builtInAgents: table.names.agents,
  roots: [
    ...roots,
    ...overriddenFrom(
      ['.opencode/skills', '.opencode/skill'],
      skillRoots(skill, ['.agents/skills', '.claude/skills'], OUTSIDE_A_FOLDER),
    ),
    ...looseSkills(skill, '.opencode/skills'),
    { path: '.opencode/package.json', kind: 'unread', reader: PACKAGE_FILE },
    ...CONFIG_FILES.map((path): Root => ({ path, kind: 'settings', reader: settings })),
    ...MISNAMED.map((path): Root => ({ path, kind: 'settings', reader: misnamedSettings })),
  ],
  signs: CONFIG_FILES,
  editorKeys: ['opencode'],
  inWorkflows: { actions: ['sst/opencode', 'anomalyco/opencode'], programs: ['opencode', 'opencode-ai'] },
  fallbacks: [anySkill(skill)],
  tools: { shell: ['bash'], edit: ['edit'], network: ['webfetch', 'websearch'] },
  allowsByDefault: true,
};
