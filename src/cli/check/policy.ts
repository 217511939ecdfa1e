import { UsageError } from '../../diagnostics/usage-error.js';
import { PROFILE_NAMES, type ProfileName } from '../../hosts/profiles.js';
import type { Config } from '../../workspace/config.js';
import { isMissing, resolveTarget } from '../../workspace/places.js';
import { CONFIG_FILE, Policy } from '../../workspace/policy.js';
import { PRESET_NAMES, type PresetName } from '../../workspace/presets.js';
import { MAX_JSON_BYTES, readBounded } from '../../workspace/read.js';

export interface PolicyOptions {
  readonly profile?: ProfileName;
  readonly preset?: PresetName;
  readonly config?: string;
}

const WHAT_TO_PASS = `Say which profile each file gets, in one of three ways:
  --preset <name>    by its path: ${PRESET_NAMES.join(', ')}
  --profile <name>   one for every .md file: ${PROFILE_NAMES.join(', ')}
  ${CONFIG_FILE}, such as { "preset": "claude" }`;

export async function readPolicy({ profile, preset, config: path }: PolicyOptions): Promise<Policy> {
  const config = path === undefined && isMissing(CONFIG_FILE) ? {} : await readConfig(path ?? CONFIG_FILE);
  const policy = new Policy({ ...config, ...(preset && { preset }) });
  if (policy.isEmpty && !profile) throw new UsageError(WHAT_TO_PASS);
  return policy;
}

async function readConfig(path: string): Promise<Config> {
  const { decodeConfig } = await import('../../workspace/config.js');
  const target = resolveTarget(path);
  const content = target.ok ? readBounded(target.value.real, MAX_JSON_BYTES) : target;
  return decodeConfig(path, content, 'The config cannot be used.');
}
