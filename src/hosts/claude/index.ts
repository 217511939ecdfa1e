import type { Host } from '../host.js';
import { agentEffects, pluginAgentEffects, skillEffects } from './effective.js';
import { withEnvelope } from './envelope.js';
import { carriers, MISNAMED_SKILL, plugins, roots, runKeys } from './folders.js';
import { claudeAgent, claudePluginAgent, claudeSkill } from './profiles.js';
import { agentRemarks, skillRemarks } from './remarks.js';

export const claude: Host<'claude'> = {
  name: 'claude',
  title: 'Claude Code',
  sources: [
    'Read: its documentation and changelog of 2026-08-22 (2.1.240).',
    'Read: the type declarations of 2.1.358 (2026-12-24).',
    'Run: 2.1.358, offline against a mock, on 2026-12-26.',
  ],
  readings: [
    withEnvelope({ profile: claudeSkill, ...skillEffects, remarks: skillRemarks }),
    withEnvelope({ profile: claudeAgent, ...agentEffects, remarks: agentRemarks }),
    { profile: claudePluginAgent, ...pluginAgentEffects },
  ],
  homes: ['.claude'],
  roots,
  fallbacks: [
    { holds: /(^|\/)skill\.md$/i, kind: 'skill', profile: claudeSkill, skips: [MISNAMED_SKILL], auto: true },
    { holds: /(^|\/)commands\//i, kind: 'command', profile: claudeSkill },
    { holds: /(^|\/)agents\//i, kind: 'agent', profile: claudeAgent, optional: true },
  ],
  carriers,
  runKeys,
  riskiest: ['Bash', 'PowerShell', 'bypassPermissions'],
  plugins,
};
