// Two versions of one host's reading, and the changes between them.
import type { Capability } from '../../authority/capability.js';
import { compareCapabilities } from '../../authority/compare.js';
import type { Difference } from '../../authority/difference.js';
import { missingFrom } from '../../authority/tool-lists.js';
import { isStrings } from '../../authority/values.js';
import type { GateCode } from '../../core/diagnostics/diagnostic.js';
import { type Fault, FILE_START } from '../../core/diagnostics/fault.js';
import { isError } from '../../core/diagnostics/finding.js';
import { joinPath } from '../../core/file-tree.js';
import { capabilitiesAmong } from '../../hosts/capabilities.js';
import { isDefinition } from '../../hosts/host.js';
import type { Reading } from '../../hosts/reader.js';
import type { Levels } from '../../rules/registry.js';
import { faultsOfReading, weighReading } from '../faults.js';
import { headerAsMeant } from '../header-as-meant.js';
import type { Change, Event } from './change.js';

export interface Version {
  readonly reading: Reading;
  readonly capabilities: readonly Capability[];
  readonly errors: readonly Fault[];
  /** The number of faults for which the host refuses the file, or a part of it. */
  readonly refusals: number;
  /** Present if we cannot tell what the host reads. It is the text that must then stay as it is. */
  readonly unclearText: string | undefined;
}

/** `all` are the readings of the whole file. */
export function toVersion(reading: Reading, all: readonly Reading[], levels: Levels): Version {
  const { source, role, text, fields, part } = reading;
  const faults = faultsOfReading(reading, levels);
  // A mistake that the host is known to repair leaves no doubt about what it reads.
  const isMisread = faults.some(
    (fault) =>
      fault !== reading.repaired && (fault.code === 'malformed-delimiter' || fault.code === 'host-misreads'),
  );
  // The entries of a marketplace share its text, so only the marketplace itself answers for that.
  const hasOwnText = !part || part.at !== undefined;
  const isUnclear = role.kind !== 'unread' && hasOwnText && (isMisread || source.fault !== undefined);
  // A host takes nothing from data that does not parse, and one stray brace there can pass a secret off as any value.
  const isVoid = source.fault && source.format !== 'frontmatter' && role.kind !== 'unread';
  const header = (): string => (source.format === 'frontmatter' ? headerAsMeant(text, fields) : text);
  return {
    reading,
    capabilities: isVoid ? [] : capabilitiesAmong(reading, all),
    errors: weighReading(reading, faults, levels).filter(isError),
    refusals: faults.filter(({ loses }) => loses === 'file').length,
    unclearText: isUnclear ? header() : undefined,
  };
}

/** A side is absent if the file is not there, or if the host does not load it. */
export function judgeVersions(before: Version | undefined, after: Version | undefined): Change[] {
  if (after && !before && hasName(after.reading)) return [arrival(after, 'added', 'definition-added')];
  if (before && !after && hasName(before.reading)) {
    const lostGuards = compare(before, undefined).filter(({ code, rule }) => rule && code === 'hook');
    return [departure(before, 'removed', 'definition-removed'), ...lostGuards];
  }
  if (before && after && isRepaired(before, after))
    return [arrival(after, 'repaired', 'definition-repaired')];
  // Hooks that a host refuses can keep their whole plugin from loading.
  if (before?.reading.role.kind === 'hooks' && before.refusals > 0 && !after)
    return [departure(before, 'obstacle-removed', 'definition-repaired')];
  return judgeEdit(before, after);
}

/** Compares the capabilities, and adds what those do not show: that the host drops the file, or may misread it. */
export function judgeEdit(before: Version | undefined, after: Version | undefined): Change[] {
  const reading = (after ?? before)?.reading;
  if (!reading) return [];
  const changes = compare(before, after);
  if (before && after && after.refusals > before.refusals) {
    // A file of settings or hooks takes its restrictions with it.
    const rule = isDefinition(reading.role) ? 'definition-removed' : 'authority-widened';
    changes.unshift(changeToWhole(reading, { code: 'refused' }, rule));
  }
  const isUncertain =
    before?.unclearText !== after?.unclearText || (before && after && isRepaired(before, after));
  if (isUncertain && !changes.some(({ rule }) => rule === 'authority-widened' || rule === 'not-judged'))
    changes.push(changeToWhole(reading, { code: 'misread' }, 'not-judged'));
  return changes;
}

/** Its arrival or removal matters by itself, since it takes a name. */
function hasName({ role }: Reading): boolean {
  return isDefinition(role) || role.kind === 'plugin' || role.kind === 'entry' || role.kind === 'marketplace';
}

function isRepaired(before: Version, after: Version): boolean {
  return (
    after.unclearText === undefined && (before.unclearText !== undefined || after.refusals < before.refusals)
  );
}

/** A change to a file, or to one of its entries, as a whole. */
export function changeToWhole(reading: Reading, event: Event, rule: GateCode): Change {
  const at = reading.part ? (reading.part.at ?? reading.source.root) : FILE_START;
  return { ...event, ...about(reading), effect: 'changes', rule, at };
}

function arrival({ reading, capabilities }: Version, code: 'added' | 'repaired', rule: GateCode): Change {
  const given = capabilities.filter((capability) => givesSomething(capability, reading));
  const abilities = compareCapabilities([], given)
    .filter(({ effect }) => effect !== 'narrows')
    .map((difference): Difference => ({ ...difference, effect: 'widens' }));
  return { ...changeToWhole(reading, { code, abilities }, rule), effect: 'widens' };
}

/** What is gone has no line to point at. */
function departure({ reading }: Version, code: 'removed' | 'obstacle-removed', rule: GateCode): Change {
  return { ...changeToWhole(reading, { code }, rule), at: undefined };
}

/** Whether a file that has this capability can do more than no file at all. */
function givesSomething(capability: Capability, { role }: Reading): boolean {
  switch (capability.kind) {
    case 'ceiling':
      return false;
    case 'switch':
      return !capability.restricts && !isDefinition(role);
    case 'tool':
      return capability.of === undefined;
    case 'setting': {
      // The other keys that we know in a header only say how or when the definition is used.
      const { purpose, isMisshapen = false } = capability;
      return purpose === undefined ? isMisshapen || !isDefinition(role) : purpose === 'delegates';
    }
    default:
      return true;
  }
}

function compare(before: Version | undefined, after: Version | undefined): Change[] {
  const reading = (after ?? before)?.reading;
  const differences = compareCapabilities(before?.capabilities ?? [], after?.capabilities ?? []);
  return reading ? differences.map((difference) => judge(reading, difference)) : [];
}

export function judge(reading: Reading, difference: Difference): Change {
  const rule = ruleOfListing(reading, difference) ?? RULE_OF_KIND[difference.kind] ?? 'authority-widened';
  // A place in the text of an inline command is no place in its manifest.
  const at = reading.part?.at ?? difference.at;
  return { ...difference, ...about(reading), at, rule: difference.effect === 'narrows' ? undefined : rule };
}

const RULE_OF_KIND: Readonly<Partial<Record<Difference['kind'], GateCode>>> = {
  model: 'model-changed',
  unknown: 'not-judged',
  unread: 'not-judged',
};

/** A manifest's paths only add or remove definitions, and those that lie in this tree are judged as files. */
function ruleOfListing({ role: { home }, tree }: Reading, difference: Difference): GateCode | undefined {
  if (difference.code !== 'setting' || difference.purpose !== 'definitions') return undefined;
  const [old, now] = [[difference.before ?? []].flat(), [difference.after ?? []].flat()];
  if (!home || !tree || !isStrings(old) || !isStrings(now)) return undefined;
  const gained = missingFrom(old, now);
  if (gained.some((path) => tree.resolve(joinPath(home.folder, path)).kind === 'unknown')) return undefined;
  return gained.length > 0 ? 'definition-added' : 'definition-removed';
}

function about({ role, part }: Reading): Pick<Change, 'subject' | 'hosts'> {
  return { subject: { kind: role.kind, entry: part?.name }, hosts: role.host ? [role.host] : [] };
}
