import { decodeJson, type JsonResult } from '../core/json.js';
import { MAX_JSON_BYTES } from '../engine/limits.js';
import { contentOf, type Entries, type FileTree, type Reached, step } from '../engine/tree.js';
import type { Declaration, Host, ManifestFormat } from '../hosts/host.js';

export interface Manifest {
  readonly host: Host;
  readonly format: ManifestFormat;
  /** The folder that it describes. */
  readonly folder: string;
  readonly file: Reached;
  /** The diagnostics of a broken one have no source. */
  readonly declarations: JsonResult<readonly Declaration[]>;
}

/** The manifests that describe a folder. */
export function readManifests(
  tree: FileTree,
  hosts: readonly Host[],
  folder: Reached,
  entries: Entries,
): Manifest[] {
  const manifests: Manifest[] = [];
  for (const host of hosts) {
    for (const format of host.plugins?.manifests ?? []) {
      for (const file of findAnyCase(tree, folder, entries, format.path)) {
        const content = contentOf(tree, file, MAX_JSON_BYTES);
        const declarations = decodeJson(
          '',
          content,
          format.reader(() => false),
          'invalid-manifest',
        );
        manifests.push({ host, format, folder: folder.path, file, declarations });
      }
    }
  }
  return manifests;
}

/** On macOS and Windows a host finds a file whatever its capitals, so every spelling counts. */
function findAnyCase(tree: FileTree, folder: Reached, entries: Entries, path: string): Reached[] {
  const slash = path.indexOf('/');
  const wanted = slash === -1 ? path : path.slice(0, slash);
  const found: Reached[] = [];
  for (const [name, kind] of entries) {
    if (name.length !== wanted.length || name.toLowerCase() !== wanted) continue;
    const entry = step(tree, folder, name, kind);
    const inside =
      slash !== -1 && entry.kind === 'folder' && !entry.fault ? tree.list(entry.real) : undefined;
    if (slash === -1) found.push(entry);
    else if (inside?.ok) found.push(...findAnyCase(tree, entry, inside.value, path.slice(slash + 1)));
  }
  return found;
}
