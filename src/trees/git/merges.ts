// What a merge will make of a change, when base has gained commits since the change was branched off at `fork`.
import { type Entry, type Folder, versionOf } from '../snapshot.js';

const EMPTY: Folder = { kind: 'folder', entries: new Map() };

/** `base` with whatever differs between `from` and `to` as it is in `to`. */
export function applyChange(base: Folder, from: Folder, to: Folder): Folder {
  if (base === from) return to;
  const entries = new Map(base.entries);
  for (const name of new Set([...from.entries.keys(), ...to.entries.keys()])) {
    const [own, old, now] = [base, from, to].map((folder) => folder.entries.get(name));
    if (versionOf(old) === versionOf(now)) continue;
    const merged =
      own?.kind === 'folder' && (now ?? own).kind === 'folder'
        ? applyChange(own, asFolder(old), asFolder(now))
        : now;
    if (merged && (merged.kind !== 'folder' || merged.entries.size > 0)) entries.set(name, merged);
    else entries.delete(name);
  }
  return { kind: 'folder', entries };
}

function asFolder(entry: Entry | undefined): Folder {
  return entry?.kind === 'folder' ? entry : EMPTY;
}
