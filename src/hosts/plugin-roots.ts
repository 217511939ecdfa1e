import type { PluginFormat, Root } from './host.js';
import type { Declaration } from './manifests.js';

export interface PluginRoot extends Root {
  /** A manifest names it, so it may be one file as well as a folder. */
  readonly declared?: boolean;
  /** The name that a manifest gives to the file at this path. */
  readonly name?: string | undefined;
  /** A manifest names others in its place, so the host does not read it. */
  readonly replaced?: boolean;
}

/** The roots of one plugin, in the order of their kinds. `exists` looks at a path in the plugin. */
export function rootsOfPlugin(
  { roots, replaces }: PluginFormat,
  declarations: readonly Declaration[],
  exists: (path: string) => boolean,
): PluginRoot[] {
  const paths = declarations.flatMap((declaration) => declaration.paths);
  return roots.flatMap((root): PluginRoot[] => {
    const { kind, lastResort, beside } = root;
    if (lastResort) {
      const hasOther = roots.some((other) => other !== root && other.kind === kind && exists(other.path));
      const namesOthers = declarations.some(
        (own) => own.listedAt === undefined && own.paths.some((path) => path.kind === kind),
      );
      return namesOthers || hasOther || !exists(root.path) ? [] : [root];
    }
    if (beside && !beside.some(exists)) return [];
    const named = root.declaredAs ?? kind;
    const isFirstOfKind = roots.find((other) => (other.declaredAs ?? other.kind) === named) === root;
    // A sidecar lies wherever the skills do.
    const declared = isFirstOfKind
      ? paths.filter((path) => path.kind === (named === 'sidecar' ? 'skill' : named))
      : [];
    const replaced =
      replaces.includes(kind) && declarations.some(({ setsKinds }) => setsKinds.includes(kind));
    return [
      { ...root, replaced },
      ...declared.map(({ path, name }) => {
        const nameOf = name === undefined ? root.nameOf : () => name;
        return { ...root, path, declared: true, name, nameOf };
      }),
    ];
  });
}
