// Compares two versions of one file, once for each host that reads it.
import { withExcerpts } from '../../core/diagnostics/excerpt.js';
import type { Fault } from '../../core/diagnostics/fault.js';
import type { Finding } from '../../core/diagnostics/finding.js';
import { groupBy } from '../../core/group-by.js';
import type { Role } from '../../hosts/host.js';
import type { Reading } from '../../hosts/reader.js';
import type { Levels } from '../../rules/registry.js';
import { errorItems, hideCapabilities, newErrors } from './errors.js';
import { toItems } from './items.js';
import { type Judgement, unjudged } from './judgement.js';
import type { Item } from './review.js';
import { judgeVersions, toVersion } from './versions.js';

export interface FileChange {
  /** Its path, as reports give it. */
  readonly source: string;
  readonly before: readonly Reading[];
  readonly after: readonly Reading[];
  /** False if only its roles differ, and not its bytes or its mode. */
  readonly isEdited: boolean;
}

export interface FileOptions {
  readonly levels: Levels;
  readonly excerpt: boolean;
  /** Where each plugin that has moved now lies, by its old folder. */
  readonly movedFolders: ReadonlyMap<string, string>;
}

type Pair = readonly [before: Reading | undefined, after: Reading | undefined];

export function compareFile(change: FileChange, { levels, excerpt, movedFolders }: FileOptions): Item[] {
  const errors: Fault[][] = [];
  const judgements: Judgement[][] = [];
  for (const pair of pairsOf(change)) {
    const [before, after] = pair.map((reading) => reading && toVersion(reading, levels));
    const brought = newErrors(before, after, change.isEdited);
    errors.push(brought);
    if (hideCapabilities(brought, after)) continue;

    const found = judgeVersions(before, after)
      .filter((each) => !isOnlyGuessed(each, pair, change) && !followsMove(each, pair, movedFolders))
      .map((each) => reworded(each, change));
    const unparsed = found.length === 0 && change.isEdited ? pair.find(isUnparsed) : undefined;
    judgements.push(unparsed ? [unjudged(unparsed, 'This file changes, and we do not read it.')] : found);
  }
  const text = change.after[0]?.text ?? '';
  const items = [
    ...errorItems(change.source, text, errors.flat()),
    ...toItems(change, judgements.flat(), levels),
  ];
  // A file that we do not read may hold a secret on any line.
  return excerpt && change.after.every(({ role }) => role.kind !== 'unread')
    ? addExcerpts(items, text)
    : items;
}

/** Two readings are versions of one thing if the same host loads them in the same way. */
export function keyOfRole({ host, profile, kind, root, skipped }: Role): string {
  return [host?.name, profile.name, kind, root === undefined, skipped === undefined].join(' ');
}

function pairsOf({ before, after }: FileChange): Pair[] {
  const keyOf = ({ role, part }: Reading): string => `${keyOfRole(role)} ${part?.name}`;
  const [old, now] = [groupBy(before, keyOf), groupBy(after, keyOf)];
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((key) => {
    const [olds = [], nows = []] = [old.get(key), now.get(key)];
    // Symlinks give one file the same role many times, but a marketplace may really list one name twice.
    const length = (olds[0] ?? nows[0])?.part ? Math.max(olds.length, nows.length) : 1;
    return Array.from({ length }, (_, index): Pair => [olds[index], nows[index]]);
  });
}

/** A fallback only guesses that some host loads the file, so that guess is no news when a real role comes or goes. */
function isOnlyGuessed({ code, reading }: Judgement, [before, after]: Pair, change: FileChange): boolean {
  if ((before && after) || (code !== 'definition-added' && code !== 'definition-removed')) return false;
  if (reading.role.standing === 'doubtful') return true;
  const isFallback = reading.role.root === undefined && !reading.part;
  return isFallback && (after ? change.before.length > 0 && !change.isEdited : change.after.length > 0);
}

/** A marketplace's entry that goes on pointing at a plugin which has moved installs the same as before. */
function followsMove({ difference }: Judgement, pair: Pair, moved: FileOptions['movedFolders']): boolean {
  const [from, to] = pair.map((reading) => reading?.role.home?.folder);
  return difference.kind === 'plugin' && from !== undefined && to !== undefined && moved.get(from) === to;
}

/** A file that was there before is not new, though it is new to this host. */
function reworded(judgement: Judgement, { before }: FileChange): Judgement {
  if (
    judgement.code !== 'definition-added' ||
    !judgement.abilities ||
    judgement.reading.part ||
    before.length === 0
  )
    return judgement;
  return { ...judgement, difference: { ...judgement.difference, sentence: ['This file is now loaded.'] } };
}

/** Text that we do not parse can change in ways that no comparison sees: in its mode, or past a limit. */
function isUnparsed(reading: Reading | undefined): boolean {
  if (reading?.role.kind !== 'unread') return false;
  const { format, fault, text } = reading.source;
  return format === 'text' || (fault !== undefined && (format !== 'frontmatter' || text === ''));
}

/** The first line of a file says nothing about a change to all of it. */
function addExcerpts(items: readonly Item[], text: string): Item[] {
  const plain = items.flatMap(({ finding, sentence }) =>
    finding && !(sentence && finding.line === 1 && finding.column === 1) ? finding : [],
  );
  const excerpted = new Map<Finding | undefined, Finding>(
    withExcerpts(plain, text).map((finding, index) => [plain[index], finding]),
  );
  return items.map((item) => ({ ...item, finding: excerpted.get(item.finding) ?? item.finding }));
}
