import { lineageOf, type Profile } from '../core/decoders/profile.js';
import { agentskills } from './agentskills/index.js';
import { claude } from './claude/index.js';
import { codex } from './codex/index.js';
import { copilot } from './copilot/index.js';
import { cursor } from './cursor/index.js';
import { gemini } from './gemini/index.js';
import type { Host, Role } from './host.js';
import { opencode } from './opencode/index.js';
import { robota } from './robota/index.js';

export const HOSTS = [robota, claude, agentskills, codex, copilot, opencode, gemini, cursor] as const;

/** Robota reads Claude Code's folders, and Agent Skills has none, so finding a file cannot tell that they are meant. */
export const AUTO_HOSTS: readonly Host[] = HOSTS.filter((host) => host !== robota && host !== agentskills);

export const PRESET_NAMES: readonly string[] = [...HOSTS.map(({ name }) => name), 'auto'];

/** The role of a file that is given a profile. It is read as the host reads that profile, or the one that it extends. */
export function roleOfProfile(profile: Profile): Role {
  for (const base of lineageOf(profile)) {
    for (const host of HOSTS) {
      const reader = host.readers.find((each) => each.profile === base);
      if (reader) return { host, reader, profile, standing: 'owner' };
    }
  }
  return { host: undefined, reader: { profile, ignoresUnknownKeys: true }, profile, standing: 'owner' };
}
