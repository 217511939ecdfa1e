// A home is a host's own folder, such as `.claude`, or a plugin. This finds the roots of the former.
import { nameOf } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import type { Home, Host, Standing } from '../hosts/host.js';
import { AUTO_HOSTS, homesOf } from '../hosts/hosts.js';
import type { PluginRoot } from '../hosts/plugin-roots.js';
import { SHARED_FOLDER } from '../hosts/skills.js';
import type { Folder } from './folder.js';
import type { Policy } from './policy.js';
import { isFolderOfHosts } from './roles.js';

/** A root of one host in one home. */
export interface HomeRoot extends PluginRoot {
  readonly host: Host;
  readonly home: Home;
  readonly standing: Standing;
}

/** Whether a folder of the host's own lies in this one, and shows that the host is in use. */
export function hasOwnFolder(folder: Folder, host: Host): boolean {
  const own = host.roots.filter(({ path }) => homesOf(host).some((home) => path.startsWith(`${home}/`)));
  return [...host.folders, ...(host.signs ?? []), ...own.map(({ path }) => path)].some((path) =>
    folder.find(path).some(({ kind }) => kind === 'folder' || !host.folders.includes(path)),
  );
}

/** The roots that lie in a folder such as `.claude`. `inUse` are the hosts whose own folders lie beside or above it. */
export function rootsOfOwnFolder(path: string, policy: Policy, inUse: ReadonlySet<Host>): HomeRoot[] {
  const name = foldName(nameOf(path));
  if (!isFolderOfHosts(name)) return [];
  const rootsOf = ({ roots }: Host): PluginRoot[] =>
    roots
      .filter((root) => root.path.split('/', 1)[0] === name)
      .map((root) => ({ ...root, path: root.path.slice(name.length + 1) }));
  const chosen = [...policy.hosts, ...policy.implied].filter((host) => rootsOf(host).length > 0);
  // If no host in use reads the shared folder, it is checked for all that do. A standard has no folder, and checks it anyway.
  const isForAll =
    name === SHARED_FOLDER &&
    policy.hosts.length > 0 &&
    !policy.named.some(({ folders }) => folders.length === 0) &&
    !chosen.some((host) => policy.named.includes(host) || inUse.has(host));
  const hosts = isForAll ? AUTO_HOSTS : chosen;
  const standingOf = (host: Host): Standing | undefined => {
    if (homesOf(host).includes(name)) return 'owner';
    if (policy.named.includes(host)) return 'guest';
    return isForAll || inUse.has(host) ? 'guessed' : undefined;
  };

  const home = { folder: path };
  return hosts.flatMap((host) => {
    const standing = standingOf(host);
    return standing ? placed(rootsOf(host), { host, home, standing }, policy) : [];
  });
}

/** Of a host that only the config's `files` imply, `check` gets just the manifests and what they name. */
export function placed(
  roots: readonly PluginRoot[],
  place: Pick<HomeRoot, 'host' | 'home' | 'standing'>,
  policy: Policy,
): HomeRoot[] {
  const isImplied = policy.implied.includes(place.host);
  return roots.flatMap((root): HomeRoot[] => {
    if (!isImplied || root.declared || root.kind === 'plugin' || root.kind === 'marketplace')
      return [{ ...root, ...place }];
    return root.reader.format === undefined ? [] : [{ ...root, ...place, standing: 'doubtful' }];
  });
}
