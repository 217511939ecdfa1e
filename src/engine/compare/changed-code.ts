// Finds the changed files that we do not read, but that a host runs without a prompt. Each is for review.
import { quoted, type Sentence, say } from '../../authority/sentence.js';
import { nameOf, type VersionedTree } from '../../core/file-tree.js';
import type { Role } from '../../hosts/host.js';
import { PACKAGE_FILE } from '../../hosts/unread.js';
import type { ProjectFile } from '../discover.js';
import { readFile } from '../read.js';
import { lineEndsChanged } from './attributes.js';
import { CodeMap, type Reason } from './code-map.js';
import { compareFile } from './file.js';
import { followMove, type Moves } from './moves.js';
import { forReview, type Item, RISK, sourceOf } from './review.js';
import type { Side } from './side.js';

export interface ChangedCode {
  readonly items: readonly Item[];
  /** What the later version runs. */
  readonly code: CodeMap;
}

const LINK = 'A symlink or a submodule changes where a host may load or run something.';
const LINE_ENDS = 'A change to .gitattributes gives this file other line ends.';
const INCOMPLETE = 'Symlinks, hooks or servers lead to too many paths to follow.';

export function changedCode(
  before: Side,
  after: Side,
  changed: ReadonlySet<string>,
  moves: Moves,
): ChangedCode {
  // The earlier version counts too, since a guard fails open once a file that it needs is gone.
  const stillRuns = (path: string): boolean =>
    Boolean(after.summaries.get(moves.files.get(path) ?? path)?.programs.length);
  const [oldCode, newCode] = [codeOf(before, stillRuns), codeOf(after, () => true)];
  const hasNewLineEnds = lineEndsChanged(before.tree, after.tree);
  const links = new Set([...before.changedLinks, ...after.changedLinks]);

  const reasonsIn = ({ touched }: Side, code: CodeMap): Map<string, Reason> => {
    const reasons = new Map<string, Reason>();
    for (const file of touched) {
      const reason = code.reasonFor(file) ?? asProgram(file, changed);
      if (!reason) continue;
      for (const link of file.links) if (changed.has(link)) links.add(link);
      if (file.kind === 'folder' || reasons.has(file.real)) continue;
      const differs = changed.has(file.real)
        ? reason.rule === 'named' || !isSamePackage(file, before.tree, after.tree)
        : hasNewLineEnds(file.real);
      if (differs) reasons.set(file.real, reason);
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

  const inFiles = [...new Map([...old, ...now])]
    .filter(([path]) => !links.has(path) && !moved.has(path))
    .map(([path, reason]) => {
      const what = changed.has(path) ? `This file ${howChanged(path, before.tree, after.tree)}.` : LINE_ENDS;
      // A script that is known to run ranks above a neighbour that only may, such as a test.
      const risk = reason.rule === 'named' ? RISK.runsCode : RISK.unproved;
      return forReview(path, say`${what} ${whyItRuns(reason)}`, risk);
    });
  const items = [...inFiles, ...Array.from(links, (link) => forReview(link, [LINK], RISK.wider))];
  const isComplete = [before, after, oldCode, newCode].every((each) => each.isComplete);
  return {
    items: isComplete ? items : [...items, forReview('/', [INCOMPLETE], RISK.unjudged)],
    code: newCode,
  };
}

function codeOf({ tree, files, summaries }: Side, counts: (path: string) => boolean): CodeMap {
  // A report names the first program that reaches a file. That should be a hook or a server, in any kind of tree.
  const programs = [...summaries.keys()]
    .filter(counts)
    .sort()
    .flatMap((path) => summaries.get(path)?.programs ?? [])
    .sort((a, b) => Number(b.kind === 'service') - Number(a.kind === 'service'));
  return new CodeMap(tree, files.values(), programs);
}

/** An edit to a program that a host loads by its place is compared as a file. New line ends are not, so they count here. */
function asProgram({ real, roles }: ProjectFile, changed: ReadonlySet<string>): Reason | undefined {
  const isScript = roles.some(({ kind }) => kind === 'unread') && !/\.(jsonc?|md)$/i.test(real);
  return isScript && !changed.has(real) ? { rule: 'loaded', by: real } : undefined;
}

function howChanged(path: string, before: VersionedTree, after: VersionedTree): string {
  if (before.resolve(path).kind !== 'file') return 'is new';
  if (after.resolve(path).kind !== 'file') return 'is removed';
  const [was, is] = [before.isExecutable?.(path), after.isExecutable?.(path)];
  return was === is ? 'changes' : `changes, and is ${is ? 'now' : 'no longer'} executable`;
}

function whyItRuns({ rule, by }: Reason): Sentence {
  const source = sourceOf(by);
  const see = { values: [source], before: ' (see ', after: ')', instead: '' };
  switch (rule) {
    case 'named':
      return say`A command in ${quoted(source, 'a hook, a server, a body or a grant')} names it.`;
    case 'folder':
      return say`A command in ${quoted(source, 'a hook, a server, a body or a grant')} may run any code in its folder.`;
    case 'skill':
      return say`It is code in a skill that runs commands without a prompt${see}.`;
    case 'plugin':
      return say`It is code in a plugin that runs programs without a prompt${see}.`;
    case 'own':
      return say`It is code in a host's folder that runs programs without a prompt${see}.`;
    case 'loaded':
      return ['A host loads it, and we do not read it.'];
    case 'unknown':
      return say`${quoted(source, 'Another file')} is too large to read, and may run it.`;
  }
}

/** A release changes the version of a package, or of a plugin for a host that we do not know, which runs nothing. */
function isSamePackage({ path, real }: ProjectFile, ...trees: readonly VersionedTree[]): boolean {
  if (!/^(package|package-lock|plugin)\.json$/.test(nameOf(path))) return false;
  const { profile } = PACKAGE_FILE;
  const role: Role = {
    host: undefined,
    reader: PACKAGE_FILE,
    profile,
    standing: 'owner',
    kind: 'unread',
    path,
  };
  const [before = [], after = []] = trees.map((tree) =>
    readFile(tree, { ...tree.resolve(real), roles: [role] }),
  );
  const options = { levels: {}, excerpt: false, movedFolders: new Map() };
  return compareFile({ source: '', before, after, isEdited: true }, options).length === 0;
}
