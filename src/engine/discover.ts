// Walks a tree, and finds the files that some host loads.
import type { Fault } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import type { Entries, Reached } from '../core/file-tree.js';
import { timesEntered, Walk } from '../core/walk.js';
import type { Role } from '../hosts/host.js';
import type { Locator } from './locator.js';

/** Symlinks to folders that hold symlinks can multiply paths without end. */
const MAX_PATHS_THROUGH_LINKS = 200_000;

export const TOO_MANY_PATHS: Fault = {
  code: 'limit-exceeded',
  expected: `at most ${withCommas(MAX_PATHS_THROUGH_LINKS)} paths through symlinks`,
};

/** A file with the ways in which hosts load it. */
export interface ProjectFile extends Reached {
  readonly roles: readonly Role[];
}

/** Gives, for a folder, a test of whether a walk passes over one of its entries. */
export type Skips = (folder: Reached, entries: Entries) => (entry: Reached) => boolean;

/**
 * Yields every file at or below `start`, through symlinks, and also each symlink to a folder and each folder that
 * cannot be listed. If it gives up, the last has the fault `TOO_MANY_PATHS`.
 */
export function* walk(locator: Locator, start: Reached, skips?: Skips): Generator<ProjectFile> {
  const { tree } = locator;
  let pathsLeft = MAX_PATHS_THROUGH_LINKS;
  const visits = new Walk(tree, start);

  for (const visit of visits) {
    const { reached, parent } = visit;
    if (reached.kind !== 'folder') {
      yield { ...reached, roles: locator.rolesOf(reached.path) };
      continue;
    }
    if (reached.fault || (parent && reached.links !== parent.reached.links)) yield { ...reached, roles: [] };
    // A loop is followed once, since a host whose `agents` is a symlink to `..` does load what that folder holds.
    if (reached.fault || (reached.links.length > 0 && timesEntered(visit) > 1)) continue;

    const entries = tree.list(reached.real);
    if (!entries.ok) {
      yield { ...reached, roles: [], fault: entries.faults[0] };
      continue;
    }
    pathsLeft -= reached.links.length > 0 ? entries.value.size : 0;
    if (pathsLeft < 0) return yield { ...start, roles: [], fault: TOO_MANY_PATHS };

    locator.notice(reached, entries.value);
    visits.enter(visit, entries.value, skips?.(reached, entries.value));
  }
}
