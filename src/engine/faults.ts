// Runs the rules over a reading, and gives each fault the level that its consequence calls for.
import { bySourceOrder, type Fault } from '../core/diagnostics/fault.js';
import { isError } from '../core/diagnostics/finding.js';
import { MAX_DIAGNOSTICS } from '../core/diagnostics/locate.js';
import type { Role } from '../hosts/host.js';
import type { Reading } from '../hosts/reader.js';
import { type Levels, RULES } from '../rules/registry.js';
import { refusalsOf, unparsed } from './refusals.js';
import { factsAbout, faultsByRows, RULE_ROWS } from './rows.js';

/** Everything that is wrong with a reading. `weigh` then decides what is reported, and at which level. */
export function faultsOfReading(reading: Reading, levels: Levels): Fault[] {
  const { source, role, part } = reading;
  const facts = factsAbout(role);
  // Of a file that we do not read, we know only whether it is loaded.
  if (role.kind === 'unread')
    return faultsByRows([...RULE_ROWS.filter(({ code }) => code === 'not-loaded'), ...facts], reading);
  if (!source.fault) {
    const rules = RULE_ROWS.filter(({ code }) => (levels[code] ?? RULES[code].level) !== 'off');
    return [...faultsByRows(rules, reading), ...faultsByRows(facts, reading), ...refusalsOf(reading)];
  }
  if (role.reader.judgesBrokenHeader && source.header) return faultsByRows(facts, reading);
  // The parts of a file that does not parse would only repeat that.
  return part && !part.at ? [] : [unparsed(source.fault, reading)];
}

/** The faults of one host that are reported, each with its severity. `isUnparsed` is true of a file that no host can read. */
export function weigh(
  faults: readonly Fault[],
  { host, standing, skipped, kind }: Role,
  levels: Levels,
  isUnparsed = false,
): Fault[] {
  if (standing === 'doubtful') return [];
  const hosts = host ? [host.name] : [];
  return faults.flatMap((fault) => {
    const { code, loses } = fault;
    const holdsForAll = isUnparsed || code === 'yaml-syntax' || RULES[code].isHostIndependent;
    const isOfConcern =
      standing === 'owner' || holdsForAll || (skipped ? code === 'not-loaded' : loses !== undefined);
    const byConsequence = fault.severity ?? (loses ? 'error' : RULES[code].level);
    // Instructions grant nothing, so no mistake in them costs a restriction.
    const isMinor = kind === 'instructions' || (standing === 'guessed' && !holdsForAll);
    // The config cannot lower a syntax error that costs a key or the file.
    const chosen = code === 'yaml-syntax' && loses && kind !== 'instructions' ? undefined : levels[code];
    const severity = chosen ?? (isMinor && byConsequence !== 'off' ? 'warning' : byConsequence);
    return isOfConcern && severity !== 'off' ? [{ ...fault, severity, hosts }] : [];
  });
}

/** The faults of all the readings of one file, in source order. Hosts that have the same fault share it. */
export function reportedFaults(
  readings: readonly Reading[],
  levels: Levels,
  more: readonly Fault[] = [],
): Fault[] {
  return mergeFaults([
    ...readings.flatMap((reading) => weighReading(reading, faultsOfReading(reading, levels), levels)),
    ...more,
  ]);
}

/** `weigh`, without the faults that only repeat another one. */
export function weighReading(
  { role, source, part }: Reading,
  faults: readonly Fault[],
  levels: Levels,
): Fault[] {
  if (faults.length === 0) return [];
  const superseded = new Set(faults.flatMap(({ code }) => RULES[code].supersedes ?? []));
  const weighed = weigh(
    faults.filter(({ code }) => !superseded.has(code)),
    role,
    levels,
    source.fault !== undefined && source.format === 'frontmatter',
  );
  const at = part?.at;
  // A place in the text of an inline command is no place in its manifest.
  return at ? weighed.map((fault) => ({ ...fault, at, fix: undefined, suggestion: undefined })) : weighed;
}

/** Joins the faults that several hosts have in common, and keeps no more than can be shown. */
export function mergeFaults(faults: readonly Fault[]): Fault[] {
  if (faults.length < 2) return [...faults];
  const merged = new Map<string, Fault>();
  for (const fault of faults) {
    const { code, at, field, message, expected } = fault;
    // Hosts word the type of a missing or mistyped value differently, but it is one mistake.
    const words = message ?? (code === 'missing-field' || code === 'invalid-type' ? '' : expected);
    const identity = [code, at?.start, at?.end, field, words].join('\0');
    const known = merged.get(identity);
    merged.set(identity, known ? joined(known, fault) : fault);
  }
  const inOrder = [...merged.values()].sort(bySourceOrder);
  if (inOrder.length <= MAX_DIAGNOSTICS) return inOrder;
  // A flood of one code must hide no other, and a flood of warnings no error.
  const firstOfEachCode = new Map(inOrder.toReversed().map((fault) => [fault.code, fault])).values();
  const byNeed = new Set([...firstOfEachCode, ...inOrder.filter(isError), ...inOrder]);
  return [...byNeed].slice(0, MAX_DIAGNOSTICS).sort(bySourceOrder);
}

function joined(first: Fault, second: Fault): Fault {
  const isNew = second.hosts?.some((host) => !first.hosts?.includes(host));
  if (!isNew) return isError(first) ? first : { ...first, severity: second.severity };
  return {
    ...(isError(second) && !isError(first) ? second : first),
    hosts: [...(first.hosts ?? []), ...(second.hosts ?? [])],
    outcomes: [...(first.outcomes ?? []), ...(second.outcomes ?? [])],
  };
}
