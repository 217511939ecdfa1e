// Finds and reads the config on the disk.
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import { childPath, parentPath } from '../core/file-tree.js';
import { type Config, configFromObject, decodeConfig } from '../engine/config.js';
import { CONFIG_FILE, Policy, type Preset } from '../engine/policy.js';
import { toTreePath } from '../trees/disk.js';
import { repositoryAround } from '../trees/git/ignored.js';
import { isMissing, resolveTarget } from '../trees/places.js';
import { readBounded } from '../trees/read.js';

export interface PolicyRequest {
  readonly preset?: Preset | undefined;
  /** The path of a config, or its content. Its globs go from the working folder. */
  readonly config?: string | object | undefined;
}

export function readPolicy({ preset, config }: PolicyRequest, cwd: string): Policy {
  const top = config === undefined ? folderOfConfig(cwd) : undefined;
  const found = top === undefined ? {} : top === cwd ? CONFIG_FILE : childPath(top, CONFIG_FILE);
  return new Policy(
    { ...readConfig(config ?? found, cwd), ...(preset !== undefined && { preset }) },
    top ?? cwd,
  );
}

/** The nearest folder that has one, up to the repository's root. Outside a repository, a folder above may be anyone's. */
function folderOfConfig(cwd: string): string | undefined {
  const root = repositoryAround(cwd) ?? cwd;
  for (let folder = cwd; ; folder = parentPath(folder)) {
    if (!isMissing(childPath(folder, CONFIG_FILE))) return folder;
    if (folder === root) return undefined;
  }
}

export function readConfig(config: string | object, cwd: string): Config {
  if (typeof config !== 'string') return configFromObject(config);
  const target = resolveTarget(toTreePath(cwd, config));
  return decodeConfig(
    config,
    target.ok ? readBounded(target.value.real, MAX_JSON_BYTES) : target,
    'The config cannot be used.',
  );
}
