// Applies the safe fixes to one file, and keeps the result only if every host reads it as its author meant.
import { fieldsOf } from '../core/decoders/profile.js';
import type { Field, FieldTable } from '../core/decoders/struct.js';
import { type Fault, succeed, type TextEdit } from '../core/diagnostics/fault.js';
import type { Role } from '../hosts/host.js';
import { profiles } from '../hosts/profiles.js';
import type { Reading } from '../hosts/reader.js';
import { RULES } from '../rules/registry.js';
import { reportedFaults } from './faults.js';
import { readContent } from './read.js';

/** One fix can uncover the next: the opener, the closer, examples, quotes, a value's type, and what its host misreads. */
const MAX_PASSES = 7;

/** Any host may come to load a file, so no fix takes one of these keys into a value. */
const RESTRICTING_KEYS = [
  'readonly',
  'permission',
  'permissionMode',
  'disallowedTools',
  'disable-model-invocation',
  'user-invocable',
];

/** The readings of the file with every safe fix made. There are none if nothing changes, or if some host would misread the result. */
export function readFixed(readings: readonly Reading[], found: readonly Fault[]): readonly Reading[] {
  const [original] = readings;
  const isFixable = ({ source }: Reading): boolean =>
    source.format === 'frontmatter' && source.fault?.code !== 'invalid-encoding';
  if (!original || found.length === 0 || !readings.every(isFixable)) return [];

  const roles = readings.map(({ role }) => role);
  const fields = fieldsToFix(roles);
  let [latest, faults] = [readings, found];
  for (let pass = 0; pass < MAX_PASSES && latest[0]; pass++) {
    const { text, fault, root } = latest[0].source;
    // The syntax is mended first, since the other fixes expect a header that parses.
    const repaired = latest.flatMap((reading) => reading.repaired ?? []).slice(0, 1);
    const next = applyEdits(
      text,
      (repaired.length > 0 ? repaired : faults).flatMap((each) => editsFor(each, text, fields)),
    );
    if (next === text) {
      // Inside braces, a line that looks like an entry may be several.
      const isSound = text !== original.text && !fault && repaired.length === 0 && !root.flow;
      return isSound && roles.every(({ reader }) => reader.acceptsFix?.(original.text, text) ?? true)
        ? latest
        : [];
    }
    latest = readContent(succeed(next), roles, original.tree);
    faults = reportedFaults(latest, {});
  }
  return [];
}

const tables = new WeakMap<object, FieldTable>();

/** The keys of all the roles. One that is prose in one role and does more in another is not prose. */
export function fieldsToFix(roles: readonly Role[]): FieldTable {
  const only = roles.length === 1 ? roles[0]?.profile : undefined;
  const known = only && tables.get(only);
  if (known) return known;

  const fields = new Map<string, Field>();
  for (const [key, field] of roles.flatMap(({ profile }) => [...fieldsOf(profile)])) {
    const { freeText, authority } = field.meaning;
    if (!fields.has(key) || (!freeText && authority?.kind !== 'descriptive')) fields.set(key, field);
  }
  for (const [key, field] of Object.values(profiles).flatMap((profile) => [...fieldsOf(profile)])) {
    if (RESTRICTING_KEYS.includes(key) && !fields.has(key)) fields.set(key, field);
  }
  if (only) tables.set(only, fields);
  return fields;
}

/** The edits that fix one fault. */
export function editsFor(fault: Fault, text: string, fields: FieldTable): readonly TextEdit[] {
  return fault.fix ?? RULES[fault.code].fix?.({ text, fields }, fault) ?? [];
}

/** Places move when a file is fixed, so findings are matched by code and field. */
export function goneFrom<T extends Pick<Fault, 'code' | 'field'>>(
  before: readonly T[],
  after: readonly T[],
): T[] {
  return before.filter(
    ({ code, field }) => !after.some((other) => other.code === code && other.field === field),
  );
}

/** An edit that overlaps an earlier one waits for the next pass. */
function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copied = 0;
  let lastStart = -1;
  for (const { start, end, text: replacement } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start < copied || start === lastStart) continue;
    result += text.slice(copied, start) + replacement;
    [copied, lastStart] = [end, start];
  }
  return result + text.slice(copied);
}
