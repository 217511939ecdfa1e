// Two versions of one host's reading, and what a reviewer is told of the difference.
import type { Difference } from '../../authority/change.js';
import { compareCapabilities } from '../../authority/compare.js';
import { say } from '../../authority/sentence.js';
import type { DiagnosticCode } from '../../core/diagnostics/diagnostic.js';
import { type Fault, FILE_START } from '../../core/diagnostics/fault.js';
import { isError } from '../../core/diagnostics/finding.js';
import { isDefinition } from '../../hosts/host.js';
import { nameIn } from '../../hosts/naming.js';
import type { Reading } from '../../hosts/reader.js';
import type { Levels } from '../../rules/registry.js';
import { faultsOfReading, weighReading } from '../faults.js';
import { headerAsMeant } from '../header-as-meant.js';
import { abilitiesOf, comparedCapabilities } from './abilities.js';
import { type Judgement, judge, unjudged } from './judgement.js';
import { nounOf, partOf, subjectOf } from './subjects.js';

export interface Version {
  readonly reading: Reading;
  readonly errors: readonly Fault[];
  /** The number of faults for which the host refuses the file, or a part of it. */
  readonly refusals: number;
  /** Present if we cannot tell what the host reads. It is the text that must then stay as it is. */
  readonly unclearText: string | undefined;
}

export function toVersion(reading: Reading, levels: Levels): Version {
  const { source, role, text, fields, part } = reading;
  const faults = faultsOfReading(reading, levels);
  const isMisread = faults.some(({ code }) => code === 'malformed-delimiter' || code === 'host-misreads');
  // The entries of a marketplace share its text, so only the marketplace itself answers for that.
  const hasOwnText = !part || part.at !== undefined;
  const isUnclear = role.kind !== 'unread' && hasOwnText && (isMisread || source.fault !== undefined);
  const header = (): string => (source.format === 'frontmatter' ? headerAsMeant(text, fields) : text);
  return {
    reading,
    errors: weighReading(reading, faults, levels).filter(isError),
    refusals: role.standing === 'doubtful' ? 0 : faults.filter(({ loses }) => loses === 'file').length,
    unclearText: isUnclear ? header() : undefined,
  };
}

/** A side is absent if the file is not there, or if the host does not load it. */
export function judgeVersions(before: Version | undefined, after: Version | undefined): Judgement[] {
  if (after && !before && hasName(after.reading))
    return [arrival(after.reading, 'definition-added', 'is new')];
  if (before && !after && hasName(before.reading)) return removal(before.reading);
  if (before && after && isRepaired(before, after))
    return [
      arrival(after.reading, 'definition-repaired', 'had an error that is now fixed, so more of it may load'),
    ];
  if (before?.reading.role.kind === 'hooks' && before.refusals > 0 && !after)
    return [
      departure(
        before.reading,
        'definition-repaired',
        'had an error and is now gone, so its plugin may start to load',
      ),
    ];
  return judgeEdit(before, after);
}

/** Compares the capabilities, and adds what those do not show: that the host drops the file, or may misread it. */
export function judgeEdit(before: Version | undefined, after: Version | undefined): Judgement[] {
  const reading = (after ?? before)?.reading;
  if (!reading) return [];
  const judgements = compareReadings(before?.reading, after?.reading);
  if (before && after && after.refusals > before.refusals) {
    // A file of settings or hooks takes its restrictions with it.
    const code = isDefinition(reading.role) ? 'definition-removed' : 'authority-widened';
    judgements.unshift({
      code,
      reading,
      difference: headline(reading, 'is now dropped, in whole or in part'),
    });
  }
  const isUncertain =
    before?.unclearText !== after?.unclearText || (before && after && isRepaired(before, after));
  if (isUncertain && judgements.every(({ code }) => code === undefined))
    judgements.push(unjudged(reading, 'It is not certain what the host reads of this file, and it changes.'));
  return judgements;
}

function arrival(reading: Reading, code: DiagnosticCode, words: string): Judgement {
  const difference = { ...headline(reading, words), effect: 'widens' } as const;
  return { code, reading, difference, abilities: abilitiesOf(reading) };
}

/** What is gone has no line to point at. */
function departure(reading: Reading, code: DiagnosticCode, words: string): Judgement {
  return { code, reading, difference: { ...headline(reading, words), at: undefined } };
}

function removal(reading: Reading): Judgement[] {
  const words = reading.part ? 'is no longer listed' : 'is no longer loaded, so another may take its name';
  // A plugin goes on loading without its manifest, but then lacks the guards that stood there.
  const lostGuards = (isDefinition(reading.role) ? [] : compareReadings(reading, undefined)).filter(
    ({ code, difference }) => code && difference.kind === 'hook',
  );
  return [
    departure(reading, 'definition-removed', words),
    ...lostGuards,
    ...(replacesBuiltIn(reading) ? [departure(reading, 'authority-widened', BUILT_IN_RETURNS)] : []),
  ];
}

const BUILT_IN_RETURNS =
  "no longer replaces the host's own agent of that name, which has none of its restrictions";

function replacesBuiltIn({ role, values }: Reading): boolean {
  return (
    role.kind === 'agent' && role.host?.builtInAgents?.includes(nameIn(role, values.name) ?? '') === true
  );
}

/** A change to a file, or to one of its entries, as a whole. */
function headline(reading: Reading, words: string): Difference {
  const at = reading.part ? reading.source.root : FILE_START;
  return { kind: 'setting', effect: 'changes', at, sentence: say`${subjectOf(reading)} ${words}.` };
}

function isRepaired(before: Version, after: Version): boolean {
  if (after.reading.role.standing === 'doubtful' || after.unclearText !== undefined) return false;
  return before.unclearText !== undefined || after.refusals < before.refusals;
}

function compareReadings(before: Reading | undefined, after: Reading | undefined): Judgement[] {
  const reading = after ?? before;
  if (!reading) return [];
  const [old = [], now = []] = [before, after].map((side) => side && comparedCapabilities(side));
  return compareCapabilities(old, now, `The ${nounOf(reading)}`).map((difference) =>
    judge(reading, { ...difference, sentence: [...partOf(reading, difference), ...difference.sentence] }),
  );
}

/** Its arrival or removal matters by itself, since it takes a name. */
function hasName({ role }: Reading): boolean {
  return isDefinition(role) || role.kind === 'plugin' || role.kind === 'entry' || role.kind === 'marketplace';
}
