// One side of a comparison: the files that hosts load, and a summary of each.
import { detached } from '../../core/diagnostics/text.js';
import { pathBelow, type VersionedTree } from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { isDefinition, type Role } from '../../hosts/host.js';
import { OWN_FOLDERS } from '../../hosts/hosts.js';
import { displayName } from '../../hosts/naming.js';
import type { Reading } from '../../hosts/reader.js';
import { decisive } from '../../hosts/unknown-keys.js';
import { type ProjectFile, TOO_MANY_PATHS, walk } from '../discover.js';
import { Locator } from '../locator.js';
import { distinctRoles } from '../merge-roles.js';
import type { Policy } from '../policy.js';
import { readFile } from '../read.js';
import { keyOfRole } from './file.js';
import { type Claim, claimsOf } from './names.js';
import { type Program, programsOf } from './programs.js';
import { isWorkflow } from './workflows.js';

export const MAX_READ_BYTES = 512 * 1024 * 1024;

export interface Side {
  readonly tree: VersionedTree;
  /** The files that have a role, by their real paths. */
  readonly files: ReadonlyMap<string, ProjectFile>;
  /** The same files, once `summariseFiles` has read them. */
  readonly summaries: Map<string, Summary>;
  readonly workflows: readonly string[];
  /** Each path that leads to something that changed, or through it. */
  readonly touched: readonly ProjectFile[];
  /** The changed symlinks and submodules behind which definitions may lie. */
  readonly changedLinks: ReadonlySet<string>;
  /** False if symlinks lead to too many paths to follow. */
  readonly isComplete: boolean;
}

/** What is kept of a file while the others are read. */
export interface Summary {
  readonly programs: readonly Program[];
  readonly claims: readonly Claim[];
  /** It stays the same when the file moves, as long as the file keeps its name and its hosts. */
  readonly identity: string;
}

/** Walks a tree, and reads no file but the manifests. A host that is in use in `other` counts here too. */
export function openSide(
  tree: VersionedTree,
  other: VersionedTree,
  policy: Policy,
  changed: ReadonlySet<string>,
): Side {
  const locator = new Locator(tree, policy, { others: [other] });
  const files = new Map<string, ProjectFile>();
  const workflows: string[] = [];
  const touched: ProjectFile[] = [];
  const changedLinks = new Set<string>();
  let isComplete = true;

  for (const found of walk(locator, tree.resolve('/'))) {
    isComplete &&= found.fault !== TOO_MANY_PATHS;
    // The config can hide a definition, but not what a manifest names or what carries authority beside it.
    const isHidden = ({ reader, isDeclared }: Role): boolean =>
      (reader.format ?? 'frontmatter') === 'frontmatter' && !isDeclared && policy.ignores(found.path);
    // A file of instructions is prose, and its header only says where that applies.
    const roles = found.roles.filter((role) => role.kind !== 'instructions' && !isHidden(role));
    if (found.kind === 'file' && roles.length > 0) {
      const known = files.get(found.real);
      files.set(found.real, {
        ...(known ?? found),
        roles: distinctRoles([...(known?.roles ?? []), ...roles]),
      });
    }
    if (found.kind === 'file' && isWorkflow(found.path)) workflows.push(found.path);
    const links = found.links.filter((link) => changed.has(link));
    if (links.length > 0 || changed.has(found.real)) touched.push({ ...found, roles });
    if (links.length > 0 && (roles.length > 0 || mayHoldDefinitions(found, locator)))
      for (const link of links) changedLinks.add(link);
  }
  return { tree, files, summaries: new Map(), workflows, touched, changedLinks, isComplete };
}

function mayHoldDefinitions({ kind, path }: ProjectFile, locator: Locator): boolean {
  return kind !== 'file' && (!locator.policy.ignores(path) || locator.isInHome(path));
}

/** The files to compare: those whose content differs, and those that hosts start or cease to load. */
export function differingFiles(before: Side, after: Side, changed: ReadonlySet<string>): Set<string> {
  const rolesAt = ({ files }: Side, path: string): string =>
    [...new Set(files.get(path)?.roles.map(keyOfRole))].sort().join();
  const paths = [...after.files.keys(), ...before.files.keys()];
  return new Set(paths.filter((path) => changed.has(path) || rolesAt(before, path) !== rolesAt(after, path)));
}

/**
 * Reads every file that has a role, since an unchanged hook may name a changed script. A file that does not differ is
 * read once for both sides. It gives `false` past the limit on bytes.
 */
export function summariseFiles(before: Side, after: Side, differing: ReadonlySet<string>): boolean {
  let bytesLeft = MAX_READ_BYTES;
  for (const { tree, files, summaries } of [after, before]) {
    const known = (path: string): Summary | undefined =>
      differing.has(path) ? undefined : after.summaries.get(path);
    tree.willRead?.([...files.keys()].filter((path) => !known(path)));
    for (const [path, file] of files) {
      const readings = known(path) ? [] : readFile(tree, file);
      bytesLeft -= readings[0]?.text.length ?? 0;
      if (bytesLeft < 0) return false;
      summaries.set(path, known(path) ?? summaryOf(readings));
    }
  }
  return true;
}

function summaryOf(readings: readonly Reading[]): Summary {
  const identities = new Set(decisive(readings.filter(({ part }) => !part)).map(identityOf));
  return {
    programs: programsOf(readings),
    claims: claimsOf(readings),
    identity: detached([...identities].sort().join('\n')),
  };
}

function identityOf({ role, values }: Reading): string {
  const { home, path = '' } = role;
  // A plugin's files belong to it wherever it lies. Those of a host's own folder count only in that project.
  const [scope, place] =
    home?.plugin === undefined
      ? [home?.folder, path]
      : [`${home.plugin} ${home.isListed} ${hostRootAbove(home.folder)}`, pathBelow(home.folder, path)];
  return JSON.stringify([
    keyOfRole(role),
    scope,
    isDefinition(role) ? displayName(role, values.name) : place,
  ]);
}

/**
 * Gives `/.host/skills` for `/.host/skills/p`, and the empty string outside a host's own folder. A host loads a
 * plugin from such a place without an install, so a plugin that moves there counts as new.
 */
function hostRootAbove(folder: string): string {
  const names = folder.split('/');
  const ownFolder = names.findLastIndex((name) => OWN_FOLDERS.includes(foldName(name)));
  return ownFolder === -1 ? '' : names.slice(0, ownFolder + 2).join('/');
}
