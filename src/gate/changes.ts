// Reads each changed file on which something hangs, and has it judged.
import { readVersion, type Version } from '../check/version.js';
import { forReport } from '../core/diagnostics/excerpt.js';
import { faultsOf, type Result } from '../core/diagnostics/fault.js';
import { toFindings } from '../core/diagnostics/finding.js';
import { toText } from '../core/diagnostics/text.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { MAX_FILE_BYTES, MAX_JSON_BYTES, sizeInWords } from '../engine/limits.js';
import type { Role } from '../hosts/host.js';
import { folderThatMatters } from '../workspace/discover.js';
import { CONFIG_FILE, type Policy } from '../workspace/policy.js';
import { type Concern, notJudged, pastLimit, RISK, toDetail } from './concerns.js';
import type { ChangedPath, Leaf } from './folders.js';
import { judgeDefinition, judgeDoubtful, judgeShift, refused } from './judge.js';
import type { Objects } from './objects.js';
import { MAX_CHANGED_DEFINITIONS, type Stakes } from './stakes.js';
import { judgeWatched } from './watched.js';

const MAX_JUDGED_BYTES = 512 * 1024 * 1024;

export interface Context {
  readonly policy: Policy;
  readonly stakes: Stakes;
  readonly objects: Objects;
  readonly excerpt: boolean;
}

export function judgeChanges(changes: readonly ChangedPath[], context: Context): Concern[] {
  const { policy, stakes } = context;
  const isAtStake = ({ path }: ChangedPath): boolean => stakes.roles.has(path) || stakes.watches.has(path);
  const inConfig = judgeConfig(changes, policy);
  const tooMany = `at most ${withCommas(MAX_CHANGED_DEFINITIONS)} changed definitions and other files that carry authority`;
  if (stakes.isOverLimit) return [...inConfig, ...pastLimit(tooMany, 'None was judged. Split the change.')];

  const incomplete = 'Symlinks, hooks or servers lead to too many paths to follow.';
  return [
    ...inConfig,
    ...(stakes.isComplete ? [] : notJudged('.', incomplete, RISK.unjudged, toDetail({ effect: 'changes' }))),
    ...judgeFiles(
      changes.filter((change) => isAtStake(change) && !isConfig(change)),
      context,
    ),
  ];
}

export function judgeConfig(changes: readonly ChangedPath[], policy: Policy): Concern[] {
  return changes.filter(isConfig).flatMap(({ path }) => policyChanged(policy.sourceOf(path), policy));
}

function isConfig({ path }: ChangedPath): boolean {
  return path.length === CONFIG_FILE.length + 1 && path.toLowerCase() === `/${CONFIG_FILE}`;
}

function judgeFiles(changes: readonly ChangedPath[], context: Context): Concern[] {
  const { policy, stakes, objects } = context;
  const isRead = ({ path }: ChangedPath): boolean =>
    stakes.roles.has(path) || (stakes.watches.get(path) ?? []).some(({ reading }) => reading);
  const blobs = changes
    .filter(isRead)
    .flatMap(({ before, after }) => [before, after].flatMap((leaf) => blobOf(leaf) ?? []));
  objects.announce([...blobs, ...[...stakes.shifts.values()].map(({ id }) => id)]);

  let bytesLeft = MAX_JUDGED_BYTES;
  const read = (id: string | undefined, maxBytes: number): Result<Buffer> | undefined => {
    const content = id === undefined ? undefined : objects.read(id, maxBytes);
    bytesLeft -= content?.ok ? content.value.length : 0;
    return content;
  };
  const vocabulary = policy.allHosts.flatMap(({ runKeys = [] }) => runKeys);
  // Copies of one file are read and judged once.
  const known = new Map<string, Concern[]>();
  const concerns = new Map<string, Concern[]>();

  for (const { path, before, after } of changes) {
    if (bytesLeft < 0) break;
    const source = policy.sourceOf(path);
    const [old, now] = [blobOf(before), blobOf(after)];
    const [roles = [], watches = []] = [stakes.roles.get(path), stakes.watches.get(path)];
    const identity = JSON.stringify([old, now, roles.map(identityOf), watches]);
    const judged = known.get(identity)?.map((concern) => at(source, concern)) ?? [
      ...(roles.length === 0
        ? []
        : judgeFile(source, read(old, MAX_FILE_BYTES), read(now, MAX_FILE_BYTES), roles, context)),
      ...judgeWatched(
        source,
        watches,
        () => [read(old, MAX_JSON_BYTES), read(now, MAX_JSON_BYTES)],
        vocabulary,
      ),
    ];
    known.set(identity, judged);
    concerns.set(path, judged);
  }
  for (const [path, { id, role, isGained }] of stakes.shifts) {
    const judged = concerns.get(path) ?? [];
    if (bytesLeft < 0 || judged.some(({ finding }) => finding)) continue;
    const content = read(id, MAX_FILE_BYTES);
    const version = content && toVersion(content, role, policy);
    if (version)
      concerns.set(path, [...judged, ...judgeShift(policy.sourceOf(path), role, version, isGained)]);
  }
  const tooLarge = `at most ${sizeInWords(MAX_JUDGED_BYTES)} of changed files that carry authority`;
  return [
    ...[...concerns.values()].flat(),
    ...(bytesLeft < 0 ? pastLimit(tooLarge, 'Not all were judged. Split the change.') : []),
  ];
}

function judgeFile(
  source: string,
  old: Result<Buffer> | undefined,
  now: Result<Buffer> | undefined,
  roles: readonly Role[],
  { policy, excerpt }: Context,
): Concern[] {
  const tooLarge = [old, now].flatMap((side) => (side ? faultsOf(side) : []));
  let text: string | undefined;
  const concerns = roles.flatMap((role) => {
    // Whether a file is there at all is for its other roles to report.
    if (role.doubtful && !(old && now)) return [];
    const [before, after] = [old, now].map((side) => side && toVersion(side, role, policy));
    text ??= after?.text;
    return (role.doubtful ? judgeDoubtful : judgeDefinition)({ source, role, before, after });
  });
  // Beside an unread side, only an error in the other is worth saying.
  const said =
    tooLarge.length === 0
      ? concerns
      : [...concerns.filter(({ risk }) => risk === RISK.error), ...refused(source, '', tooLarge)];
  const reported = forReport(
    said.flatMap(({ finding }) => finding ?? []),
    excerpt ? text : undefined,
  );
  return said.map((concern) => {
    const finding = concern.finding && reported.shift();
    return finding ? { ...concern, finding } : concern;
  });
}

/** A host reads past bytes that are not UTF-8, so what it would find among them is compared too. */
function toVersion(content: Result<Buffer>, role: Role, { levels }: Policy): Version | undefined {
  if (!content.ok) return { text: '', errors: content.faults };
  const text = toText(content.value);
  if (text.ok) return readVersion(text.value, role, levels);
  const lossy = content.value.toString();
  return { text: lossy, errors: [...text.faults, ...(readVersion(lossy, role, levels)?.errors ?? [])] };
}

/** All of a role that can alter a finding. Some rules spare a README. */
function identityOf(role: Role): unknown[] {
  const { profile, kind, optional, doubtful, skipped, plugin, path = '' } = role;
  return [
    profile.name,
    kind,
    optional,
    doubtful,
    skipped,
    !plugin,
    folderThatMatters(role),
    /readme\.md$/i.test(path),
  ];
}

function at(source: string, concern: Concern): Concern {
  return { ...concern, source, ...(concern.finding && { finding: { ...concern.finding, source } }) };
}

function blobOf(leaf: Leaf | undefined): string | undefined {
  return leaf?.kind === 'file' ? leaf.id : undefined;
}

function policyChanged(source: string, { config }: Policy): Concern[] {
  const severity = config.policyChange === 'review' ? 'warning' : 'error';
  const fault = {
    code: 'policy-changed',
    severity,
    expected: 'the config as it is at base',
    hint: 'A change cannot set the rules by which it is judged. A maintainer must merge this one.',
  } as const;
  const risk = severity === 'error' ? RISK.error : RISK.unjudged;
  return toFindings(source, '', [fault]).map((finding) => ({ source, finding, details: [], risk }));
}
