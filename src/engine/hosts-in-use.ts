// Under `auto`, a host has a say over the files of other hosts only where something shows that it is in use.
import { type FileTree, holds, parentPath, step } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import type { Host, Root } from '../hosts/host.js';
import { OWN_FOLDERS } from '../hosts/hosts.js';
import { SHARED_FOLDER } from '../hosts/skills.js';
import { entriesOf, Folder } from './folder.js';

/** Deep enough for a file in a subfolder of a skill. */
const MAX_SEARCH_DEPTH = 3;

/** Whether the files in this root are written for this host. */
export function isOwnRoot({ folders }: Host, { path, isOwn }: Root): boolean {
  const [top = ''] = path.split('/', 1);
  return isOwn ?? (folders.includes(top) || !OWN_FOLDERS.includes(top));
}

/**
 * The hosts in use, each with how sure that is. A host's file in the shared folder is a weak sign, since it may have
 * come with a skill that someone else wrote.
 */
export type InUse = ReadonlyMap<Host, 'strong' | 'weak'>;

/**
 * Gives a function that tells which of `hosts` are in use in a folder of any of `trees`. A folder also has the hosts
 * of those above it, unless it is the `boundary` or the top of a repository.
 */
export function hostsInUse(
  hosts: readonly Host[],
  trees: readonly FileTree[],
  boundary: string,
): (path: string) => InUse {
  const known = new Map<string, InUse>();
  return function inUseAt(path): InUse {
    const answer = known.get(path);
    if (answer) return answer;
    const versions = trees.map((tree) => new Folder(tree, tree.resolve(path)));
    const isTop = parentPath(path) === path || holds(path, boundary) || versions[0]?.has('.git');
    const inUse = new Map(isTop ? [] : inUseAt(parentPath(path)));
    for (const host of hosts) {
      for (const folder of versions) {
        const sign = inUse.get(host) === 'strong' ? undefined : signOf(host, folder);
        if (sign) inUse.set(host, sign);
      }
    }
    known.set(path, inUse);
    return inUse;
  };
}

function signOf(host: Host, folder: Folder): 'strong' | 'weak' | undefined {
  if (host.folders.some((name) => folder.find(name).some(({ kind }) => kind === 'folder'))) return 'strong';
  if (host.signs?.some((sign) => folder.find(sign).length > 0)) return 'strong';
  const filled = host.roots.filter(
    (root) => root.holds && !root.optional && isOwnRoot(host, root) && hasFile(folder, root),
  );
  if (filled.length === 0) return undefined;
  return filled.every(({ path }) => holds(SHARED_FOLDER, path)) ? 'weak' : 'strong';
}

/** Whether the root holds a file that its host loads. Other programs use folders such as `.github/prompts` too. */
function hasFile(project: Folder, { path, holds, skips = [] }: Root): boolean {
  const seen = new Set<string>();
  const waiting = project.find(path).map((reached) => ({ reached, below: '', depth: 1 }));
  for (const { reached, below, depth } of waiting) {
    if (reached.fault || seen.has(reached.real)) continue;
    seen.add(reached.real);
    for (const [name, kind] of entriesOf(project.tree, reached)) {
      const [entry, inner] = [step(project.tree, reached, name, kind), below + name];
      if (entry.kind === 'folder') {
        if (depth < MAX_SEARCH_DEPTH) waiting.push({ reached: entry, below: `${inner}/`, depth: depth + 1 });
      } else if (holds?.test(foldName(inner)) && !skips.some(({ when }) => when.test(inner))) return true;
    }
  }
  return false;
}
