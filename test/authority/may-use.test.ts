import { expect, test } from 'vitest';
import { mayUse } from '../../src/authority/may-use.js';
import { succeed } from '../../src/core/diagnostics/fault.js';
import { readContent } from '../../src/engine/read.js';
import { capabilitiesOf } from '../../src/hosts/capabilities.js';
import { roleOfProfile } from '../../src/hosts/hosts.js';
import { D, defineProfile, profiles } from '../../src/index.js';
import { md } from '../support/tree.js';

const field = (authority) => D.describe(D.json, { authority });
const custom = defineProfile({
  name: 'custom',
  fields: { allow: field('allow-list'), grant: field('grant'), deny: field('deny-list'), other: D.json },
});

test.each([
  ['agent', {}, 'Bash', true],
  ['cursor-agent', {}, 'Bash', true],
  ['claude-agent', { tools: ['bash', 'task', 'B*'] }, 'Bash', false],
  ['claude-agent', { tools: ['task'] }, 'Agent', false],
  ['claude-agent', { tools: ['Teleport'] }, 'Teleport', true],
  ['claude-agent', { disallowedTools: ['mcp__s'] }, 'mcp__s__save', false],
  ['claude-agent', { disallowedTools: ['mcp__s'] }, 'mcp__seeds__save', true],
  ['claude-agent', { disallowedTools: ['Bash'] }, 'Bash__a', true],
  ['claude-skill', { 'allowed-tools': ['WebFetch'], 'disallowed-tools': ['Web*'] }, 'webfetch', false],
  ['claude-skill', { 'allowed-tools': ['Bash'], 'disallowed-tools': ['B*(a)'] }, 'Bash', true],
  ['claude-agent', { disallowedTools: ['mcp__*'] }, 'mcp__s__save', false],
  ['claude-skill', { 'allowed-tools': ['mcp__s__*'], 'disallowed-tools': ['mcp__*'] }, 'mcp__s__save', false],
  ['agent', { disallowedTools: ['Web*'] }, 'WebFetch', true],
  ['custom', { deny: ['Read'] }, 'Bash', true],
  ['agent', { tools: [] }, 'Bash', false],
  ['agent', { tools: ['Bash'] }, 'Bash', true],
  ['agent', { tools: ['Read', 'bash(ls)'] }, 'Bash', true],
  ['agent', { tools: ['Read', 'Bas', 'Bashful'] }, 'Bash', false],
  ['agent', { tools: ['Web*'] }, 'WebFetch', true],
  ['agent', { tools: ['Web*'] }, 'Write', false],
  ['agent', { tools: ['mcp__s'] }, 'mcp__s__save', true],
  ['agent', { tools: ['mcp__s__save'] }, 'mcp__s', true],
  ['agent', { disallowedTools: ['Read', 'Bash'] }, 'Bash', false],
  ['agent', { disallowedTools: ['*'] }, 'Bash', false],
  ['agent', { disallowedTools: ['Bash(rm *)'] }, 'Bash', true],
  ['claude-agent', { disallowedTools: ['Task'] }, 'Agent', false],
  ['claude-agent', { disallowedTools: ['Bash', '*'] }, 'Bash', true],
  ['copilot-agent', { tools: ['search'], agents: [] }, 'search/usages', true],
  ['copilot-agent', { tools: ['read'], agents: ['edit'] }, 'edit', false],
  ['skill', {}, 'Bash', false],
  ['skill', { context: 'fork' }, 'Bash', true],
  ['skill', { context: 'fork', 'allowed-tools': [] }, 'Bash', true],
  ['skill', { context: 'fork', 'allowed-tools': ['Read'] }, 'Bash', false],
  ['claude-skill', { context: 'fork' }, 'Bash', false],
  ['claude-skill', { 'allowed-tools': ['Bash(ls)'] }, 'Bash', true],
  ['claude-skill', { 'allowed-tools': ['Bash'], disallowedTools: ['Bash'] }, 'Bash', false],
  ['custom', { allow: ['Read'], other: ['Bash'] }, 'Bash', false],
  ['custom', { allow: [], grant: 'all' }, 'Bash', true],
  ['opencode-agent', {}, 'bash', true],
  ['opencode-agent', { disable: true }, 'bash', false],
  ['opencode-agent', { tools: { patch: false } }, 'Write', false],
  ['opencode-agent', { permission: { edit: 'deny' } }, 'bash', true],
  ['opencode-agent', { permission: { bash: { rm: 'deny' } } }, 'bash', true],
  ['opencode-agent', { permission: { '*': 'deny', bash: { ls: 'ask', rm: 'deny' } } }, 'bash', true],
])('%s %j may use %s: %s', (profile, values, tool, can) => {
  const content = md(...Object.entries(values).map(([key, value]) => `${key}: ${JSON.stringify(value)}`));
  const [reading] = readContent(succeed(content), [roleOfProfile(profiles[profile] ?? custom)]);
  expect(mayUse(capabilitiesOf(reading), tool)).toBe(can);
});
