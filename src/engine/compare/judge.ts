// Judges one file that hosts read, in all of its roles.
import type { Difference } from '../../authority/change.js';
import { inOwnWords, type Sentence, say, withValues } from '../../authority/sentence.js';
import { toolOf } from '../../authority/tool-lists.js';
import type { DiagnosticCode } from '../../core/diagnostics/diagnostic.js';
import { withExcerpts } from '../../core/diagnostics/excerpt.js';
import { type Fault, FILE_START } from '../../core/diagnostics/fault.js';
import { inWords } from '../../core/diagnostics/wording.js';
import { groupBy } from '../../core/group-by.js';
import type { Role } from '../../hosts/host.js';
import type { Reading } from '../../hosts/reader.js';
import { type Levels, RULES } from '../../rules/registry.js';
import { mergeFaults } from '../faults.js';
import { toFindings } from '../findings.js';
import { APPROVAL, type Item, RISK, toShortChange } from './review.js';
import { abilitiesOf, differencesOf, hasName, nounOf, toVersion, type Version } from './versions.js';

export interface Revision {
  readonly source: string;
  readonly before: readonly Reading[];
  readonly after: readonly Reading[];
  /** Its bytes or its mode differ, and not only its roles. */
  readonly isEdited: boolean;
}

export interface JudgeOptions {
  readonly levels: Levels;
  readonly excerpt: boolean;
  /** Where each plugin that has moved now lies, by its old folder. */
  readonly movedFolders: ReadonlyMap<string, string>;
}

/** What one host makes of the change. Without a code it only narrows. */
interface Verdict {
  readonly code: DiagnosticCode | undefined;
  readonly reading: Reading;
  /** The first says what happened, and any others what comes with it. */
  readonly differences: readonly Difference[];
}

/** Two readings are versions of one thing if the same host loads them in the same way. */
export function keyOfRole({ host, profile, kind, root, skipped }: Role): string {
  return [host?.name, profile.name, kind, root === undefined, skipped === undefined].join(' ');
}

export function judgeFile(revision: Revision, options: JudgeOptions): Item[] {
  const [before, after] = [revision.before, revision.after].map((readings) =>
    groupBy(readings, ({ role, part }) => `${keyOfRole(role)} ${part?.name}`),
  );
  const [errors, verdicts]: [Fault[][], Verdict[][]] = [[], []];
  for (const key of new Set([...(after?.keys() ?? []), ...(before?.keys() ?? [])])) {
    const [olds = [], nows = []] = [before?.get(key), after?.get(key)];
    // Symlinks give one file the same role many times, but a marketplace may really list one name twice.
    const count = (olds[0] ?? nows[0])?.part ? Math.max(olds.length, nows.length) : 1;
    for (let index = 0; index < count; index++) {
      const [old, now] = [olds[index], nows[index]].map(
        (reading) => reading && toVersion(reading, options.levels),
      );
      const brought = errorsBrought(old, now, revision.isEdited);
      errors.push(brought);
      const isUnknown =
        brought.length > 0 && (now?.isRefused || now?.unclearText !== undefined || brought.some(isPastLimit));
      if (!isUnknown) verdicts.push(verdictsOf(old, now, revision, options));
    }
  }
  const text = revision.after[0]?.text ?? '';
  const items = [
    ...toErrorItems(revision.source, text, errors.flat()),
    ...toItems(revision, text, verdicts.flat(), options.levels),
  ];
  const findings = options.excerpt
    ? withExcerpts(
        items.flatMap(({ finding }) => finding ?? []),
        text,
      )
    : [];
  let next = 0;
  return findings.length === 0
    ? items
    : items.map((item) => (item.finding ? { ...item, finding: findings[next++] } : item));
}

function isPastLimit({ code }: Fault): boolean {
  return code === 'limit-exceeded';
}

/** An old error blocks nothing, unless it hides what the host reads and that text has changed. */
function errorsBrought(old: Version | undefined, now: Version | undefined, isEdited: boolean): Fault[] {
  // What is past a limit may well be valid, and nothing is known of what changed in it.
  const unread = [now, old].flatMap((version) => version?.errors.filter(isPastLimit) ?? []);
  if (isEdited && unread[0]) return [{ ...unread[0], at: undefined }];
  if (!now) return [];
  if (now.unclearText !== undefined && now.unclearText !== old?.unclearText) return [...now.errors];

  const identityIn = ({ reading }: Version, { code, field, at, message }: Fault): string =>
    [
      code,
      field,
      message,
      reading.part?.at ? '' : reading.text.slice(at?.start, at?.end ?? 0).replace(/\s+/g, ' '),
    ].join('\0');
  const known = new Set(old?.errors.map((error) => identityIn(old, error)));
  return now.errors.filter((error) => !known.has(identityIn(now, error)));
}

function verdictsOf(
  old: Version | undefined,
  now: Version | undefined,
  revision: Revision,
  options: JudgeOptions,
): Verdict[] {
  const reading = (now ?? old)?.reading;
  if (!reading) return [];
  const { role, source, part } = reading;
  const noun = nounOf(reading);
  const whole = (
    code: DiagnosticCode,
    words: string,
    effect: Difference['effect'],
    more: readonly Difference[] = [],
  ): Verdict[] => {
    const name = part
      ? { values: [part.name.slice(0, 200)], before: `The ${noun} `, instead: `A ${noun} in this file` }
      : `The ${noun}`;
    return [
      {
        code,
        reading,
        differences: [
          {
            kind: 'setting',
            effect,
            sentence: say`${name} ${words}.`,
            at: now && (part?.at ?? (part ? source.root : FILE_START)),
          },
          ...more,
        ],
      },
    ];
  };

  if (hasName(reading) && !(old && now)) {
    const isOnOtherSide = !part && (now ? revision.before : revision.after).length > 0;
    // A fallback only guesses that some host loads the file, so it is no news beside a role that comes or goes.
    if (
      role.standing === 'doubtful' ||
      (role.root === undefined && isOnOtherSide && !(now && revision.isEdited))
    )
      return [];
    if (now)
      return whole(
        'definition-added',
        isOnOtherSide ? 'is now loaded' : 'is new',
        'widens',
        abilitiesOf(now),
      );
    return whole(
      'definition-removed',
      part ? 'is no longer listed' : 'is no longer loaded, so another may take its name',
      'changes',
    );
  }
  const isBroken = (version: Version): boolean => version.isRefused || version.unclearText !== undefined;
  if (old && now && role.standing !== 'doubtful' && isBroken(old) && !isBroken(now)) {
    return whole(
      'definition-repaired',
      'was refused or misread, and now loads in full',
      'widens',
      abilitiesOf(now),
    );
  }
  const dropped =
    old && now?.isRefused && !old.isRefused ? whole('definition-removed', 'is now dropped', 'changes') : [];

  const hasMoved =
    options.movedFolders.get(old?.reading.role.home?.folder ?? '') === (role.home?.folder ?? '');
  const differences = differencesOf(old, now).filter(({ kind }) => !(kind === 'plugin' && hasMoved));
  // Text that we do not parse can change in ways that no comparison sees, as in its mode.
  if (
    differences.length === 0 &&
    revision.isEdited &&
    role.kind === 'unread' &&
    (source.format === 'text' || (source.fault && source.format !== 'frontmatter'))
  ) {
    differences.push({
      kind: 'unread',
      effect: 'changes',
      sentence: ['This file changes, and we do not read it.'],
    });
  }
  const inPart = (sentence: Sentence, kind: string): Sentence =>
    part && kind !== 'plugin'
      ? [
          { values: [part.name.slice(0, 200)], before: `In the ${noun} `, after: ': ', instead: '' },
          ...sentence,
        ]
      : sentence;
  return dropped.concat(
    differences.map((each) => ({
      code: codeOf(each),
      reading,
      differences: [{ ...each, sentence: inPart(each.sentence, each.kind) }],
    })),
  );
}

function codeOf({ kind, effect }: Difference): DiagnosticCode | undefined {
  if (effect === 'narrows') return undefined;
  return kind === 'model'
    ? 'model-changed'
    : kind === 'unread' || kind === 'unknown'
      ? 'not-judged'
      : 'authority-widened';
}

function toErrorItems(source: string, text: string, errors: readonly Fault[]): Item[] {
  const weighed = mergeFaults(errors).map(
    (error): Fault => (isPastLimit(error) ? { ...error, severity: 'warning' } : error),
  );
  return toFindings(source, text, weighed).map((finding) => ({
    source,
    finding,
    changes: [],
    risk: finding.severity === 'error' ? RISK.error : RISK.unjudged,
  }));
}

/** Hosts of which the same is to be said share an item. */
function toItems(
  { source, before, after }: Revision,
  text: string,
  verdicts: readonly Verdict[],
  levels: Levels,
): Item[] {
  const wording = ({ sentence }: Difference): string => withValues(sentence, String);
  const owner = [...after, ...before].find(({ role }) => role.standing === 'owner')?.role.host;
  const kept = verdicts.flatMap((verdict) =>
    verdict.code === 'definition-added' && levels[verdict.code] === 'off' ? apart(verdict) : [verdict],
  );

  return [
    ...groupBy(kept, ({ code, differences }) => `${code} ${differences.slice(0, 1).map(wording)}`).values(),
  ].flatMap((alike) => {
    const [first] = alike;
    const lead = first?.differences[0];
    if (!first || !lead) return [];
    const differences = [
      ...groupBy(
        alike.flatMap((each) => each.differences),
        wording,
      ).values(),
    ].flatMap((same) => same.slice(0, 1));
    const hosts = [...new Set(alike.flatMap(({ reading }) => reading.role.host ?? []))];
    const where =
      owner && hosts.length > 0 && !hosts.includes(owner)
        ? ` This holds in ${inWords(hosts.map(({ title }) => title))}.`
        : '';
    const sentence = [
      ...differences.flatMap((each, index) => (index > 0 ? [' ', ...each.sentence] : each.sentence)),
      where,
    ];

    const { code, reading } = first;
    const severity = code && (levels[code] ?? RULES[code].level);
    const at = after.length === 0 ? undefined : (reading.part?.at ?? lead.at ?? FILE_START);
    const fault = code &&
      severity !== 'off' && {
        code,
        severity,
        at,
        field: lead.field,
        ...APPROVAL,
        message: inOwnWords(sentence),
        hosts: hosts.map(({ name }) => name),
      };
    const [finding] = toFindings(source, text, fault ? [fault] : []);
    return {
      source,
      finding,
      sentence,
      changes: differences.map(toShortChange),
      risk: riskOf(code, differences, reading.role),
    };
  });
}

/** With `definition-added` off, what a new definition may do is still for review. A plugin in this repository is judged by its own files. */
function apart({ code, reading, differences: [lead, ...abilities] }: Verdict): Verdict[] {
  const isOwn = ({ kind }: Difference): boolean => kind === 'plugin' && reading.role.home !== undefined;
  return [
    { code, reading, differences: lead ? [lead] : [] },
    ...abilities
      .filter((each) => !isOwn(each))
      .map((each) => ({
        code: codeOf(each),
        reading,
        differences: [{ ...each, sentence: [`The ${nounOf(reading)} is new. `, ...each.sentence] }],
      })),
  ];
}

function riskOf(
  code: DiagnosticCode | undefined,
  differences: readonly Difference[],
  { host }: Role,
): number {
  const runsCode = differences.some(({ kind, added = [], removed = [], after }) => {
    if (
      ['hook', 'server', 'command', 'program', 'plugin', 'unread'].includes(kind) ||
      after === 'bypassPermissions'
    )
      return true;
    const isEveryTool = kind === 'tool' && added.length + removed.length === 0;
    const gained = kind === 'denial' || (kind === 'tool' && added.length === 0) ? removed : added;
    return (
      isEveryTool || gained.some((item) => host?.tools?.shell.includes(toolOf(item).replace(/:.*/s, '')))
    );
  });
  if (code === undefined || code === 'definition-removed') return code ? RISK.removal : RISK.none;
  // A new file is plain to see in any diff, so it ranks below a quiet edit that gives as much.
  if (code === 'definition-added' || code === 'definition-repaired')
    return runsCode ? RISK.wider : RISK.addition;
  if (runsCode) return RISK.runsCode;
  return differences[0]?.effect === 'widens'
    ? RISK.wider
    : code === 'model-changed'
      ? RISK.addition
      : RISK.unproved;
}
