// An anchor is a folder that roots hang from: a host's own folder, or a plugin.
import { groupBy } from '../core/group-by.js';
import { childPath, nameOf, pathBelow } from '../engine/tree.js';
import type { Declaration, Host, Role } from '../hosts/host.js';
import { type PluginRoot, rootsOfPlugin } from '../hosts/plugin-roots.js';

export interface Anchor {
  readonly host: Host;
  readonly folder: string;
  readonly isPlugin: boolean;
  /** By their paths below the folder, in lower case. */
  readonly roots: ReadonlyMap<string, readonly AnchoredRoot[]>;
}

export interface AnchoredRoot extends PluginRoot {
  readonly host: Host;
  readonly anchor: string;
  readonly plugin?: string;
}

const REPLACED = "The plugin's manifest names other files in place of this folder, and not this one.";

export function homeAnchor(host: Host, folder: string): Anchor {
  const roots = host.roots.map((root) => ({ ...root, host, anchor: folder }));
  return { host, folder, isPlugin: false, roots: byPath(roots) };
}

/** A marketplace can list one folder as several plugins. The folder's own manifest goes with the first. */
export function pluginAnchor(
  host: Host,
  folder: string,
  own: readonly Declaration[],
  [first, ...others]: readonly Declaration[],
  exists: (name: string) => boolean,
): Anchor {
  const roots = new Map<string, AnchoredRoot>();
  for (const declarations of [first ? [...own, first] : own, ...others.map((entry) => [entry])]) {
    const plugin = declarations.find(({ name }) => name !== undefined)?.name ?? nameOf(folder);
    for (const root of host.plugins ? rootsOfPlugin(host.plugins, declarations, exists) : []) {
      const identity = [root.path, root.kind, root.declared, root.replaced].join('\0');
      if (!roots.has(identity)) roots.set(identity, { ...root, host, anchor: folder, plugin });
    }
  }
  return { host, folder, isPlugin: true, roots: byPath([...roots.values()]) };
}

export function declaredOnly(anchor: Anchor): Anchor {
  return { ...anchor, roots: byPath([...anchor.roots.values()].flat().filter(({ declared }) => declared)) };
}

export function rootsAt({ folder, roots }: Anchor, path: string): readonly AnchoredRoot[] {
  return roots.get(pathBelow(folder, path).toLowerCase()) ?? [];
}

/** The role that a root gives a file in it, or the file that it is. */
export function roleIn(root: AnchoredRoot, path: string): Role | undefined {
  const { host, kind, profile, anchor, plugin, declared, replaced } = root;
  const inside = pathBelow(childPath(anchor, root.path), path);
  const isTheRoot = inside === '';
  if (isTheRoot ? !declared && !root.lastResort : !root.holds.test(inside)) return undefined;

  const below = isTheRoot ? nameOf(path) : inside;
  const passedOver =
    isTheRoot && declared ? undefined : root.skips?.find(({ when }) => when.test(below))?.because;
  const skipped = replaced ? REPLACED : passedOver;
  const separator = host.plugins?.separator;
  const prefix = plugin === undefined || separator === undefined ? '' : plugin + separator;
  const naming = {
    scope: [host.name, anchor, plugin, root.sharesNamesWith ?? kind].join('\0'),
    of: (typed: string | undefined): string | undefined => {
      const name = root.nameOf({ path, below, declared: typed });
      return name === undefined ? undefined : prefix + name;
    },
  };
  return {
    profile,
    host,
    kind,
    path,
    plugin,
    declared,
    skipped,
    optional: root.optional || replaced,
    naming,
  };
}

function byPath(roots: readonly AnchoredRoot[]): Anchor['roots'] {
  return groupBy(roots, ({ path }) => path.toLowerCase());
}
