// The three ways in which a file gets a role: from a root that holds it, from its name, or from a fallback.
import { childPath, type FileTree, nameOf, parentPath, pathBelow } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import {
  type Host,
  isDefinition,
  type Role,
  type RoleByProfile,
  type Skip,
  type Standing,
} from '../hosts/host.js';
import { HOME_FOLDERS } from '../hosts/hosts.js';
import { OF_OTHER_HOST, PASSED_OVER } from '../hosts/passed-over.js';
import type { Reader } from '../hosts/reader.js';
import { isInsideSkill } from '../hosts/skills.js';
import { CONFIGURATION, unlistedFile } from '../hosts/unlisted-files.js';
import type { Policy } from './policy.js';
import type { PlacedRoot } from './roots.js';

const LEFT_OUT: Skip = {
  when: /^/,
  message:
    "This file is not loaded, because the plugin's manifest names other files in place of this folder.",
  hint: 'Add it to the manifest, or remove it.',
};

/** It is never reported, but it lets the gate see the file come into use when the other one is removed. */
const OVERRIDDEN: Skip = {
  when: /^/,
  message: "This file is not loaded, because one of the same name lies in the host's own folder.",
  hint: 'Rename or remove one of the two.',
};

const MARKDOWN_BUT_README = /^(?!(.*\/)?readme\.md$).*\.md$/s;

/** A root that a walk has reached. `folder` is its path, which is above the file or is the file itself. */
export type EnteredRoot = PlacedRoot & { readonly folder: string };

export function isLikely({ standing }: { readonly standing: Standing }): boolean {
  return standing !== 'doubtful';
}

export function isOwner({ standing }: Role): boolean {
  return standing === 'owner';
}

export function asDoubtful(role: Role): Role {
  return { ...role, standing: 'doubtful' };
}

/** The config can say how a host reads a file. It cannot keep the folder's own host from loading it. */
export function configuredRoles(configured: RoleByProfile, path: string, usual: readonly Role[]): Role[] {
  const { host, reader, profile, optional } = configured;
  const same = usual.find((role) => role.host === host && isLikely(role));
  return same
    ? [{ ...same, reader, profile, optional, standing: 'owner' }]
    : [{ ...configured, path }, ...usual.filter(isOwner).map(asDoubtful)];
}

function readWith(reader: Reader): Pick<Role, 'reader' | 'profile'> {
  return { reader, profile: reader.profile };
}

export function rolesInRoots(
  tree: FileTree,
  roots: readonly EnteredRoot[],
  path: string,
  isInUse: (host: Host) => boolean,
): Role[] {
  const roles = roots.flatMap((root) => roleInRoot(tree, root, path) ?? []);
  if (roles.length < 2) return roles;
  const inPlugin = roles.filter((role) => role.home?.plugin !== undefined && isLikely(role));
  const isLoaded = roles.some((role) => !role.skipped && isLikely(role));
  return roles.flatMap((role): Role[] => {
    // A plugin for several hosts may give each its own files, so one host's manifest leaves out the others' on purpose.
    if (role.skipped === LEFT_OUT && isLoaded) return [];
    if (role.home || inPlugin.length === 0) return [role];
    // One host's plugin may be another's project, and then both read a file such as its list of servers.
    if (inPlugin.some(({ host }) => host === role.host)) return [];
    return [role.host && isInUse(role.host) ? role : asDoubtful(role)];
  });
}

function roleInRoot(tree: FileTree, root: EnteredRoot, path: string): Role | undefined {
  const { host, kind, home, project, folder, declared, replaced } = root;
  const below = pathBelow(folder, path);
  if (below !== '' && !root.holds?.test(foldName(below))) return undefined;

  const kindAt = (other: string) => project !== undefined && tree.resolve(childPath(project, other)).kind;
  if (project !== undefined && root.beside?.every((other) => kindAt(other) !== 'folder')) return undefined;
  const isOverridden = root.overriddenBy?.(below).some((other) => kindAt(other) === 'file');
  // A file that a manifest names is loaded, whatever it is called.
  const usualSkip =
    below === '' && declared ? undefined : root.skips?.find(({ when }) => when.test(below || nameOf(path)));
  return {
    host,
    reader: root.reader,
    profile: root.reader.profile,
    standing: isOverridden ? 'doubtful' : root.standing,
    kind,
    path,
    home,
    project,
    root: folder,
    nameOf: root.nameOf,
    optional: root.optional || replaced || (kind === 'skill' && isInsideSkill(tree, folder, path)),
    skipped: replaced ? LEFT_OUT : isOverridden ? OVERRIDDEN : usualSkip,
    isDeclared: declared,
  };
}

/** For a file that no root lists, and that may configure a host. `ownFolder` is the host's own folder that it lies in. */
export function unlistedRoles(
  policy: Policy,
  path: string,
  ownFolder: string | undefined,
  listed: readonly Role[],
): Role[] {
  const folded = foldName(path);
  const isConfiguration = ownFolder !== undefined && CONFIGURATION.holds.test(nameOf(folded));
  const [root, found] = isConfiguration
    ? [ownFolder, { host: ownerOf(ownFolder, policy), reader: CONFIGURATION.reader }]
    : [path, unlistedFile(folded)];
  if (!found || listed.some(({ host }) => !found.host || host === found.host)) return [];
  const host = policy.hosts.find((each) => each === found.host);
  // A file of a host that the preset leaves out is found as under `auto`, which knows what it is.
  if (isConfiguration && !host && !policy.isAuto) return [];
  const place = {
    path,
    root,
    project: parentPath(root),
    home: isConfiguration ? { folder: root } : undefined,
  };
  return [{ host, ...readWith(found.reader), standing: 'owner', kind: 'unread', ...place }];
}

/** The shared folder has no owner. */
function ownerOf(folder: string, policy: Policy): Host | undefined {
  return policy.hosts.findLast(({ folders }) => folders.includes(foldName(nameOf(folder))));
}

/** For a file in no root. Under `auto`, one that looks like a definition and has no host is `unread`. */
export function fallbackRoles(policy: Policy, path: string): Role[] {
  if (!/\.(md|json|yaml)$/iu.test(nameOf(path))) return [];
  const spelled = policy.fromTop(path);
  const folded = foldName(spelled);

  // The agents in `.kiro/agents` are written for Kiro, whichever hosts are named.
  const dotFolder = /(?:^|\/)(\.[\w-]+)\/agents\//.exec(folded)?.[1];
  const isOfUnknownHost = dotFolder !== undefined && !HOME_FOLDERS.has(dotFolder);

  const roles: Role[] = [];
  for (const { host, homes, holds, kind, reader, optional, skips } of policy.fallbacks) {
    if (!holds.test(folded) || (reader.format === undefined && !MARKDOWN_BUT_README.test(folded))) continue;
    // A standard with no folder of its own applies in everyone's.
    const isElsewhere = isOfUnknownHost || (!policy.isAuto && isInOtherHome(folded, homes));
    if (isElsewhere && homes.length > 0) continue;
    const standing = roles.some((role) => role.host === host) ? 'doubtful' : 'owner';
    const skipped = skips?.find(({ when }) => when.test(spelled));
    roles.push({ host, reader, profile: reader.profile, standing, kind, path, optional, skipped });
  }
  const reader =
    policy.isAuto && roles.length === 0 && PASSED_OVER.find(({ holds }) => holds.test(folded))?.reader;
  return reader
    ? [{ host: undefined, ...readWith(reader), standing: 'owner', kind: 'unread', path, optional: true }]
    : roles;
}

/** `found` are the roles that `auto` gives a file to which the named hosts give none. */
export function leftOutRoles(found: readonly Role[]): Role[] {
  const role = found.find((each) => isLikely(each) && !each.skipped);
  if (role?.path === undefined) return [];
  if (role.kind === 'unread') return [{ ...role, host: undefined }];
  const reader = OF_OTHER_HOST[role.kind === 'agent' ? 'agent' : isDefinition(role) ? 'header' : 'data'];
  const { path } = role;
  return [{ ...role, path, host: undefined, ...readWith(reader), standing: 'owner', kind: 'unread' }];
}

function isInOtherHome(path: string, homes: readonly string[]): boolean {
  return path.split('/').some((name) => HOME_FOLDERS.has(name) && !homes.includes(name));
}
