// What follows from the list of hosts.
import { lineageOf, type Profile } from '../core/decoders/profile.js';
import { agentskills } from './agentskills/layout.js';
import type { Host, RoleByProfile } from './host.js';
import { HOSTS } from './list.js';
import { robota } from './robota/layout.js';
import { SHARED_FOLDER } from './skills.js';

export { HOSTS };

/** Robota reads Claude Code's folders, and Agent Skills has none, so finding a file cannot tell that they are meant. */
export const AUTO_HOSTS: readonly Host[] = HOSTS.filter((host) => host !== robota && host !== agentskills);

export const PRESET_NAMES: readonly string[] = [...HOSTS.map(({ name }) => name), 'auto'];

/** The folders that hold nothing but hosts' files. */
export const OWN_FOLDERS: readonly string[] = [SHARED_FOLDER, ...HOSTS.flatMap(({ folders }) => folders)];

/** A host's own folders, and those such as `.github` that it shares with other programs. */
export function homesOf({ folders, roots }: Host): string[] {
  const tops = roots.flatMap(({ path, holds }) => (holds ? path.split('/', 1) : []));
  return [...new Set([...folders, ...tops.filter((name) => !OWN_FOLDERS.includes(name))])];
}

/** The same for all hosts. */
export const HOME_FOLDERS: ReadonlySet<string> = new Set([SHARED_FOLDER, ...HOSTS.flatMap(homesOf)]);

/** The files that name more files to load, each from the folder that it describes. */
export const NAMING_FILES: readonly string[] = HOSTS.flatMap(({ plugins, skillLocations }) => [
  ...(plugins?.manifests ?? []).map(({ path }) => path),
  ...(skillLocations ? [skillLocations.file] : []),
]);

/** The role of a file that is given a profile. It is read as the host reads that profile, or the one that it extends. */
export function roleOfProfile(profile: Profile): RoleByProfile {
  for (const base of lineageOf(profile)) {
    for (const host of HOSTS) {
      const reader = host.readers.find((each) => each.profile === base);
      if (reader) return { host, reader, profile, standing: 'owner' };
    }
  }
  return { host: undefined, reader: { profile, ignoresUnknownKeys: true }, profile, standing: 'owner' };
}
