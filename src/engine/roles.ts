// The three ways in which a file gets a role: from a root that holds it, from its name alone, or from a fallback.
import { childPath, type FileTree, nameOf, parentPath, pathBelow } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { type Host, isDefinition, type Role, type Root, type Skip } from '../hosts/host.js';
import { HOSTS, homesOf } from '../hosts/hosts.js';
import { OF_OTHER_HOST, PASSED_OVER } from '../hosts/passed-over.js';
import type { Reader } from '../hosts/reader.js';
import { isInsideSkill, SHARED_FOLDER } from '../hosts/skills.js';
import type { HomeRoot } from './homes.js';
import type { Policy } from './policy.js';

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

export function readWith(reader: Reader): Pick<Role, 'reader' | 'profile'> {
  return { reader, profile: reader.profile };
}

/** Each root lies at its `folder`, which is above the file or is the file itself. */
export function rolesInRoots(
  tree: FileTree,
  roots: readonly (HomeRoot & { readonly folder: string })[],
  path: string,
): Role[] {
  const roles = roots.flatMap((root) => roleInRoot(tree, root, path) ?? []);
  // A plugin for several hosts may give each its own files, so one host's manifest leaves out the others' on purpose.
  return roles.some(({ skipped }) => !skipped) ? roles.filter(({ skipped }) => skipped !== LEFT_OUT) : roles;
}

function roleInRoot(
  tree: FileTree,
  root: HomeRoot & { readonly folder: string },
  path: string,
): Role | undefined {
  const { host, kind, home, folder, declared, replaced } = root;
  const below = pathBelow(folder, path);
  if (below !== '' && !root.holds?.test(foldName(below))) return undefined;

  // A plugin serves any project.
  const project = home.plugin === undefined ? parentPath(home.folder) : undefined;
  const isOverridden =
    project !== undefined &&
    root.overriddenBy?.(below).some((other) => tree.resolve(childPath(project, other)).kind === 'file');
  const skips = replaced
    ? [LEFT_OUT]
    : isOverridden
      ? [OVERRIDDEN]
      : below === '' && declared
        ? []
        : root.skips;
  return {
    host,
    ...readWith(root.reader),
    standing: isOverridden ? 'doubtful' : root.standing,
    kind,
    path,
    home,
    project,
    root: folder,
    nameOf: root.nameOf,
    optional: root.optional || replaced || (kind === 'skill' && isInsideSkill(tree, folder, path)),
    skipped: skips?.find(({ when }) => when.test(below || nameOf(path))),
    isDeclared: declared,
  };
}

/** For a file such as `.mcp.json`, which a host reads in whichever folder it is started. */
export function roleAnywhere(
  tree: FileTree,
  policy: Policy,
  host: Host,
  root: Root,
  path: string,
): Role | undefined {
  if (!foldName(path).endsWith(`/${root.path}`)) return undefined;
  const project = root.path.split('/').reduce(parentPath, path);
  if (root.beside?.every((name) => tree.resolve(childPath(project, name)).kind !== 'folder'))
    return undefined;
  const standing = policy.implied.includes(host) ? 'doubtful' : 'owner';
  return { host, ...readWith(root.reader), standing, kind: root.kind, path, project };
}

/** For a file in no root. Under `auto`, one that looks like a definition and has no host is `unread`. */
export function fallbackRoles(policy: Policy, path: string): Role[] {
  if (!/\.(md|json|yaml)$/.test(foldName(nameOf(path)))) return [];
  const spelled = policy.fromTop(path);
  const folded = foldName(spelled);

  // The agents in `.kiro/agents` are written for Kiro, whichever hosts are named.
  const dotFolder = /(?:^|\/)(\.[\w-]+)\/agents\//.exec(folded)?.[1];
  const isOfUnknownHost = dotFolder !== undefined && !isFolderOfHosts(dotFolder);

  const roles = policy.hosts
    .filter(({ folders }) => !isOfUnknownHost || folders.length === 0)
    .flatMap((host) =>
      host.fallbacks
        .filter(({ auto, holds }) => (auto || policy.named.includes(host)) && holds.test(folded))
        .filter(({ reader }) => reader.format !== undefined || MARKDOWN_BUT_README.test(folded))
        .filter(() => policy.isAuto || !isInOtherFolder(folded, host))
        .map(({ kind, reader, optional, skips }, index): Role => {
          const standing = index === 0 ? 'owner' : 'doubtful';
          const skipped = skips?.find(({ when }) => when.test(spelled));
          return { host, ...readWith(reader), standing, kind, path, optional, skipped };
        }),
    );
  const reader =
    policy.isAuto && roles.length === 0 && PASSED_OVER.find(({ holds }) => holds.test(folded))?.reader;
  return reader
    ? [{ host: undefined, ...readWith(reader), standing: 'owner', kind: 'unread', path, optional: true }]
    : roles;
}

/** `found` are the roles that `auto` gives a file to which the named hosts give none. */
export function leftOutRoles(found: readonly Role[], path: string): Role[] {
  const role = found.find(({ standing, skipped }) => standing !== 'doubtful' && !skipped);
  if (!role) return [];
  if (role.kind === 'unread') return [{ ...role, host: undefined }];
  const reader = isDefinition(role) ? OF_OTHER_HOST.header : OF_OTHER_HOST.data;
  return [
    {
      host: undefined,
      ...readWith(reader),
      standing: 'owner',
      kind: 'unread',
      path,
      optional: role.optional,
    },
  ];
}

/** A standard with no folder of its own applies in everyone's. */
function isInOtherFolder(path: string, host: Host): boolean {
  const folders = homesOf(host);
  return (
    folders.length > 0 && path.split('/').some((name) => isFolderOfHosts(name) && !folders.includes(name))
  );
}

/** `name` is folded. */
export function isFolderOfHosts(name: string): boolean {
  return name === SHARED_FOLDER || HOSTS.some((host) => homesOf(host).includes(name));
}
