// A project on disk: its config, and the files that the path arguments select.
import { lstatSync } from 'node:fs';
import type { Profile } from '../core/decoders/profile.js';
import { succeed } from '../core/diagnostics/fault.js';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { MAX_JSON_BYTES } from '../engine/limits.js';
import { type FileTree, holds, OUTSIDE_ROOT, parentPath } from '../engine/tree.js';
import type { Role } from '../hosts/host.js';
import { diskTree, notOurOwn, toTreePath } from '../trees/disk.js';
import { isMissing, resolveTarget } from '../trees/places.js';
import { readBounded } from '../trees/read.js';
import { type Start, toStart } from './arguments.js';
import { type Config, decodeConfig } from './config.js';
import { discover, type Found, folderThatMatters } from './discover.js';
import { Locator } from './locator.js';
import { CONFIG_FILE, Policy } from './policy.js';

export interface ProjectRequest {
  readonly cwd: string;
  readonly paths: readonly string[];
  readonly preset?: string | undefined;
  /** Every Markdown file gets this profile, wherever it lies. */
  readonly profile?: string | undefined;
  /** The path of a config, or its content. */
  readonly config?: string | object | undefined;
  /** Paths that hold no definition get neither a note nor an error. */
  readonly ignoreUnmatched?: boolean | undefined;
}

export interface Project {
  readonly tree: FileTree;
  readonly policy: Policy;
  /** In order of path: definitions, broken manifests, and folders that cannot be listed. */
  readonly files: readonly ProjectFile[];
  /** What was passed over, and why. */
  readonly notes: readonly Note[];
  /** Whether the path arguments take in this path, be there a file or not. */
  covers(path: string): boolean;
}

export interface ProjectFile extends Found {
  readonly source: string;
}

export interface Note {
  readonly source: string;
  /** Completes a sentence that starts with the source. */
  readonly remark: string;
}

export function openProject(request: ProjectRequest): Project {
  const cwd = toTreePath(request.cwd);
  const policy = readPolicy(request, cwd);
  const starts = request.paths.map((argument) => toStart(argument, cwd));
  const tree = diskTree([cwd, ...starts.map(({ path }) => path)]);
  const locator = new Locator(tree, policy);
  const profile = request.profile === undefined ? undefined : policy.profileNamed(request.profile);

  const files = new Map<string, ProjectFile & { readonly roles: Role[] }>();
  const notes = new Map<string, Note>();
  const mustMatch = !request.ignoreUnmatched;
  let hasManifest = false;
  for (const start of starts) {
    for (const found of walk(locator, start, mustMatch)) {
      const source = policy.sourceOf(found.path) || '.';
      const isNamed = found.path === start.path;
      const roles = chosenRoles(found, policy, profile, isNamed);
      const manifest = profile ? undefined : found.manifest;
      hasManifest ||= manifest !== undefined;

      const remark = remarkOn(found, mustMatch && isNamed && roles.length === 0 && !manifest);
      if (remark) notes.set(source, { source, remark });
      else if (
        roles.length > 0 ||
        manifest?.declarations.ok === false ||
        (found.kind === 'folder' && found.fault)
      ) {
        add(files, { ...found, source, roles });
      }
    }
  }
  if (mustMatch && files.size === 0 && !hasManifest) throw noMatch(request);
  return {
    tree,
    policy,
    files: [...files.values()].sort((a, b) => (a.source < b.source ? -1 : 1)),
    notes: [...notes.values()],
    covers: (path) => starts.some((start) => holds(start.path, path) && (start.matches?.(path) ?? true)),
  };
}

export function readPolicy(
  { preset, config }: Pick<ProjectRequest, 'preset' | 'config'>,
  cwd: string,
): Policy {
  const stored = readConfig(config ?? (isMissing(toTreePath(cwd, CONFIG_FILE)) ? {} : CONFIG_FILE), cwd);
  return new Policy({ ...stored, ...(preset !== undefined && { preset }) }, cwd);
}

function readConfig(config: string | object, cwd: string): Config {
  const remedy = 'The config cannot be used.';
  if (typeof config !== 'string') return decodeConfig('config', succeed(JSON.stringify(config)), remedy);
  const target = resolveTarget(toTreePath(cwd, config));
  return decodeConfig(config, target.ok ? readBounded(target.value.real, MAX_JSON_BYTES) : target, remedy);
}

export function* walk(
  locator: Locator,
  { argument, path, matches }: Start,
  mustMatch: boolean,
): Generator<Found> {
  const { tree, policy } = locator;
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  const start = { ...tree.resolve(path), links: isLink ? [path] : [] };
  if (start.kind !== 'folder') {
    const manifest = locator.around(parentPath(path)).manifests.find(({ file }) => file.path === path);
    return yield { ...start, roles: locator.rolesOf(path), ...(manifest && { manifest }) };
  }

  // A manifest is found from the folder that it describes, which may lie above this one.
  for (const manifest of locator.around(parentPath(path)).manifests) {
    if (holds(path, manifest.file.path)) yield { ...manifest.file, roles: [], manifest };
  }

  // It enters the folders that the config ignores, since that hides no manifest.
  let hasMatch = false;
  for (const found of discover(locator, { ...start, links: [] }, notOurOwn(policy.top))) {
    if (matches && found.kind !== 'folder' && !matches(found.path)) continue;
    hasMatch = true;
    if (found.kind !== 'folder' || !policy.ignores(found.path)) yield found;
  }
  if (mustMatch && matches && !hasMatch) throw new UsageError(`No file matched ${printable(argument)}.`);
}

/** The roles in which a file is checked. */
export function chosenRoles(
  { path, kind, roles }: Found,
  policy: Policy,
  profile?: Profile,
  isNamed = false,
): Role[] {
  const isMarkdown = kind !== 'folder' && (isNamed || /\.md$/i.test(path));
  const chosen = profile
    ? isMarkdown
      ? [{ profile, path }]
      : []
    : roles.filter(({ doubtful }) => !doubtful);
  return chosen.length > 0 && policy.ignores(path) ? [] : chosen;
}

function remarkOn({ kind, real, links, fault }: Found, isNamedInVain: boolean): string | undefined {
  if (kind !== 'folder')
    return isNamedInVain ? 'is not checked: it has no profile, or is ignored.' : undefined;
  const [link, ...further] = links;
  if (fault === OUTSIDE_ROOT) return 'links to a folder elsewhere. Name it as a path to check it.';
  return link !== undefined && further.length === 0 && !fault && holds(real, link)
    ? 'links to a folder that holds it, and is followed only once.'
    : undefined;
}

/** A file that links lead to more than once is checked once, in all of its roles, by its own path if possible. */
function add(
  files: Map<string, ProjectFile & { readonly roles: Role[] }>,
  file: ProjectFile & { readonly roles: Role[] },
): void {
  const identity = [
    file.real,
    file.manifest && 'manifest',
    ...new Set(file.roles.map(folderThatMatters)),
  ].join('\0');
  const known = files.get(identity);
  known?.roles.push(...file.roles);
  const isNearer =
    !known || (file.links.length - known.links.length || compareLength(file.source, known.source)) < 0;
  if (isNearer) files.set(identity, { ...file, roles: known?.roles ?? file.roles });
}

function compareLength(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : 1);
}

function noMatch({ paths, profile }: ProjectRequest): UsageError {
  const where = `in ${printable(paths.join(', '))}, or it is ignored`;
  return new UsageError(
    profile
      ? `No file matched: there is no .md file ${where}.`
      : `No file matched: there is no definition ${where}.\nA preset or a config goes by the path, and finds what lies in a host's folders. For other paths, pass --profile.`,
  );
}
