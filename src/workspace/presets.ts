import type { ProfileName } from '../hosts/profiles.js';

export interface FileRule {
  readonly glob: string;
  readonly profile: ProfileName;
  /** A match with neither a header nor a near miss is no definition. */
  readonly optional?: boolean;
}

export const PRESET_NAMES = ['robota', 'claude', 'agentskills'] as const;

export type PresetName = (typeof PRESET_NAMES)[number];

/** The first match wins. */
export const PRESETS: Readonly<Record<PresetName, readonly FileRule[]>> = {
  robota: [
    { glob: '**/SKILL.md', profile: 'skill' },
    { glob: '**/commands/**/*.md', profile: 'skill' },
    { glob: '**/agents/**/*.md', profile: 'agent' },
  ],
  claude: [
    { glob: '**/SKILL.md', profile: 'claude-skill' },
    { glob: '**/commands/**/*.md', profile: 'claude-skill' },
    { glob: '**/agents/**/*.md', profile: 'claude-agent', optional: true },
  ],
  agentskills: [{ glob: '**/SKILL.md', profile: 'agentskills' }],
};
