// What the conformance suites know of hosts.
import type { ProfileName } from './profiles.js';

/** `structure` exists in the protocol only: its metadata is the whole header. */
export type ProtocolProfile = ProfileName | 'structure';

/** The profiles that each suite asks for. */
export const SUITES = {
  robota: ['skill', 'bundle-skill', 'agent'],
  structure: ['structure'],
  claude: ['claude-skill', 'claude-agent', 'claude-plugin-agent'],
  agentskills: ['agentskills'],
} as const satisfies Record<string, readonly ProtocolProfile[]>;

export type Suite = keyof typeof SUITES;

export type SuiteProfile = (typeof SUITES)[Suite][number];

export const DEFAULT_SUITE: Suite = 'robota';

/** The keys that restrict a definition. Each does so with any value, with each item of its list, or with one value. */
export const RESTRICTIONS: Readonly<Record<string, 'any' | 'denials' | { readonly value: unknown }>> = {
  tools: 'any',
  maxTurns: 'any',
  hooks: 'any',
  paths: 'any',
  isolation: 'any',
  disallowedTools: 'denials',
  'disallowed-tools': 'denials',
  'disable-model-invocation': { value: true },
  'user-invocable': { value: false },
  invocable: { value: false },
  permissionMode: { value: 'plan' },
};
