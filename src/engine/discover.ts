// Walks a tree, and finds the files that some host loads.
import { fieldsOf } from '../core/decoders/profile.js';
import type { Fault } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { type Entries, nameOf, parentPath, type Reached, step } from '../core/file-tree.js';
import type { Role } from '../hosts/host.js';
import type { Locator } from './locator.js';

/** Symlinks to folders that hold symlinks can multiply paths without end. */
const MAX_PATHS_THROUGH_LINKS = 200_000;

export const TOO_MANY_PATHS: Fault = {
  code: 'limit-exceeded',
  expected: `at most ${withCommas(MAX_PATHS_THROUGH_LINKS)} paths through links`,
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
    // It goes round a loop once, since a host whose root is a symlink to a folder above loads what that folder holds.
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

/** A file that several paths lead to is read once, in all of its roles, and reported by its own path if possible. */
export function mergeByRealPath(found: Iterable<ProjectFile>): ProjectFile[] {
  const files = new Map<string, ProjectFile>();
  for (const file of found) {
    const identity = [file.real, ...file.roles.flatMap((role) => folderThatMatters(role) ?? [])].join('\0');
    const known = files.get(identity);
    const isNearer =
      !known || (file.links.length - known.links.length || byLength(file.path, known.path)) < 0;
    const roles = !known
      ? file.roles
      : isNearer
        ? [...file.roles, ...known.roles]
        : [...known.roles, ...file.roles];
    files.set(identity, { ...(isNearer ? file : known), roles: distinctRoles(roles) });
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function byLength(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : 1);
}

/** Symlinks can put one file in any number of homes. Past this many roles, only another reader still counts. */
const MAX_ROLES = 32;

/** The roles in which a file can have different findings or capabilities. */
export function distinctRoles(roles: readonly Role[]): readonly Role[] {
  if (roles.length < 2) return roles;
  const isRead = roles.some(({ kind, standing }) => kind !== 'unread' && standing !== 'doubtful');
  const ownManifest = roles.find(({ kind, standing }) => kind === 'plugin' && standing === 'owner');
  const isLoadedOtherwise = ({ host, kind }: Role): boolean =>
    roles.some(
      (other) => !other.skipped && (kind === 'unread' || (other.host === host && other.kind === kind)),
    );

  const kept: Role[] = [];
  for (const role of roles) {
    const isNeedless =
      (role.kind === 'unread' && isRead) ||
      (role.kind === 'plugin' && role.standing !== 'owner' && ownManifest);
    if (isNeedless || (role.skipped && isLoadedOtherwise(role))) continue;
    const alike = kept.filter(
      (other) => other.host === role.host && other.profile === role.profile && other.kind === role.kind,
    );
    const isSame = (other: Role): boolean =>
      other.standing === role.standing &&
      other.skipped === role.skipped &&
      (!other.optional || !!role.optional) &&
      other.home?.folder === role.home?.folder;
    if (alike.length === 0 || (kept.length < MAX_ROLES && !alike.some(isSame))) kept.push(role);
  }
  return kept;
}

/** The name of the file's folder, if its profile holds `name` to that. */
function folderThatMatters({ profile, path = '' }: Role): string | undefined {
  return fieldsOf(profile).get('name')?.meaning.namesDirectory ? nameOf(parentPath(path)) : undefined;
}
