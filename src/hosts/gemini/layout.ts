import type { Host, Root } from '../host.js';
import { byHeader } from '../naming.js';
import { anySkill, CAPITAL_SUFFIX, deeperThan, IN_DOT_FOLDER, looseSkills, skillRoots } from '../skills.js';
import { ANY_FILE, unread } from '../unread.js';
import { facts } from './facts.js';
import { hooksFile } from './hooks.js';
import { agent, skill } from './readers.js';
import { manifest, policy, settings } from './settings.js';

/** A name that starts with `_` is left out on purpose. */
const agents: Root = {
  path: 'agents',
  kind: 'agent',
  reader: agent,
  holds: /^(?!_)[^/]*\.md$/,
  skips: [CAPITAL_SUFFIX],
  nameOf: byHeader,
};

const IN_SUBFOLDER = {
  when: /^/,
  message: 'This agent is not loaded, because Gemini CLI does not look in subfolders.',
  hint: 'Move it up, if it is meant to load.',
};

const SKIPS = [IN_DOT_FOLDER, deeperThan(1)];

export const gemini: Host<'gemini'> = {
  name: 'gemini',
  title: 'Gemini CLI',
  version: '0.61.0',
  sources: [
    'Read: how 0.61.0 (2026-09-23) loads agents, settings, hooks and extensions.',
    'Run: 0.61.0, offline against a mock, on 2026-12-31.',
  ],
  facts,
  readers: [agent, skill],
  folders: ['.gemini'],
  roots: [
    { ...agents, path: '.gemini/agents' },
    {
      ...agents,
      path: '.gemini/agents',
      holds: /^(?!_)[^/]*\/.*\.md$/s,
      skips: [IN_SUBFOLDER],
      optional: true,
    },
    ...skillRoots(skill, ['.gemini/skills', '.agents/skills'], ...SKIPS),
    ...looseSkills(skill, '.gemini/skills'),
    { path: '.gemini/settings.json', kind: 'settings', reader: settings },
    { path: '.gemini/policies', kind: 'settings', reader: policy, holds: /\.toml$/ },
    unread('.gemini/commands', 'can run commands', /\.toml$/),
    unread('.gemini', 'sets the sandbox', /^sandbox[^/]*$/),
  ],
  builtInAgents: ['browser_agent', 'cli_help', 'codebase_investigator', 'generalist'],
  editorKeys: ['gemini', 'geminicodeassist'],
  inWorkflows: {
    actions: ['google-github-actions/run-gemini-cli', 'google-gemini/gemini-cli-action'],
    programs: ['gemini', '@google/gemini-cli'],
  },
  fallbacks: [anySkill(skill)],
  plugins: {
    manifests: [{ path: 'gemini-extension.json', kind: 'plugin', reader: manifest, isOwn: true }],
    roots: [
      agents,
      ...skillRoots(skill, ['skills'], ...SKIPS),
      { path: 'hooks/hooks.json', kind: 'hooks', reader: hooksFile },
      unread('commands', 'can run commands', /\.toml$/),
      unread('policies', 'sets permissions', ANY_FILE),
    ],
    replaces: [],
  },
  tools: {
    shell: ['run_shell_command'],
    edit: ['write_file', 'replace'],
    network: ['web_fetch', 'google_web_search'],
  },
  modes: { auto_edit: ['edit'] },
  matchesPrefixes: true,
};
