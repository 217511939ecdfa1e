import type { Profile } from '../core/decoders/profile.js';
import { isProfileName, resolveProfile } from '../hosts/profiles.js';

/** A built-in profile needs no config, so a broken one cannot stand in its way. */
export async function findProfile(name: string, config: string | undefined): Promise<Profile> {
  if (isProfileName(name)) return resolveProfile(name);
  const { readPolicy } = await import('../node/config.js');
  const { toRealTreePath } = await import('../trees/disk.js');
  return readPolicy({ config }, toRealTreePath('.')).profileNamed(name);
}
