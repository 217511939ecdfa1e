// The one answer to "where do definitions live", for the checker, the inventory, the gate and the editor.
import { fieldsOf } from '../core/decoders/profile.js';
import type { Fault } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { type Entries, nameOf, parentPath, type Reached, step } from '../engine/tree.js';
import type { Role } from '../hosts/host.js';
import type { Locator } from './locator.js';
import type { Manifest } from './manifests.js';

/** Links to folders that hold links can multiply paths without end. */
const MAX_PATHS_THROUGH_LINKS = 200_000;

export const TOO_MANY_PATHS: Fault = {
  code: 'limit-exceeded',
  expected: `at most ${withCommas(MAX_PATHS_THROUGH_LINKS)} paths through links`,
};

/** A file, a manifest, a link to a folder, or a folder that cannot be listed. The last has `TOO_MANY_PATHS` if the walk gave up. */
export interface Found extends Reached {
  /** How hosts load what stands at this path, whether or not the config ignores it. */
  readonly roles: readonly Role[];
  readonly manifest?: Manifest;
}

/** Tells whether to pass over an entry, given its folder and all that this holds. */
export type Skips = (name: string, folder: Reached, entries: Entries) => boolean;

interface Visit {
  readonly reached: Reached;
  readonly parent?: Visit;
}

/** Yields what is at `start` and everything below it, through links. A manifest is yielded with the folder that it describes. */
export function* discover(locator: Locator, start: Reached, skips: Skips = () => false): Generator<Found> {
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
    // It goes round a loop once, since a host whose root is a link to a folder above loads what that folder holds.
    if (reached.fault || (reached.links.length > 0 && timesEntered(reached.real, parent) > 1)) continue;

    const entries = tree.list(reached.real);
    if (!entries.ok) {
      yield { ...reached, roles: [], fault: entries.faults[0] };
      continue;
    }
    pathsLeft -= reached.links.length > 0 ? entries.value.size : 0;
    if (pathsLeft < 0) return yield { ...start, roles: [], fault: TOO_MANY_PATHS };

    for (const manifest of locator.enter(reached, entries.value).manifests) {
      if (manifest.folder === reached.path) yield { ...manifest.file, roles: [], manifest };
    }
    for (const [name, kind] of entries.value) {
      if (skips(name, reached, entries.value)) continue;
      stack.push({ reached: step(tree, reached, name, kind), parent: visit });
    }
  }
}

/** Of the roles that links give one file, those in which it can have different findings. */
export function distinctRoles(roles: readonly Role[]): readonly Role[] {
  if (roles.length === 1) return roles;
  // A file that its host loads by one path is not passed over, whatever other paths lead to it.
  const loaded = new Set(
    roles.filter(({ skipped, doubtful }) => !skipped && !doubtful).map(({ host }) => host),
  );
  const distinct = new Map<string, Role>();
  for (const given of roles) {
    const role =
      given.skipped && loaded.has(given.host) ? { ...given, skipped: undefined, optional: true } : given;
    const { profile, kind, optional, doubtful, skipped, plugin } = role;
    const identity = [
      profile.name,
      kind,
      !optional,
      !doubtful,
      skipped,
      !plugin,
      folderThatMatters(role),
    ].join('\0');
    if (!distinct.has(identity)) distinct.set(identity, role);
  }
  return [...distinct.values()];
}

/** The name of the file's folder, if its profile holds `name` to that. */
export function folderThatMatters({ profile, path = '' }: Role): string | undefined {
  return fieldsOf(profile).get('name')?.meaning.namesDirectory ? nameOf(parentPath(path)) : undefined;
}

function timesEntered(real: string, from: Visit | undefined): number {
  let times = 0;
  for (let visit = from; visit; visit = visit.parent) times += visit.reached.real === real ? 1 : 0;
  return times;
}
