// A project on the disk: its config, and the files that the path arguments select.
import { lstatSync } from 'node:fs';
import type { Profile } from '../core/decoders/profile.js';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { holds, OUTSIDE_ROOT, relativePath } from '../core/file-tree.js';
import { type ProjectFile, type Skips, walk } from '../engine/discover.js';
import { Locator } from '../engine/locator.js';
import { type Project, projectFiles, selected } from '../engine/project.js';
import { roleOfProfile } from '../hosts/hosts.js';
import { projectTree, toRealTreePath } from '../trees/disk.js';
import { repositoryAround } from '../trees/git/ignored.js';
import { type Start, toStart } from './arguments.js';
import { type PolicyRequest, readPolicy } from './config.js';
import { skipsOnDisk } from './skips.js';

export interface ProjectRequest extends PolicyRequest {
  readonly cwd: string;
  readonly paths: readonly string[];
  /** Every Markdown file gets this profile, wherever it lies. */
  readonly profile?: string | undefined;
  /** Paths that hold no definition get neither a note nor an error. */
  readonly ignoreUnmatched?: boolean | undefined;
}

export interface DiskProject extends Project {
  /** The working folder, with its symlinks resolved. */
  readonly cwd: string;
  /** What was passed over, and why. */
  readonly notes: readonly Note[];
  readonly otherFiles: () => readonly ProjectFile[];
  /** Whether the path arguments take in this path, be there a file or not. */
  covers(path: string): boolean;
}

export interface Note {
  readonly source: string;
  /** Completes a sentence that starts with the source. */
  readonly remark: string;
}

export function openProject(request: ProjectRequest): DiskProject {
  const cwd = toRealTreePath(request.cwd);
  const policy = readPolicy(request, cwd);
  const starts = request.paths.map((argument) => toStart(argument, cwd));
  const tree = projectTree([cwd, policy.top, ...starts.map(({ path }) => path)]);
  const repository = repositoryAround(cwd);
  const locator = new Locator(tree, policy, { boundary: repository ?? policy.top });
  const notes = new Map<string, Note>();
  const addNote = (path: string, remark: string): void =>
    void notes.set(path, { source: sourceOf(path), remark });
  const skips = skipsOnDisk(locator, addNote);
  const profile = request.profile === undefined ? undefined : policy.profileNamed(request.profile);
  const sourceOf = (path: string): string => relativePath(cwd, path) || '.';
  const mustMatch = !request.ignoreUnmatched;

  function* filesAt({ argument, path, matches }: Start): Generator<ProjectFile> {
    let hasMatch = false;
    for (const found of walkOnDisk(locator, path, skips)) {
      if (matches && found.kind !== 'folder' && !matches(found.path)) continue;
      hasMatch = true;
      const isNamed = found.path === path;
      const [file] = selected([profile ? withProfile(found, profile, isNamed) : found], policy);
      const remark =
        found.kind === 'folder'
          ? !policy.ignores(found.path) && remarkOnLink(found)
          : mustMatch && isNamed && !file && NOT_CHECKED;
      if (remark) addNote(found.path, remark);
      else if (file) yield file;
    }
    if (mustMatch && matches && !hasMatch) throw new UsageError(`No file matched ${printable(argument)}.`);
  }
  const files = projectFiles(
    starts.flatMap((start) => [...filesAt(start)]),
    policy,
  );
  if (mustMatch && files.length === 0) throw noMatch(request);

  const covers = (path: string): boolean =>
    starts.some((start) => holds(start.path, path) && (start.matches?.(path) ?? true));
  const otherFiles = (): ProjectFile[] =>
    foldersAround(files, repository)
      .filter((folder) => !starts.some(({ path, matches }) => !matches && holds(path, folder)))
      .flatMap((folder) => [...selected(walkOnDisk(locator, folder, skips, true), policy)])
      .filter(({ path }) => !covers(path));
  return { tree, policy, cwd, files, otherFiles, notes: [...notes.values()], sourceOf, covers };
}

/** Where a name in one of these files may be defined: in the repository, or else in the file's plugin or host's folder. */
function foldersAround(files: readonly ProjectFile[], repository: string | undefined): string[] {
  const homes = files.flatMap(({ roles }) => roles.flatMap(({ home }) => home?.folder ?? []));
  return [
    ...new Set(
      homes.map((home) => (repository !== undefined && holds(repository, home) ? repository : home)),
    ),
  ];
}

const NOT_CHECKED = 'is not checked: no host loads a file at this path, or the config ignores it.';

/** A folder that `isTrusted` is walked even if it lies above the paths that were given. */
export function walkOnDisk(
  locator: Locator,
  path: string,
  skips: Skips,
  isTrusted = false,
): Iterable<ProjectFile> {
  const { fault, ...start } = locator.tree.resolve(path);
  const isLink = start.kind !== 'folder' && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return walk(
    locator,
    { ...start, links: isLink ? [path] : [], ...(fault && !isTrusted && { fault }) },
    skips,
  );
}

function withProfile(file: ProjectFile, profile: Profile, isNamed: boolean): ProjectFile {
  const isMarkdown = file.kind !== 'folder' && (isNamed || /\.md$/i.test(file.path));
  return { ...file, roles: isMarkdown ? [{ ...roleOfProfile(profile), path: file.path }] : [] };
}

function remarkOnLink({ path, real, links, fault }: ProjectFile): string | undefined {
  if (fault === OUTSIDE_ROOT) return 'links to a folder elsewhere. Name it as a path to check it.';
  return links.includes(path) && !fault && holds(real, path)
    ? 'links to a folder that holds it, and is followed only once.'
    : undefined;
}

export function noMatch({ paths, profile }: Pick<ProjectRequest, 'paths' | 'profile'>): UsageError {
  const where = `in ${printable(paths.join(', '))}, or it is ignored`;
  return new UsageError(
    profile
      ? `No file matched: there is no .md file ${where}.`
      : `No file matched: there is no skill, command, agent, plugin or settings file ${where}.\nThese are looked for in each host's own folder, and in plugins. For files elsewhere, pass --preset or --profile.`,
  );
}
