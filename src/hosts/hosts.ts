import { lineageOf, type Profile } from '../core/decoders/profile.js';
import { agentskills } from './agentskills/layout.js';
import { claude } from './claude/layout.js';
import { codex } from './codex/layout.js';
import { copilot } from './copilot/layout.js';
import { cursor } from './cursor/layout.js';
import { gemini } from './gemini/layout.js';
import type { Host, Role } from './host.js';
import { opencode } from './opencode/layout.js';
import { robota } from './robota/layout.js';
import { SHARED_FOLDER } from './skills.js';

export const HOSTS = [robota, claude, agentskills, codex, copilot, opencode, gemini, cursor] as const;

/** Robota reads Claude Code's folders, and Agent Skills has none, so finding a file cannot tell that they are meant. */
export const AUTO_HOSTS: readonly Host[] = HOSTS.filter((host) => host !== robota && host !== agentskills);

/** The names of the folders in which a host has folders of definitions, such as `.claude` and `.github`. */
export function homesOf({ folders, roots }: Host): string[] {
  const tops = roots.flatMap(({ path, holds }) => (holds ? path.split('/', 1) : []));
  return [...folders, ...tops.filter((name) => !OWN_FOLDERS.includes(name))];
}

/** The folders that hold nothing but hosts' files. */
export const OWN_FOLDERS: readonly string[] = [SHARED_FOLDER, ...HOSTS.flatMap(({ folders }) => folders)];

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
