// Judges one definition, in one of its roles.
import { abilitiesOf } from '../authority/abilities.js';
import type { Difference } from '../authority/change.js';
import { bodyOf, compareBodies, compareHeaders, compareTyped } from '../authority/compare.js';
import { toolOf } from '../authority/lists.js';
import { vocabularyOf } from '../authority/words.js';
import { bodyOfVersion, isBrokenAlike, type Version } from '../check/version.js';
import { fieldsOf } from '../core/decoders/profile.js';
import { type Fault, FILE_START } from '../core/diagnostics/fault.js';
import { toFindings } from '../core/diagnostics/finding.js';
import { findPair } from '../core/header/tree.js';
import type { Role } from '../hosts/host.js';
import { APPROVAL, type Concern, forReview, labelOf, RISK, toDetail } from './concerns.js';

/** A side is absent if there is no file, or if the file is no definition. */
export interface Revision {
  readonly source: string;
  readonly role: Role;
  readonly before: Version | undefined;
  readonly after: Version | undefined;
}

const ADDED: Fault = {
  code: 'definition-added',
  at: FILE_START,
  expected: `${APPROVAL} of the new definition`,
  hint: 'It is new.',
};

const NOW_LOADED: Fault = { ...ADDED, hint: 'The host now loads this file.' };

const REPAIRED: Fault = {
  code: 'definition-repaired',
  at: FILE_START,
  expected: `${APPROVAL} of the whole header`,
  hint: 'It had an error at base, so all of its authority is new.',
};

const REMOVED: Fault = {
  code: 'definition-removed',
  expected: `${APPROVAL} of the removal`,
  hint: 'It is no longer loaded, so one of lower priority may take its name.',
};

export function judgeDefinition(revision: Revision): Concern[] {
  const { source, role, before, after } = revision;
  if (!after) return before ? removed(source) : [];
  if (after.errors.length === 0) {
    if (!before) return whole(source, role, after, ADDED);
    return before.errors.length > 0
      ? whole(source, role, after, REPAIRED)
      : compared(revision, headers(revision));
  }
  const isJudged = !after.errors.some(({ code }) => code === 'limit-exceeded');
  return before && isJudged && isBrokenAlike(before, after)
    ? compared(revision, [])
    : refused(source, after.text, after.errors);
}

/** A role that the file may not have at all. Its errors block nothing, but a key at fault proves nothing either. */
export function judgeDoubtful(revision: Revision): Concern[] {
  const { source, role, before, after } = revision;
  if (!before) return after?.errors.length === 0 ? whole(source, role, after, NOW_LOADED) : [];
  if (!after) return before.errors.length === 0 ? removed(source) : [];
  if (!before.analysis || !after.analysis) return [];
  const atFault = new Set([...before.errors, ...after.errors].flatMap(({ field }) => field ?? []));
  return compared(revision, [
    ...headers(revision),
    ...compareTyped([...atFault], before.analysis, after.analysis),
  ]);
}

/** The change gave the file this role, or took it away, from outside the file. */
export function judgeShift(source: string, role: Role, version: Version, isGained: boolean): Concern[] {
  return isGained ? whole(source, role, version, NOW_LOADED) : removed(source);
}

/** What is past a limit may well be sound, so that is for review. */
export function refused(source: string, text: string, errors: readonly Fault[]): Concern[] {
  const weighed = errors.map(
    (error): Fault => ({
      ...error,
      severity: error.code === 'limit-exceeded' ? 'warning' : 'error',
    }),
  );
  return toFindings(source, text, weighed).map((finding) => ({
    source,
    finding,
    details: [],
    risk: finding.severity === 'error' ? RISK.error : RISK.unjudged,
  }));
}

function removed(source: string): Concern[] {
  return forReview(source, REMOVED, RISK.removal, [toDetail({ effect: 'changes' })]);
}

function whole(source: string, role: Role, { analysis }: Version, fault: Fault): Concern[] {
  const abilities = analysis ? abilitiesOf(role.profile, analysis.values, bodyOf(analysis)) : [];
  const details = abilities.map((each) =>
    toDetail(each, vocabularyOf(role.profile, each.field), labelOf(each)),
  );
  // A new file is plain to see in any diff, so it ranks below a quiet edit that gives as much.
  const risk = abilities.some((each) => riskOf(each, role) === RISK.runsCode) ? RISK.wider : RISK.unproved;
  return forReview(source, fault, risk, [toDetail({ effect: 'widens' }), ...details]);
}

function headers({ before, after }: Revision): Difference[] {
  return before?.analysis && after?.analysis ? compareHeaders(before.analysis, after.analysis) : [];
}

function compared({ source, role, before, after }: Revision, inHeader: readonly Difference[]): Concern[] {
  if (!before || !after) return [];
  const inBody = compareBodies(role.profile, bodyOfVersion(before), bodyOfVersion(after));
  const root = after.analysis?.document.root;

  return [...inHeader, ...inBody].flatMap((difference): Concern[] => {
    const { field, effect, how, added: [command] = [] } = difference;
    const details = [toDetail(difference, vocabularyOf(role.profile, field))];
    if (effect === 'narrows') return [{ source, details, risk: RISK.removal }];

    const start = field === undefined ? after.text.lastIndexOf(command?.split('\n', 1)[0] ?? '') : -1;
    const inText = start === -1 ? FILE_START : { start, end: start };
    const fault: Fault = {
      code: 'authority-widened',
      severity: 'warning',
      at: (field !== undefined && root && findPair(root, field)?.value) || inText,
      field,
      expected: `${APPROVAL} of ${effect === 'widens' ? 'more authority' : 'the change'}`,
      hint: how,
    };
    const risk = riskOf(difference, role);
    return toFindings(source, after.text, [fault]).map((finding) => ({ source, finding, details, risk }));
  });
}

function riskOf({ field, effect, added, removed: lost, after }: Difference, { host, profile }: Role): number {
  const meaning = field === undefined ? undefined : fieldsOf(profile).get(field)?.meaning;
  const kind = meaning?.authority?.kind;
  const gained = (kind === 'deny-list' ? lost : added) ?? [];
  const words = [
    field,
    kind === undefined && after,
    ...gained.map((item) => toolOf(item).replace(/:.*/s, '')),
  ];
  const getsAll = kind === 'allow-list' && effect === 'widens' && !added;
  const runsCode = [...(host?.runKeys ?? []), ...(host?.riskiest ?? [])].some((word) => words.includes(word));
  if (field === undefined || getsAll || runsCode) return RISK.runsCode;
  return effect === 'widens' ? RISK.wider : RISK.unproved;
}
