// Where a plugin's files lie: in its host's usual folders, and at the paths that its manifests name.
import type { Kind, PluginFormat, Root } from './host.js';
import type { Declaration } from './manifests.js';

export interface PluginRoot extends Root {
  /** A manifest names it, so it may be one file as well as a folder. */
  readonly declared?: boolean;
  /** The name that a manifest gives to the file at this path. */
  readonly name?: string | undefined;
  /** A manifest names others in its place, so the host does not read it. */
  readonly replaced?: boolean;
}

/** A file of one of these kinds is unread, and not passed over, where a host's layout has no root for it. */
const STARTING_PROGRAMS: readonly Kind[] = ['language-servers', 'monitors'];

/** The roots of one plugin, in the order of their kinds. `exists` looks at a path in the plugin. */
export function rootsOfPlugin(
  { roots, replaces }: PluginFormat,
  declarations: readonly Declaration[],
  exists: (path: string) => boolean,
): PluginRoot[] {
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
    const replaced =
      replaces.includes(kind) && declarations.some(({ setsKinds }) => setsKinds.includes(kind));
    const isFirstOfKind = roots.find((other) => declaredKindOf(other) === declaredKindOf(root)) === root;
    return [{ ...root, replaced }, ...(isFirstOfKind ? declaredLike(root, roots, declarations) : [])];
  });
}

function declaredKindOf({ declaredAs, kind }: Root): Kind {
  return declaredAs ?? kind;
}

/** The paths that the manifests name for this root's kind. Each is read as the root is. */
function declaredLike(root: Root, all: readonly Root[], declarations: readonly Declaration[]): PluginRoot[] {
  // A sidecar lies wherever the skills do.
  const kind = root.kind === 'sidecar' ? 'skill' : declaredKindOf(root);
  const isUnread = (named: Kind): boolean =>
    STARTING_PROGRAMS.includes(named) && !all.some((other) => declaredKindOf(other) === named);
  return declarations
    .flatMap(({ paths }) => paths.filter((path) => (isUnread(path.kind) ? 'unread' : path.kind) === kind))
    .map(({ path, name }) => ({
      ...root,
      path,
      declared: true,
      name,
      nameOf: name === undefined ? root.nameOf : () => name,
    }));
}
