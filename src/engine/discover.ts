// Walks a tree, and finds the files that some host loads.
import type { Fault } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { type Entries, type Reached, step } from '../core/file-tree.js';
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

interface Visit {
  readonly reached: Reached;
  readonly parent?: Visit;
}

/**
 * Yields every file at or below `start`, through symlinks, and also each symlink to a folder and each folder that
 * cannot be listed. If it gives up, the last has the fault `TOO_MANY_PATHS`.
 */
export function* walk(locator: Locator, start: Reached, skips?: Skips): Generator<ProjectFile> {
  const { tree } = locator;
  let pathsLeft = MAX_PATHS_THROUGH_LINKS;
  const stack: Visit[] = [{ reached: start }];

  for (let visit = stack.pop(); visit; visit = stack.pop()) {
    const { reached, parent } = visit;
    if (reached.kind !== 'folder') {
      yield { ...reached, roles: locator.rolesOf(reached.path) };
      continue;
    }
    if (reached.fault || (parent && reached.links !== parent.reached.links)) yield { ...reached, roles: [] };
    // A loop is followed once, since a host whose `agents` is a symlink to `..` does load what that folder holds.
    if (reached.fault || (reached.links.length > 0 && timesEntered(reached.real, parent) > 1)) continue;

    const entries = tree.list(reached.real);
    if (!entries.ok) {
      yield { ...reached, roles: [], fault: entries.faults[0] };
      continue;
    }
    pathsLeft -= reached.links.length > 0 ? entries.value.size : 0;
    if (pathsLeft < 0) return yield { ...start, roles: [], fault: TOO_MANY_PATHS };

    locator.notice(reached, entries.value);
    const isSkipped = skips?.(reached, entries.value);
    for (const [name, kind] of entries.value) {
      const entry = step(tree, reached, name, kind);
      if (!isSkipped?.(entry)) stack.push({ reached: entry, parent: visit });
    }
  }
}

function timesEntered(real: string, from: Visit | undefined): number {
  let times = 0;
  for (let visit = from; visit; visit = visit.parent) times += visit.reached.real === real ? 1 : 0;
  return times;
}
