import type { Declaration, PluginFormat, Root } from './host.js';

export interface PluginRoot extends Root {
  /** A manifest names it, so it is a mistake if nothing is there. */
  readonly declared?: boolean;
  /** The name that a manifest gives to the file at this path. */
  readonly name?: string | undefined;
  /** A manifest names others in its place, so the host does not read it. */
  readonly replaced?: boolean;
}

/** The roots of one plugin, in the order of their kinds. `exists` looks at a path in the plugin. */
export function rootsOfPlugin(
  { roots }: PluginFormat,
  declarations: readonly Declaration[],
  exists: (path: string) => boolean,
): PluginRoot[] {
  const paths = declarations.flatMap((declaration) => declaration.paths);
  return roots.flatMap((root): PluginRoot[] => {
    const declared = paths.filter(({ kind }) => kind === root.kind);
    if (root.lastResort) {
      const hasOther = roots.some(
        (other) => other !== root && other.kind === root.kind && exists(other.path),
      );
      const namesOthers = declarations.some(
        (own) => own.listedAt === undefined && own.paths.some(({ kind }) => kind === root.kind),
      );
      return namesOthers || hasOther || !exists(root.path) ? [] : [root];
    }
    return [
      { ...root, replaced: declarations.some(({ replaces }) => replaces.includes(root.kind)) },
      ...declared.map(({ path, name }) => ({
        ...root,
        path,
        declared: true,
        name,
        nameOf: name === undefined ? root.nameOf : () => name,
      })),
    ];
  });
}
