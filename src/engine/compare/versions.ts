// Two versions of one host's reading, and what a reviewer is told of the difference.
import type { Capability } from '../../authority/capability.js';
import type { Difference } from '../../authority/change.js';
import { compareCapabilities } from '../../authority/compare.js';
import { asText, type Sentence, say } from '../../authority/sentence.js';
import type { DiagnosticCode } from '../../core/diagnostics/diagnostic.js';
import { type Fault, FILE_START } from '../../core/diagnostics/fault.js';
import { isError } from '../../core/diagnostics/finding.js';
import { capabilitiesOf } from '../../hosts/capabilities.js';
import { isDefinition, type Kind } from '../../hosts/host.js';
import type { Reading } from '../../hosts/reader.js';
import type { Levels } from '../../rules/registry.js';
import { faultsOfReading, weighReading } from '../faults.js';
import { headerAsMeant } from '../header-as-meant.js';

export interface Version {
  readonly reading: Reading;
  readonly errors: readonly Fault[];
  /** The number of faults for which the host refuses the file, or a part of it. */
  readonly refusals: number;
  /** Present if we cannot tell what the host reads. It is the text that must then stay as it is. */
  readonly unclearText: string | undefined;
}

/** One thing that a change does in one host. */
export interface Judgement {
  /** Absent if the change only narrows. */
  readonly code: DiagnosticCode | undefined;
  readonly reading: Reading;
  readonly difference: Difference;
  /** If the file starts to load, all that it may do. */
  readonly abilities?: readonly Difference[];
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
  const reading = (after ?? before)?.reading;
  if (!reading) return [];
  const at = after && (reading.part ? reading.source.root : FILE_START);
  const headline = (code: DiagnosticCode, effect: Difference['effect'], words: string): Judgement => ({
    code,
    reading,
    difference: { kind: 'setting', effect, at, sentence: say`${subjectOf(reading)} ${words}.` },
    ...(effect === 'widens' && { abilities: abilitiesOf(reading) }),
  });

  if (!before && hasName(reading)) return [headline('definition-added', 'widens', 'is new')];
  if (!after && hasName(reading)) {
    const words = reading.part ? 'is no longer listed' : 'is no longer loaded, so another may take its name';
    // A plugin goes on loading without its manifest, but then lacks the guards that stood there.
    const lostGuards = isDefinition(reading.role)
      ? []
      : compareReadings(reading, undefined).filter(
          ({ code, difference }) => code && difference.kind === 'hook',
        );
    return [headline('definition-removed', 'changes', words), ...lostGuards];
  }
  if (before && after && isRepaired(before, after))
    return [
      headline('definition-repaired', 'widens', 'had an error that is now fixed, so more of it may load'),
    ];

  const judgements = compareReadings(before?.reading, after?.reading);
  if (before && after && after.refusals > before.refusals) {
    // A file of settings or hooks takes its restrictions with it.
    const code = isDefinition(reading.role) ? 'definition-removed' : 'authority-widened';
    judgements.unshift(headline(code, 'changes', 'is now dropped, in whole or in part'));
  }
  if (before?.unclearText !== after?.unclearText && judgements.every(({ code }) => code === undefined))
    judgements.push(unjudged(reading, 'It is not certain what the host reads of this file, and it changes.'));
  return judgements;
}

export function unjudged(reading: Reading, words: string): Judgement {
  return judge(reading, { kind: 'unread', effect: 'changes', sentence: [words] });
}

/** Gives a difference the code that its kind and its effect call for. */
export function judge(reading: Reading, difference: Difference): Judgement {
  const code = difference.effect === 'narrows' ? undefined : (CODES[difference.kind] ?? 'authority-widened');
  return { code, reading, difference };
}

const CODES: Readonly<Partial<Record<Difference['kind'], DiagnosticCode>>> = {
  model: 'model-changed',
  unknown: 'not-judged',
  unread: 'not-judged',
};

function isRepaired(before: Version, after: Version): boolean {
  if (after.reading.role.standing === 'doubtful' || after.unclearText !== undefined) return false;
  return before.unclearText !== undefined || after.refusals < before.refusals;
}

function compareReadings(before: Reading | undefined, after: Reading | undefined): Judgement[] {
  const reading = after ?? before;
  if (!reading) return [];
  const [old = [], now = []] = [before, after].map((side) => side && capabilitiesOf(side));
  return compareCapabilities(old, now, `The ${nounOf(reading)}`).map((difference) =>
    judge(reading, { ...difference, sentence: [...partOf(reading, difference), ...difference.sentence] }),
  );
}

/** All that a reading may do, as differences from nothing. */
function abilitiesOf(reading: Reading): Difference[] {
  const given = capabilitiesOf(reading).filter((capability) => givesSomething(capability, reading));
  return compareCapabilities([], given, 'It')
    .filter(({ effect }) => effect !== 'narrows')
    .map((difference) => ({ ...difference, effect: 'widens' }));
}

function givesSomething(capability: Capability, { role }: Reading): boolean {
  switch (capability.kind) {
    case 'ceiling':
      return false;
    case 'switch':
      return !capability.restricts && !isDefinition(role);
    case 'tool':
      return capability.of === undefined;
    case 'setting':
      // Most keys of a header, and a manifest's name and paths, give nothing by themselves. A fork's agent does.
      return isDefinition(role)
        ? capability.field === 'agent' || capability.isMisshapen === true
        : !/^(plugins\.)?(name|skills|commands|agents|strict)$/.test(capability.field ?? '');
    default:
      return true;
  }
}

/** Its arrival or removal matters by itself, since it takes a name. */
export function hasName({ role }: Reading): boolean {
  return isDefinition(role) || role.kind === 'plugin' || role.kind === 'entry' || role.kind === 'marketplace';
}

const NOUNS: Readonly<Partial<Record<Kind, string>>> = {
  skill: 'skill',
  command: 'command',
  agent: 'agent',
  prompt: 'prompt',
  instructions: 'file of instructions',
  plugin: 'plugin',
  entry: 'plugin',
  marketplace: 'marketplace',
  settings: 'project',
};

function nounOf({ role }: Reading): string {
  return role.kind === undefined ? 'definition' : (NOUNS[role.kind] ?? 'file');
}

/** As in "The agent", or "The plugin trays" for one of several in a file. */
function subjectOf(reading: Reading): Sentence {
  const noun = reading.role.kind === 'settings' ? 'file' : nounOf(reading);
  return reading.part
    ? [{ values: [asText(reading.part.name)], before: `The ${noun} `, instead: `A ${noun} in this file` }]
    : [`The ${noun}`];
}

/** Says which entry of a file a difference is in. One about a plugin's source names the plugin itself. */
function partOf(reading: Reading, { kind }: Difference): Sentence {
  if (!reading.part || kind === 'plugin') return [];
  return [
    { values: [asText(reading.part.name)], before: `In the ${nounOf(reading)} `, after: ': ', instead: '' },
  ];
}
