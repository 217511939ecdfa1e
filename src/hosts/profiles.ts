import { INTERNAL, type TypeOf } from '../core/decoders/core.js';
import type { Profile } from '../core/decoders/profile.js';
import { agentskills } from './agentskills/profiles.js';
import { claudeAgent, claudePluginAgent, claudeSkill } from './claude/profiles.js';
import { codexSkill } from './codex/profiles.js';
import { copilotAgent, copilotInstructions, copilotPrompt, copilotSkill } from './copilot/profiles.js';
import { cursorAgent, cursorSkill } from './cursor/profiles.js';
import { geminiAgent, geminiSkill } from './gemini/profiles.js';
import { opencodeAgent, opencodeCommand, opencodeSkill } from './opencode/profiles.js';
import { agent, bundleSkill, skill } from './robota/profiles.js';

/** The built-in profiles, for `extends` and `TypeOf`. Everywhere else their names will do. */
export const profiles = Object.freeze({
  skill,
  'bundle-skill': bundleSkill,
  agent,
  'claude-skill': claudeSkill,
  'claude-agent': claudeAgent,
  agentskills,
  'claude-plugin-agent': claudePluginAgent,
  'copilot-agent': copilotAgent,
  'copilot-prompt': copilotPrompt,
  'copilot-instructions': copilotInstructions,
  'opencode-agent': opencodeAgent,
  'opencode-command': opencodeCommand,
  'gemini-agent': geminiAgent,
  'cursor-agent': cursorAgent,
  'codex-skill': codexSkill,
  'copilot-skill': copilotSkill,
  'opencode-skill': opencodeSkill,
  'gemini-skill': geminiSkill,
  'cursor-skill': cursorSkill,
});

export type ProfileName = keyof typeof profiles;

export function isProfileName(name: string): name is ProfileName {
  return Object.hasOwn(profiles, name);
}

export const PROFILE_NAMES: readonly ProfileName[] = Object.keys(profiles).filter(isProfileName);

export type ProfileChoice = ProfileName | Profile;

/** The metadata that a profile, or the built-in profile of that name, gives. */
export type MetadataOf<P extends ProfileChoice> = TypeOf<P extends ProfileName ? (typeof profiles)[P] : P>;

export function resolveProfile<P extends ProfileChoice>(choice: P): Profile<MetadataOf<P>>;
export function resolveProfile(choice: ProfileChoice): Profile<unknown> {
  const profile = typeof choice === 'string' ? profiles[choice] : choice;
  if (profile?.[INTERNAL]) return profile;
  throw new TypeError(`Unknown profile. Pass one from defineProfile, or one of: ${PROFILE_NAMES.join(', ')}`);
}
