import { lineageOf, type Profile } from '../core/decoders/profile.js';
import { agentskills } from './agentskills/index.js';
import { claude } from './claude/index.js';
import { copilot } from './copilot/index.js';
import { cursor } from './cursor/index.js';
import { gemini } from './gemini/index.js';
import type { Host, Metadata, Reading } from './host.js';
import { opencode } from './opencode/index.js';
import { robota } from './robota/index.js';

export const HOSTS = [robota, claude, agentskills, copilot, opencode, gemini, cursor] as const;

/** Robota reads Claude Code's folders, and Agent Skills has none, so finding a file cannot tell that they are meant. */
const AUTO: readonly Host[] = HOSTS.filter((host) => host !== robota && host !== agentskills);

export type PresetName = (typeof HOSTS)[number]['name'] | 'auto';

export const PRESETS: ReadonlyMap<string, readonly Host[]> = new Map([
  ...HOSTS.map((host): [string, Host[]] => [host.name, [host]]),
  ['auto', AUTO],
]);

export const PRESET_NAMES: readonly string[] = [...PRESETS.keys()];

const READINGS = new Map<Profile<unknown>, { host: Host; reading: Reading }>(
  HOSTS.flatMap((host) => host.readings.map((reading) => [reading.profile, { host, reading }])),
);

/** The host that reads a profile, or the one that it extends. */
export function hostOf(profile: Profile<unknown>): Host | undefined {
  return lineageOf(profile).flatMap((each) => READINGS.get(each) ?? [])[0]?.host;
}

/** A profile's own reading first, then those that it inherits. */
export function readingsOf(profile: Profile<unknown>): Reading[] {
  return lineageOf(profile).flatMap((each) => READINGS.get(each)?.reading ?? []);
}

/** What the profile's host ends up with. */
export function effectiveOf(profile: Profile<unknown>, metadata: Metadata): Metadata {
  return readingsOf(profile).reduceRight((read, { effective }) => effective?.(read) ?? read, metadata);
}
