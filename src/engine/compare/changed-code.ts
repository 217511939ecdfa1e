// Finds the changed files that we do not read, but that a host may run without a prompt. Each is for review.
import { isMap, valueAt } from '../../authority/values.js';
import { nameOf, type VersionedTree } from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { capabilitiesOf } from '../../hosts/capabilities.js';
import { roleOfProfile } from '../../hosts/hosts.js';
import { PACKAGE_FILE } from '../../hosts/unread.js';
import type { ProjectFile } from '../discover.js';
import { subtreeMatcher } from '../glob.js';
import { readFile } from '../read.js';
import { type ChangedFile, type Event, forReview } from './change.js';
import { CodeMap, type Reason } from './code-map.js';
import { followMove, type Moves } from './moves.js';
import type { Side } from './side.js';

export interface ChangedCode {
  readonly files: readonly ChangedFile[];
  /** Whether the later version has the file at this path under review. */
  readonly isCode: (path: string) => boolean;
}

export function changedCode(
  before: Side,
  after: Side,
  changed: ReadonlySet<string>,
  moves: Moves,
  watch: readonly string[],
): ChangedCode {
  // The earlier version counts too, since a guard fails open once a file that it needs is gone.
  const stillRuns = (path: string): boolean =>
    after.summaries.get(moves.files.get(path) ?? path)?.programs.some(({ kind }) => kind !== 'setting') ===
    true;
  const [oldCode, newCode] = [codeOf(before, stillRuns), codeOf(after, () => true)];
  const watched = watcher(watch);
  const links = new Set([...before.changedLinks, ...after.changedLinks]);

  const reasonsIn = ({ touched }: Side, code: CodeMap): Map<string, Reason> => {
    const reasons = new Map<string, Reason>();
    for (const file of touched) {
      const reason = watched(file, code.reasonFor(file));
      if (!reason) continue;
      for (const link of file.links) if (changed.has(link)) links.add(link);
      if (file.kind === 'folder' || reasons.has(file.real) || !changed.has(file.real)) continue;
      if (!isSamePackage(file, reason, before.tree, after.tree)) reasons.set(file.real, reason);
    }
    return reasons;
  };
  const [old, now] = [reasonsIn(before, oldCode), reasonsIn(after, newCode)];

  const isSameCode = (from: string, to: string): boolean =>
    old.get(from)?.rule === now.get(to)?.rule &&
    before.tree.versionOf(from) === after.tree.versionOf(to) &&
    !(now.has(from) || old.has(to) || newCode.isNamed(from) || oldCode.isNamed(to));
  // Code that has moved with its plugin or its skill needs no review, if only what moved with it runs it.
  const moved = new Set(
    [...old.keys()].flatMap((from) => {
      const to = moves.files.get(from) ?? followMove(from, moves.folders);
      return to !== undefined && isSameCode(from, to) ? [from, to] : [];
    }),
  );

  const isComplete = [before, after, oldCode, newCode].every((each) => each.isComplete);
  return {
    files: [
      ...[...new Map([...old, ...now])]
        .filter(([path]) => !links.has(path) && !moved.has(path))
        .map(([path, reason]) =>
          forReview(path, { code: 'code', edit: editOf(path, before.tree, after.tree), reason }),
        ),
      ...Array.from(links, (link) => forReview(link, { code: 'link' })),
      ...(isComplete ? [] : [forReview('/', { code: 'too-many-paths' })]),
    ],
    isCode: (path) => {
      const file = { ...after.tree.resolve(path), roles: [] };
      return watched(file, newCode.reasonFor(file)) !== undefined;
    },
  };
}

function codeOf({ tree, files, summaries }: Side, counts: (path: string) => boolean): CodeMap {
  // A report names the first program that reaches a file, and a hook or a server tells a reviewer the most.
  const programs = [...summaries.keys()]
    .filter(counts)
    .sort()
    .flatMap((path) => summaries.get(path)?.programs ?? [])
    .sort((a, b) => Number(b.kind === 'service') - Number(a.kind === 'service'));
  return new CodeMap(tree, files.values(), programs);
}

/** Applies the config's `watch`, in which the last glob that matches decides. In doubt about letter case, a file is watched. */
function watcher(
  globs: readonly string[],
): (file: ProjectFile, reason: Reason | undefined) => Reason | undefined {
  const rules = globs.map((glob) => {
    const isWatched = !glob.startsWith('!');
    const matches = subtreeMatcher(isWatched ? foldName(glob) : glob.slice(1));
    return { isWatched, matches: (path: string) => matches((isWatched ? foldName(path) : path).slice(1)) };
  });
  return ({ path, real }, reason) => {
    if (reason?.rule === 'named') return reason;
    const verdicts = [path, real].map((each) => rules.findLast(({ matches }) => matches(each))?.isWatched);
    if (verdicts.includes(true)) return { rule: 'watched', by: path };
    return verdicts.includes(undefined) ? reason : undefined;
  };
}

function editOf(
  path: string,
  before: VersionedTree,
  after: VersionedTree,
): Extract<Event, { code: 'code' }>['edit'] {
  if (before.resolve(path).kind !== 'file') return 'added';
  if (after.resolve(path).kind !== 'file') return 'removed';
  const [was, is] = [before.isExecutable?.(path), after.isExecutable?.(path)];
  return was === is ? 'edited' : is ? 'made-executable' : 'made-plain';
}

/**
 * A release changes the version of a package, or of a plugin for a host that we do not know, which runs nothing. A task
 * runner takes only the `scripts` of a package.
 */
function isSamePackage(
  { path, real }: ProjectFile,
  { rule }: Reason,
  ...trees: readonly VersionedTree[]
): boolean {
  if (rule === 'named' || rule === 'watched' || !/^(package|package-lock|plugin)\.json$/.test(nameOf(path)))
    return false;
  const role = {
    ...roleOfProfile(PACKAGE_FILE.profile),
    reader: PACKAGE_FILE,
    kind: 'unread',
    path,
  } as const;
  const contents = trees.map((tree) => {
    const file = tree.resolve(real);
    const [reading] = file.kind === 'file' ? readFile(tree, { ...file, roles: [role] }) : [];
    return reading ? capabilitiesOf(reading)[0]?.value : {};
  });
  const [old, now] = contents.map((content) =>
    JSON.stringify(rule === 'runner' ? valueAt(content, 'scripts') : content),
  );
  return contents.every(isMap) && old === now;
}
