// Apart from the tables, so that the command line can list the names without loading the decoder.
export const PROFILE_NAMES = [
  'skill',
  'bundle-skill',
  'agent',
  'claude-skill',
  'claude-agent',
  'agentskills',
] as const;

export type ProfileName = (typeof PROFILE_NAMES)[number];
