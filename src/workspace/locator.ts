import { groupBy } from '../core/group-by.js';
import { type Entries, type FileTree, nameOf, parentPath, pathBelow, type Reached } from '../engine/tree.js';
import type { Declaration, Host, Role } from '../hosts/host.js';
import {
  type Anchor,
  type AnchoredRoot,
  declaredOnly,
  homeAnchor,
  pluginAnchor,
  roleIn,
  rootsAt,
} from './anchors.js';
import { type Manifest, readManifests } from './manifests.js';
import type { Policy } from './policy.js';

/** What lies at or above a folder. Most folders add nothing, and share their parent's. */
export interface Surroundings {
  readonly anchors: readonly Anchor[];
  readonly roots: readonly AnchoredRoot[];
  readonly manifests: readonly (Manifest & {
    readonly listed: ReadonlyMap<string | undefined, readonly Declaration[]>;
  })[];
}

const NOTHING: Surroundings = { anchors: [], roots: [], manifests: [] };

/** Gives any path its roles, from what the folders above it hold. Each folder is looked at once. */
export class Locator {
  readonly tree: FileTree;
  readonly policy: Policy;
  readonly #folders = new Map<string, Surroundings>();

  constructor(tree: FileTree, policy: Policy) {
    this.tree = tree;
    this.policy = policy;
  }

  /** Whether the config ignores the file is for the caller to ask. */
  rolesOf(path: string): Role[] {
    const { anchors, roots: above } = this.around(parentPath(path));
    const roots =
      anchors.length === 0 ? above : [...above, ...anchors.flatMap((anchor) => rootsAt(anchor, path))];
    const anchored = roots.flatMap((root) => roleIn(root, path) ?? []);

    const configured = this.policy.configuredRole(path);
    if (configured)
      return [{ ...anchored.find(({ host }) => host === configured.host), ...configured, path }];
    return anchored.length > 0 || above.length > 0 ? anchored : this.policy.fallbackRoles(path);
  }

  around(folder: string): Surroundings {
    const known = this.#folders.get(folder);
    if (known) return known;
    const reached = this.tree.resolve(folder);
    const entries = reached.kind === 'folder' ? this.tree.list(reached.real) : undefined;
    return this.enter(reached, entries?.ok ? entries.value : new Map());
  }

  /** `around`, for a caller that has listed the folder already. */
  enter(folder: Reached, entries: Entries): Surroundings {
    const surroundings = this.#folders.get(folder.path) ?? this.#open(folder, entries);
    this.#folders.set(folder.path, surroundings);
    return surroundings;
  }

  #open(folder: Reached, entries: Entries): Surroundings {
    const { path } = folder;
    const above = parentPath(path) === path ? NOTHING : this.around(parentPath(path));
    const own = readManifests(this.tree, this.policy.allHosts, folder, entries);
    const manifests = own.length === 0 ? above.manifests : [...above.manifests, ...own.map(withListed)];

    const name = nameOf(path).toLowerCase();
    const added = this.policy.hosts
      .filter(({ homes }) => homes.includes(name))
      .map((host) => homeAnchor(host, path));
    for (const host of manifests.length === 0 ? [] : this.policy.allHosts) {
      const plugin = pluginAt(path, host, manifests, entries);
      if (plugin) added.push(this.policy.hosts.includes(host) ? plugin : declaredOnly(plugin));
    }
    const anchors = added.length === 0 ? above.anchors : [...above.anchors, ...added];
    const roots = anchors.flatMap((anchor) => rootsAt(anchor, path));
    return own.length + added.length + roots.length === 0
      ? above
      : { anchors, roots: [...above.roots, ...roots], manifests };
  }
}

function withListed(manifest: Manifest): Surroundings['manifests'][number] {
  const declarations = manifest.declarations.ok ? manifest.declarations.value : [];
  return { ...manifest, listed: groupBy(declarations, ({ listedAt }) => listedAt?.toLowerCase()) };
}

function pluginAt(
  folder: string,
  host: Host,
  all: Surroundings['manifests'],
  entries: Entries,
): Anchor | undefined {
  const manifests = all.filter((manifest) => manifest.host === host);
  const own = manifests.filter((manifest) => manifest.folder === folder && !manifest.format.listsPlugins);
  const listed = manifests.flatMap(
    (above) => above.listed.get(pathBelow(above.folder, folder).toLowerCase()) ?? [],
  );
  if (own.length + listed.length === 0) return undefined;
  // Beside a broken manifest, the usual folders are still checked.
  const declared = own.flatMap(({ declarations }) => (declarations.ok ? declarations.value : []));
  return pluginAnchor(host, folder, declared, listed, (name) => entries.has(name));
}
