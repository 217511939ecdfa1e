// Compares two versions of one file, once for each host that reads it.
import { canonical } from '../../authority/values.js';
import type { Fault, Severity } from '../../core/diagnostics/fault.js';
import { isError } from '../../core/diagnostics/finding.js';
import { groupBy } from '../../core/group-by.js';
import { uniqueBy } from '../../core/unique-by.js';
import type { Role } from '../../hosts/host.js';
import { type Reading, read } from '../../hosts/reader.js';
import { type Levels, RULES } from '../../rules/registry.js';
import { mergeFaults } from '../faults.js';
import type { Change, ChangedFile } from './change.js';
import { hideCapabilities, newErrors } from './errors.js';
import { changeToWhole, judge, judgeVersions, toVersion } from './versions.js';

export interface FileVersions {
  readonly path: string;
  readonly before: readonly Reading[];
  readonly after: readonly Reading[];
  /** False if only its roles differ, and not its bytes or its mode. */
  readonly isEdited: boolean;
}

/** Where each plugin that has moved now lies, by its old folder. */
type MovedFolders = ReadonlyMap<string, string>;

type Pair = readonly [before: Reading | undefined, after: Reading | undefined];

export function compareFile(written: FileVersions, levels: Levels, moved: MovedFolders): ChangedFile {
  const file = { ...written, before: asMeant(written.before), after: asMeant(written.after) };
  const severityOf = ({ rule }: Change): Severity | undefined => {
    const level = rule && (levels[rule] ?? RULES[rule].level);
    return level === 'off' ? undefined : level;
  };
  const errors: Fault[][] = [];
  const [certain, doubtful]: [Change[][], Change[][]] = [[], []];

  for (const pair of pairsOf(file)) {
    const [old, now] = pair;
    const [before, after] = [
      old && toVersion(old, file.before, levels),
      now && toVersion(now, file.after, levels),
    ];
    const brought = newErrors(before, after, file.isEdited);
    errors.push(brought);
    const reading = now ?? old;
    if (!reading || hideCapabilities(brought, after)) continue;

    const changes = judgeVersions(before, after)
      .filter((change) => !isOnlyGuessed(change, reading, file) && !followsMove(change, pair, moved))
      .flatMap((change) =>
        change.code === 'added' ? arrivalOf(change, reading, file, !severityOf(change)) : change,
      );
    if (changes.length === 0 && file.isEdited && pair.some(isUnparsed))
      changes.push(changeToWhole(reading, { code: 'unparsed' }, 'not-judged'));
    (reading.role.standing === 'doubtful' ? doubtful : certain).push(changes);
  }

  // A host that may not be in use adds to the report only where the others have nothing to say.
  const said = new Set(
    certain.flat().flatMap((change) => (severityOf(change) ? [change.field, kindOf(change)] : [])),
  );
  const isBlocked = errors.flat().some(isError);
  const isNews = (change: Change): boolean =>
    severityOf(change) ? !isBlocked && !said.has(change.field ?? kindOf(change)) : certain.length === 0;
  const changes = sharedByHosts([...certain.flat(), ...doubtful.flat().filter(isNews)]);
  return {
    path: file.path,
    readings: file.after,
    errors: mergeFaults(errors.flat()),
    changes: changes.map((change) => ({ ...change, severity: severityOf(change) })),
  };
}

/**
 * Where a file's own host repairs its header, the hosts that are probably not in use get that reading too. They still
 * see every change to a key, and fixing the mistake is no change.
 */
function asMeant(readings: readonly Reading[]): readonly Reading[] {
  const owners = readings.filter(({ role }) => role.standing === 'owner');
  const meant = owners.every(({ repaired }) => repaired) ? owners[0]?.source : undefined;
  return readings.map((reading) =>
    meant && reading.role.standing === 'doubtful' ? read(meant, reading.role, reading.tree) : reading,
  );
}

/** Two readings are versions of one thing if the same host loads them in the same way. */
export function keyOfRole({ host, profile, kind, root, skipped }: Role): string {
  return [host?.name, profile.name, kind, root === undefined, skipped === undefined].join(' ');
}

function pairsOf({ before, after }: FileVersions): Pair[] {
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
function isOnlyGuessed({ code }: Change, { role, part }: Reading, file: FileVersions): boolean {
  if (role.root !== undefined || part) return false;
  return code === 'added'
    ? file.before.length > 0 && !file.isEdited
    : code === 'removed' && file.after.length > 0;
}

/** A marketplace's entry that goes on pointing at a plugin which has moved installs the same as before. */
function followsMove({ code }: Change, pair: Pair, moved: MovedFolders): boolean {
  const [from, to] = pair.map((reading) => reading?.role.home?.folder);
  return code === 'plugin' && from !== undefined && to !== undefined && moved.get(from) === to;
}

/** Where a new definition needs no review by itself, each thing that it may do still does. */
function arrivalOf(
  added: Extract<Change, { abilities: unknown }>,
  reading: Reading,
  { before }: FileVersions,
  passes: boolean,
): Change[] {
  const code = before.length > 0 && !reading.part ? 'loaded' : 'added';
  if (!passes) return [{ ...added, code }];
  const abilities = added.abilities
    // A plugin that lies in this repository is judged by its own files.
    .filter(({ kind }) => kind !== 'plugin' || reading.role.home === undefined)
    .map((ability) => judge(reading, ability))
    .map(({ subject, ...ability }) => ({
      ...ability,
      ...(subject && { subject: { ...subject, isNew: true } }),
    }));
  return [{ ...added, code, abilities: [] }, ...abilities];
}

/** Text that we do not parse can change in ways that no comparison sees: in its mode, or past a limit. */
function isUnparsed(reading: Reading | undefined): boolean {
  if (reading?.role.kind !== 'unread') return false;
  const { format, fault, text } = reading.source;
  return format === 'text' || (fault !== undefined && (format !== 'frontmatter' || text === ''));
}

function kindOf(change: Change): string {
  return 'kind' in change ? change.kind : change.code;
}

/** Hosts of which the same is true share one change. A definition's arrival is one change with what all of them allow it. */
function sharedByHosts(changes: readonly Change[]): Change[] {
  const identityOf = (change: object): string | undefined =>
    canonical({ ...change, at: undefined, vocabulary: undefined, hosts: undefined, abilities: undefined });
  return [...groupBy(changes, identityOf).values()].flatMap((alike) => {
    const hosts = [...new Set(alike.flatMap((each) => each.hosts))];
    const abilities = uniqueBy(
      alike.flatMap((each) => ('abilities' in each ? each.abilities : [])),
      identityOf,
    );
    return alike
      .slice(0, 1)
      .map((first) => ({ ...first, hosts, ...('abilities' in first && { abilities }) }));
  });
}
