// Two versions of one reading, and how they differ.
import type { Capability } from '../../authority/capability.js';
import type { Difference } from '../../authority/change.js';
import { compareCapabilities } from '../../authority/compare.js';
import type { Fault } from '../../core/diagnostics/fault.js';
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
  /** The host refuses it, or a part of it. */
  readonly isRefused: boolean;
  /** Present if we cannot tell what the host reads. It is the text that must then stay as it is. */
  readonly unclearText: string | undefined;
}

export function toVersion(reading: Reading, levels: Levels): Version {
  const { source, role, text, fields, part } = reading;
  const faults = faultsOfReading(reading, levels);
  const isMisread = faults.some(({ code }) => code === 'malformed-delimiter' || code === 'host-misreads');
  const isUnclear =
    role.kind !== 'unread' && (isMisread || source.fault !== undefined) && !(part && !part.at);
  return {
    reading,
    errors: weighReading(reading, faults, levels).filter(isError),
    isRefused: role.standing !== 'doubtful' && faults.some(({ loses }) => loses === 'file'),
    unclearText: !isUnclear
      ? undefined
      : source.format === 'frontmatter'
        ? headerAsMeant(text, fields)
        : text,
  };
}

const SUBJECTS: Readonly<Partial<Record<Kind, string>>> = {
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

/** What to call the thing that a reading defines. */
export function nounOf({ role }: Reading): string {
  return role.kind === undefined ? 'definition' : (SUBJECTS[role.kind] ?? 'file');
}

/** Its arrival or removal matters by itself, since it takes a name. */
export function hasName({ role }: Reading): boolean {
  return isDefinition(role) || role.kind === 'plugin' || role.kind === 'entry' || role.kind === 'marketplace';
}

/** A side is absent if the file is not there, or if the host does not load it. */
export function differencesOf(before: Version | undefined, after: Version | undefined): Difference[] {
  const latest = (after ?? before)?.reading;
  if (!latest) return [];
  const subject = `The ${nounOf(latest)}`;
  if (hasName(latest) && !(before && after)) {
    return after
      ? [{ kind: 'setting', effect: 'widens', sentence: [`${subject} is new.`] }, ...abilitiesOf(after)]
      : [
          {
            kind: 'setting',
            effect: 'changes',
            sentence: [`${subject} is gone, so one of lower priority may take its name.`],
          },
        ];
  }
  const [old = [], now = []] = [before, after].map((version) => version && capabilitiesOf(version.reading));
  const differences = compareCapabilities(old, now, subject);
  // Where a host misreads a header, no comparison of what we read proves anything.
  const isUnproved =
    before?.unclearText !== after?.unclearText && differences.every(({ effect }) => effect === 'narrows');
  const sentence = ['What the host reads of this file is not certain, and it has changed.'];
  return isUnproved ? [...differences, { kind: 'unread', effect: 'changes', sentence }] : differences;
}

/** All that a version may do, as differences from nothing. */
export function abilitiesOf({ reading }: Version): Difference[] {
  const gives = (capability: Capability): boolean => {
    const { kind, field = '' } = capability;
    if (
      kind === 'ceiling' ||
      (kind === 'switch' && capability.restricts) ||
      (kind === 'tool' && capability.of)
    )
      return false;
    // Most keys of a header, and a manifest's name and paths, give nothing by themselves. A fork's agent does.
    const isInert = isDefinition(reading.role)
      ? field !== 'agent'
      : /^(plugins\.)?(name|skills|commands|agents|strict)$/.test(field);
    return !(kind === 'setting' && isInert) && !(kind === 'switch' && isDefinition(reading.role));
  };
  return compareCapabilities([], capabilitiesOf(reading).filter(gives), 'It')
    .filter(({ effect }) => effect !== 'narrows')
    .map((difference) => ({ ...difference, effect: 'widens' }));
}
