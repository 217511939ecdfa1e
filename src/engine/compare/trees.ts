// Compares two versions of a project. docs/architecture.md follows a commit through it.
import { quoted, say } from '../../authority/sentence.js';
import { withCommas } from '../../core/diagnostics/wording.js';
import { MAX_JSON_BYTES, sizeInWords } from '../../core/file-limits.js';
import { contentOf, nameOf, textIn, type VersionedTree } from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { PACKAGE_FILE } from '../../hosts/unread.js';
import type { ProjectFile } from '../discover.js';
import { Locator } from '../locator.js';
import type { Policy } from '../policy.js';
import { readFile } from '../read.js';
import { isAttributesFile, judgeAttributes, lineEndsChanged } from './attributes.js';
import { changedPaths, MAX_CHANGED_PATHS } from './changed-paths.js';
import { Code } from './code.js';
import { judgeFile } from './judge.js';
import { findMoves, followMove, type Identified, type Moves, outermostMoves } from './moves.js';
import { forReview, type Item, pastLimit, RISK } from './review.js';
import { keyOfRoles, type Summary, type Survey, summarise, survey } from './survey.js';

export const MAX_COMPARED_FILES = 5000;
const MAX_READ_BYTES = 512 * 1024 * 1024;

export interface TreeComparison {
  readonly items: readonly Item[];
  /** The changed paths that were compared by their meaning, or are for review. */
  readonly judged: ReadonlySet<string>;
  readonly changed: ReadonlySet<string>;
  /** Whether a host loads or runs the file at this path of the later version. */
  matters(path: string): boolean;
}

interface Side extends Survey {
  readonly tree: VersionedTree;
  readonly summaries: Map<string, Summary>;
  readonly code: Code;
}

export function compareTrees(
  before: VersionedTree,
  after: VersionedTree,
  policy: Policy,
  excerpt = false,
): TreeComparison {
  const changed = changedPaths(before, after);
  const giveUp = (limit: string): TreeComparison => ({
    items: [pastLimit(limit)],
    judged: new Set(),
    changed: changed ?? new Set(),
    matters: () => true,
  });
  if (!changed) return giveUp(`${withCommas(MAX_CHANGED_PATHS)} changed paths`);

  // New line ends can reach any file, so then every path is kept.
  const hasNewAttributes = [...changed].some(isAttributesFile);
  const open = (tree: VersionedTree, other: VersionedTree): Side => {
    const found = survey(new Locator(tree, policy, { others: [other] }), changed, hasNewAttributes);
    return { ...found, tree, summaries: new Map(), code: new Code(tree) };
  };
  const [old, now] = [open(before, after), open(after, before)];
  const differing = new Set(
    [...now.files.keys(), ...old.files.keys()].filter(
      (path) => changed.has(path) || keyOfRoles(old.files.get(path)) !== keyOfRoles(now.files.get(path)),
    ),
  );
  if (differing.size > MAX_COMPARED_FILES)
    return giveUp(
      `${withCommas(MAX_COMPARED_FILES)} changed definitions and other files that carry authority`,
    );
  if (!readAll(old, now, differing))
    return giveUp(`${sizeInWords(MAX_READ_BYTES)} of files that carry authority`);

  const onlyIn = (side: Side, other: Side): Identified[] =>
    [...differing].flatMap((path) => {
      const [file, summary] = [side.files.get(path), side.summaries.get(path)];
      return file && summary && changed.has(path) && !other.files.has(path)
        ? [{ file, identity: summary.identity }]
        : [];
    });
  const moves = findMoves(onlyIn(old, now), onlyIn(now, old));
  const sourceOf = (path: string): string => policy.fromTop(path) || '.';

  const movedHere = new Map(Array.from(moves.files, ([from, to]) => [to, from]));
  const compared = [...differing].filter((path) => !moves.files.has(path));
  for (const { tree, files } of [old, now]) tree.willRead?.([...differing].filter((path) => files.has(path)));
  const inFiles = compared.flatMap((path) => {
    const from = movedHere.get(path) ?? path;
    const [was, is] = [old.files.get(from), now.files.get(path)];
    const revision = {
      source: sourceOf(path),
      before: was ? readFile(before, was) : [],
      after: is ? readFile(after, is) : [],
    };
    const isEdited = from === path ? changed.has(path) : before.versionOf(from) !== after.versionOf(path);
    return judgeFile(
      { ...revision, isEdited },
      { levels: policy.levels, excerpt, movedFolders: moves.folders },
    );
  });

  const reasons = reasonsToReview(old, now, changed, moves);
  const others = [
    ...Array.from(reasons, ([path, reason]) => forReview(sourceOf(path), [reason], RISK.runsCode)),
    ...[...changed]
      .filter(isAttributesFile)
      .flatMap((path) => judgeAttributes(sourceOf(path), path, before, after)),
    ...lostAgents(old, now).map((path) =>
      forReview(sourceOf(path), [LOST_AGENT], RISK.runsCode, 'authority-widened'),
    ),
    ...([old, now].every(({ isComplete, code }) => isComplete && code.isComplete)
      ? []
      : [forReview('.', [INCOMPLETE], RISK.unjudged)]),
  ];
  const capped =
    others.length > MAX_COMPARED_FILES
      ? [pastLimit(`${withCommas(MAX_COMPARED_FILES)} changed files of code`)]
      : others;

  const moved = outermostMoves(moves).map(([from, to]): Item => {
    const change = {
      effect: 'narrows',
      summary: 'It has moved, and keeps its name and its hosts.',
      before: sourceOf(from),
      after: sourceOf(to),
    } as const;
    return {
      source: sourceOf(to),
      sentence: say`It has moved here from ${quoted(sourceOf(from), 'elsewhere')}.`,
      changes: [change],
      risk: RISK.none,
    };
  });
  const judged = new Set(
    [...differing, ...reasons.keys(), ...[...changed].filter(isAttributesFile)].filter((path) =>
      changed.has(path),
    ),
  );
  const matters = (path: string): boolean =>
    now.files.has(path) || now.code.reasonToReview({ ...after.resolve(path), roles: [] }) !== undefined;
  return { items: [...inFiles, ...capped, ...moved], judged, changed, matters };
}

const INCOMPLETE = 'Symlinks, hooks or servers lead to too many paths to follow.';
const LOST_AGENT =
  'The agent that this file names is gone, so the general-purpose agent runs in its place, with every tool.';
const LINK = 'A symlink or a submodule changes where a host may load or run something.';
const WORKFLOW = 'This workflow runs the gate, so a change to it can switch the gate off.';

/** Reads every file that has a role, since an unchanged hook may name a changed script. What did not change is read once. */
function readAll(old: Side, now: Side, differing: ReadonlySet<string>): boolean {
  let bytesLeft = MAX_READ_BYTES;
  for (const { tree, files, summaries, code } of [now, old]) {
    const known = (path: string): Summary | undefined =>
      differing.has(path) ? undefined : now.summaries.get(path);
    tree.willRead?.([...files.keys()].filter((path) => !known(path)));
    for (const [path, file] of files) {
      const summary = known(path) ?? summarise(tree, file);
      bytesLeft -= known(path) ? 0 : summary.length;
      if (bytesLeft < 0) return false;
      summaries.set(path, summary);
      code.add(file, summary.programs);
    }
  }
  return true;
}

/** For each changed path that is for review and that we do not read, the reason. */
function reasonsToReview(
  old: Side,
  now: Side,
  changed: ReadonlySet<string>,
  moves: Moves,
): Map<string, string> {
  const hasNewLineEnds = lineEndsChanged(old.tree, now.tree);
  const [before, after] = [old, now].map(({ touched, openLinks, code }) => {
    const reasons = new Map(Array.from(openLinks, (link) => [link, LINK]));
    for (const file of touched) {
      const reason = code.reasonToReview(file);
      if (reason === undefined) continue;
      for (const link of file.links) if (changed.has(link)) reasons.set(link, LINK);
      if (file.kind === 'folder' || reasons.has(file.real)) continue;
      if (!changed.has(file.real)) {
        if (hasNewLineEnds(file.real))
          reasons.set(file.real, `A change to .gitattributes gives this file other line ends. ${reason}`);
      } else if (code.isNamed(file.path) || !isSamePackage(file, old.tree, now.tree))
        reasons.set(file.real, reason);
    }
    return reasons;
  });

  // Code that has moved with its plugin or its skill, and is run for the same reason as before, is the same code.
  for (const [from, reason] of before ?? []) {
    const to = moves.files.get(from) ?? followMove(from, moves.folders);
    const isSame =
      to !== undefined &&
      after?.get(to) === reason &&
      reason !== LINK &&
      !after.has(from) &&
      !before?.has(to);
    if (
      !isSame ||
      now.code.isNamed(from) ||
      old.code.isNamed(to) ||
      old.tree.versionOf(from) !== now.tree.versionOf(to)
    )
      continue;
    before?.delete(from);
    after.delete(to);
  }
  const workflows = [...changed].filter((path) => [old, now].some(({ tree }) => runsTheGate(tree, path)));
  return new Map([
    ...(before ?? []),
    ...(after ?? []),
    ...workflows.map((path) => [path, WORKFLOW] as const),
  ]);
}

/** A release changes a package's version, which runs nothing. */
function isSamePackage(file: ProjectFile, before: VersionedTree, after: VersionedTree): boolean {
  if (!/^package(-lock)?\.json$/.test(nameOf(file.path))) return false;
  const role = {
    host: undefined,
    reader: PACKAGE_FILE,
    profile: PACKAGE_FILE.profile,
    standing: 'owner',
    kind: 'unread',
    path: file.path,
  } as const;
  const [was = [], is = []] = [before, after].map((tree) =>
    readFile(tree, { ...tree.resolve(file.real), roles: [role] }),
  );
  return (
    judgeFile(
      { source: '', before: was, after: is, isEdited: true },
      { levels: {}, excerpt: false, movedFolders: new Map() },
    ).length === 0
  );
}

function runsTheGate(tree: VersionedTree, path: string): boolean {
  if (
    !/^\/\.(github|gitea|forgejo)\/(workflows|actions)\/.*\.ya?ml$|^\/\.gitlab-ci\.yml$|^\/\.gitlab\/.*\.ya?ml$/.test(
      foldName(path),
    )
  )
    return false;
  const file = tree.resolve(path);
  if (file.kind !== 'file') return false;
  const text = textIn(contentOf(tree, file, MAX_JSON_BYTES));
  return (
    text === undefined ||
    (/\bgate\b/.test(text) && /frontmatter-decoder|command["']?:\s*["']?gate|gate\s+--(base|head)/.test(text))
  );
}

/** The files that name an agent which was there before, and is not any more. */
function lostAgents(old: Side, now: Side): string[] {
  const agentsOf = ({ summaries }: Side) =>
    [...summaries.values()].flatMap(({ names }) =>
      names.filter(({ kind, role }) => kind === 'agent' && role.host?.name === 'claude'),
    );
  const [was, is] = [agentsOf(old), agentsOf(now)];
  const [before, after] = [was, is].map(
    (names) => new Set(names.flatMap(({ text, referredBy }) => (referredBy ? [] : [text]))),
  );
  return is
    .filter(({ text, referredBy }) => referredBy && before?.has(text) && !after?.has(text))
    .map(({ source }) => source);
}
