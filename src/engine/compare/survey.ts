// One side of a comparison: the files that hosts load, and what those run or refer to.
import { toolOf } from '../../authority/tool-lists.js';
import { detached } from '../../core/diagnostics/text.js';
import { type FileTree, parentPath, pathBelow } from '../../core/file-tree.js';
import { capabilitiesOf } from '../../hosts/capabilities.js';
import { isDefinition, type Role } from '../../hosts/host.js';
import { displayName } from '../../hosts/naming.js';
import type { Reading } from '../../hosts/reader.js';
import type { Name } from '../../hosts/rule.js';
import { distinctRoles, type ProjectFile, TOO_MANY_PATHS, walk } from '../discover.js';
import { headerAsMeant } from '../header-as-meant.js';
import type { Locator } from '../locator.js';
import { namesIn } from '../names.js';
import { readFile } from '../read.js';
import { keyOfRole } from './judge.js';

export interface Survey {
  /** The files that have a role, by their real paths. */
  readonly files: ReadonlyMap<string, ProjectFile>;
  /** Each path that leads to something that changed, or leads through it. */
  readonly touched: readonly ProjectFile[];
  /** The changed symlinks and submodules behind which definitions may lie. */
  readonly openLinks: ReadonlySet<string>;
  /** False if symlinks lead to too many paths to follow. */
  readonly isComplete: boolean;
}

/** With `keepsAll`, every path counts as touched. */
export function survey(locator: Locator, changed: ReadonlySet<string>, keepsAll: boolean): Survey {
  const { tree, policy } = locator;
  const files = new Map<string, ProjectFile>();
  const touched: ProjectFile[] = [];
  const openLinks = new Set<string>();
  let isComplete = true;

  for (const found of walk(locator, tree.resolve('/'))) {
    isComplete &&= found.fault !== TOO_MANY_PATHS;
    // The config can hide a definition, but not what a manifest names or what carries authority beside it.
    const isHidden = ({ reader, isDeclared }: Role): boolean =>
      (reader.format ?? 'frontmatter') === 'frontmatter' && !isDeclared && policy.ignores(found.path);
    const roles = found.roles.filter((role) => !isHidden(role));
    if (found.kind === 'file' && roles.length > 0) {
      const known = files.get(found.real);
      files.set(found.real, {
        ...(known ?? found),
        roles: distinctRoles([...(known?.roles ?? []), ...roles]),
      });
    }
    const links = found.links.filter((link) => changed.has(link));
    if (keepsAll || links.length > 0 || changed.has(found.real)) touched.push({ ...found, roles });
    const mayHoldMore = (): boolean =>
      found.kind !== 'file' &&
      (policy.mayHold(found.path) || locator.around(parentPath(found.path)).homes.length > 0);
    if (links.length > 0 && (roles.length > 0 || mayHoldMore()))
      for (const link of links) openLinks.add(link);
  }
  return { files, touched, openLinks, isComplete };
}

/** The same for two versions of a file if the same hosts load both in the same way. */
export function keyOfRoles(file: ProjectFile | undefined): string {
  return [...new Set(file?.roles.map(keyOfRole))].sort().join();
}

/** Something that a file makes a host run without a prompt. */
export interface Program {
  readonly role: Role;
  /** A `service` is a hook, a server or the like. A `command` stands in a body, and a `grant` pre-approves a shell. */
  readonly kind: 'service' | 'command' | 'grant';
  readonly lines: readonly string[];
  /** The file could not be read at all, so it may run or name anything near it. */
  readonly isUnknown?: boolean;
}

/** What is kept of a file while the others are read. */
export interface Summary {
  readonly programs: readonly Program[];
  readonly names: readonly Name[];
  /** The same for a file that has moved, as long as it keeps its name and its hosts. */
  readonly identity: string;
  readonly length: number;
}

export function summarise(tree: FileTree, file: ProjectFile): Summary {
  const readings = readFile(tree, file);
  return {
    programs: readings.flatMap(programsOf),
    names: readings.flatMap((reading) => namesIn(reading, file.real)),
    identity: detached([...new Set(readings.filter(({ part }) => !part).map(identityOf))].sort().join('\n')),
    length: readings[0]?.text.length ?? 0,
  };
}

function identityOf({ role, values }: Reading): string {
  const { home, path = '' } = role;
  // A plugin's definitions carry its name wherever it lies. Those of a host's own folder count only in that project.
  const scope = home?.plugin === undefined ? home?.folder : `${home.plugin} ${home.isListed}`;
  const name = isDefinition(role)
    ? displayName(role, values.name)
    : home?.plugin === undefined
      ? path
      : pathBelow(home.folder, path);
  return JSON.stringify([keyOfRole(role), scope, name]);
}

function programsOf(reading: Reading): Program[] {
  const { role, source, text, fields } = reading;
  if (source.fault && text === '')
    return role.kind === 'unread' ? [] : [{ role, kind: 'service', lines: [], isUnknown: true }];
  const shells = role.host?.tools?.shell ?? ['Bash'];
  const programs = capabilitiesOf(reading).flatMap((capability): Program[] => {
    const { kind, runs } = capability;
    if (runs) return [{ role, kind: kind === 'command' ? kind : 'service', lines: runs.map(detached) }];
    const grants =
      capability.kind === 'permission'
        ? capability.items.filter((item) => shells.includes(toolOf(item)))
        : [];
    const lines = grants.map((item) => detached(item.slice(toolOf(item).length + 1, -1)) || '*');
    return lines.length > 0 ? [{ role, kind: 'grant', lines }] : [];
  });
  // A host may well read a header that we cannot.
  const isUnparsed =
    source.format === 'frontmatter' &&
    (source.fault !== undefined || (!source.header && text.trimStart().startsWith('---')));
  const lines = (isUnparsed ? headerAsMeant(text, fields).split('\n') : []).filter(
    (line) => /\b(command|Bash)\b/.test(line) && !/^description:/.test(line),
  );
  return lines.length > 0
    ? [
        ...programs,
        { role, kind: 'command', lines: lines.map((line) => detached(line.replace(/[(){}[\],]/g, ' '))) },
      ]
    : programs;
}
