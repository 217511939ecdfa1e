// Compares two folders, such as two versions of an installed plugin. A config in either of them has no effect.
import { basename } from 'node:path';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { foldName } from '../core/fold-name.js';
import { compareTrees, tooLarge } from '../engine/compare/trees.js';
import { Policy, type Preset } from '../engine/policy.js';
import { HOME_FOLDERS } from '../hosts/hosts.js';
import { snapshotOf } from '../trees/folder-snapshot.js';
import { resolveTarget } from '../trees/places.js';
import { MAX_PATHS } from '../trees/snapshot.js';
import { readConfig } from './config.js';
import { type Decision, toDecision } from './decision.js';

export interface DiffRequest {
  readonly preset?: Preset | undefined;
  /** The path of a config. */
  readonly config?: string | undefined;
  readonly excerpt?: boolean | undefined;
}

export function judgeFolders(
  before: string,
  after: string,
  { preset, config, excerpt }: DiffRequest,
): Decision {
  const policy = new Policy(
    { ...(config !== undefined && readConfig(config, '.')), ...(preset && { preset }) },
    '/',
  );
  const folders = [before, after].map(resolveFolder);
  // The files in a host's own folder mean something only under that folder's name.
  const mountAs = [after, before, ...folders]
    .map((path) => basename(path))
    .find((name) => HOME_FOLDERS.has(foldName(name)));
  const [old, now] = folders.map((folder) => snapshotOf(folder, mountAs));
  const comparison =
    old && now ? compareTrees(old.tree, now.tree, policy) : tooLarge('paths-in-folder', MAX_PATHS);
  return toDecision([comparison], {
    base: old?.id ?? '',
    head: now?.id ?? '',
    context: policy.config,
    excerpt,
  });
}

function resolveFolder(path: string): string {
  const target = resolveTarget(path);
  if (target.ok && target.value.isFolder) return target.value.real;
  throw new UsageError(
    `${printable(path)} ${target.ok ? 'is a file. Pass two folders' : 'does not exist, or cannot be read'}.`,
  );
}
