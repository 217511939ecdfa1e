// A host's layout gives the paths of its roots from a project's folder or a plugin's. This places them in a project.
import { childPath } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { groupBy } from '../core/group-by.js';
import { childOf } from '../core/header/tree.js';
import { sourceOfFile } from '../core/parsed-files.js';
import type { Home, Host, Standing } from '../hosts/host.js';
import { AUTO_HOSTS, HOME_FOLDERS, HOSTS } from '../hosts/hosts.js';
import { innerPath, MAX_DECLARED_PATHS } from '../hosts/manifests.js';
import type { PluginRoot } from '../hosts/plugin-roots.js';
import { SHARED_FOLDER } from '../hosts/skills.js';
import type { Folder } from './folder.js';
import { type InUse, isOwnRoot } from './hosts-in-use.js';
import type { Policy } from './policy.js';

/** A root of one host in one project or plugin. Its `path` is folded, and gets shorter as a walk comes nearer. */
export interface PlacedRoot extends PluginRoot {
  readonly host: Host;
  readonly standing: Standing;
  readonly home: Home | undefined;
  readonly project: string | undefined;
}

export interface HostRoot extends PluginRoot {
  readonly host: Host;
}

/** Groups things by the first name in their paths, and takes that name off. */
export function byFirstName<T extends { readonly path: string }>(items: readonly T[]): Map<string, T[]> {
  const groups = groupBy(items, ({ path }) => path.split('/', 1)[0] ?? '');
  for (const [name, group] of groups)
    groups.set(
      name,
      group.map((item) => ({ ...item, path: item.path.slice(name.length + 1) })),
    );
  return groups;
}

function rootOf(host: Host, root: PluginRoot): HostRoot {
  return { ...root, host, isOwn: isOwnRoot(host, root) };
}

/** The roots that any folder may have, since a host may be started in any. */
export const PROJECT_ROOTS = byFirstName(
  HOSTS.flatMap((host) => host.roots.map((root) => rootOf(host, root))),
);

/** The folders of skills that this project's settings name, beside the usual ones. */
export function rootsInSettings(project: Folder, hosts: readonly Host[]): HostRoot[] {
  return hosts.flatMap((host) => {
    const skills = host.roots.find(({ kind }) => kind === 'skill');
    if (!host.skillLocations || !skills) return [];
    const { file, key } = host.skillLocations;
    return project
      .find(file)
      .flatMap((settings) => {
        const root = sourceOfFile(project.tree, settings, 'jsonc')?.root;
        const locations = root && childOf(root, key);
        return locations?.kind === 'map' ? locations.pairs.slice(0, MAX_DECLARED_PATHS) : [];
      })
      .filter(({ value }) => value.kind === 'scalar' && value.value === true)
      .map((pair) => foldName(innerPath(pair.key) ?? ''))
      .filter((path) => path !== '' && !host.roots.some((usual) => usual.path === path))
      .map((path) => rootOf(host, { ...skills, path, declared: true }));
  });
}

/** Places the roots whose paths start with `name`, which is an entry of the folder `project`. */
export function placeInProject(
  roots: readonly HostRoot[],
  project: string,
  name: string,
  policy: Policy,
  inUse: () => InUse,
): PlacedRoot[] {
  const chosen = roots.filter(({ host }) => policy.hosts.includes(host));
  // If no host in use reads the shared folder, it is checked for all that do. A standard has no folder, and checks it anyway.
  const isForAll =
    foldName(name) === SHARED_FOLDER &&
    !policy.named.some(({ folders }) => folders.length === 0) &&
    !chosen.some(({ host }) => policy.named.includes(host) || inUse().get(host) === 'strong');
  const standingOf = ({ host, isOwn }: HostRoot): Standing => {
    if (isOwn && policy.hosts.includes(host)) return 'owner';
    if (policy.named.includes(host)) return 'guest';
    return isForAll || inUse().has(host) ? 'guessed' : 'doubtful';
  };
  const folder = { folder: childPath(project, name) };
  return (isForAll ? roots.filter(({ host }) => AUTO_HOSTS.includes(host)) : chosen).map((root) => {
    const home = root.declared || HOME_FOLDERS.has(foldName(name)) ? folder : undefined;
    return { ...root, standing: standingOf(root), home, project };
  });
}
