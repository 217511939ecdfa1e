// Symlinks and manifests can give one file many paths and roles. This keeps those that can make a difference.
import { fieldsOf } from '../core/decoders/profile.js';
import { nameOf, parentPath } from '../core/file-tree.js';
import { uniqueBy } from '../core/unique-by.js';
import type { Role } from '../hosts/host.js';
import type { ProjectFile } from './discover.js';
import { isLikely } from './roles.js';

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
  // A manifest can give a file thousands of roles, but only a few that differ in these.
  const loaded = uniqueBy(
    roles.filter(({ skipped }) => !skipped),
    ({ host, kind, standing }) => `${host?.name} ${kind} ${standing}`,
  );
  const kept: Role[] = [];
  for (const role of roles) {
    if (loaded.some((other) => replaces(other, role))) continue;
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

/** Whether `role` has nothing to add to `other`, in which a host does load the file. */
function replaces(other: Role, role: Role): boolean {
  if (isLikely(role) && !isLikely(other)) return false;
  const isSameHost = other.host === role.host;
  if (role.skipped) return role.kind === 'unread' || (isSameHost && other.kind === role.kind);
  // A file that one host reads is still unread for another host, if that one is in use.
  if (role.kind === 'unread')
    return other.kind !== 'unread' && isLikely(other) && (isSameHost || !role.host || !isLikely(role));
  // A manifest is checked only as its own host's.
  return (
    role.kind === 'plugin' &&
    role.standing !== 'owner' &&
    other.kind === 'plugin' &&
    other.standing === 'owner'
  );
}

/** The name of the file's folder, if its profile requires `name` to be the same. */
function folderThatMatters({ profile, path = '' }: Role): string | undefined {
  return fieldsOf(profile).get('name')?.meaning.namesDirectory ? nameOf(parentPath(path)) : undefined;
}
