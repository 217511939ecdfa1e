// The one pipeline: text, then structure, then fields, then every rule.

import { INTERNAL } from '../core/decoders/core.js';
import { fieldsOf, type Profile } from '../core/decoders/profile.js';
import { bySourceOrder, type Fault } from '../core/diagnostics/fault.js';
import { isError } from '../core/diagnostics/finding.js';
import { MAX_DIAGNOSTICS } from '../core/diagnostics/locate.js';
import { parseDocument } from '../core/header/document.js';
import { placedRoot } from '../decode.js';
import type { Analysis, Inspection, Role } from '../hosts/host.js';
import { readingsOf } from '../hosts/hosts.js';
import { malformedDelimiter } from '../rules/malformed-delimiter.js';
import { type Levels, levelOf, RULES } from '../rules/registry.js';
import type { Rule } from '../rules/rule.js';

export interface Examination {
  /** Each has its severity. They are in source order, and no more than a file may get. */
  readonly faults: readonly Fault[];
  /** Present if the file is structurally sound. */
  readonly analysis?: Analysis;
}

/** Gives `undefined` if the role is optional, and the file turns out to be no definition. */
export function examine(text: string, role: Role, levels: Levels = {}): Examination | undefined {
  const fields = fieldsOf(role.profile);
  const parsed = parseDocument(text, fields);
  if (!parsed.ok) return { faults: weigh(parsed.faults, levels) };

  const document = parsed.value;
  const { values, failedKeys, faults: refusals } = role.profile[INTERNAL].read(placedRoot(document));
  const analysis = { role, document, fields, values, failedKeys };
  if (role.optional && !document.header && !malformedDelimiter.file?.(analysis).length) return undefined;

  const found: Fault[] = [];
  inspectionsOf(role.profile).forEach(({ code, level, inspect }) => {
    if ((levels[code] ?? level) === 'off') return;
    const remarks = inspect(analysis);
    if (remarks.length > 0) for (const remark of remarks) found.push({ ...remark, code });
  });
  const faults = [...found, ...refusals.map((refusal) => withOutcome(refusal, role.profile))];
  return { faults: weigh(faults, levels), analysis };
}

/** A profile that extends the host's may refuse what the host takes. */
function withOutcome(refusal: Fault, profile: Profile): Fault {
  const outcome = readingsOf(profile).find((reading) => reading.profile === profile)?.onRefusal;
  return outcome ? { ...refusal, hint: `${refusal.hint ?? ''} ${outcome}`.trim() } : refusal;
}

/** Sets each fault's severity, and drops what is off, said twice, or past the limit. */
export function weigh(faults: readonly Fault[], levels: Levels): Fault[] {
  if (faults.length === 0) return [];
  const superseded = new Set(faults.flatMap(({ code }) => RULES.get(code)?.supersedes ?? []));
  const distinct = new Map<string, Fault>();
  for (const fault of faults) {
    const { code, at, field, expected } = fault;
    const severity = levelOf(code, levels);
    const identity = [code, at?.start, at?.end, field, expected].join('\0');
    if (severity === 'off' || superseded.has(code) || distinct.has(identity)) continue;
    distinct.set(identity, { ...fault, severity });
  }
  const inOrder = [...distinct.values()].sort(bySourceOrder);
  if (inOrder.length <= MAX_DIAGNOSTICS) return inOrder;
  // A flood of one code must hide no other, and a flood of warnings no error.
  const firstOfEachCode = new Map(inOrder.toReversed().map((fault) => [fault.code, fault])).values();
  const byNeed = new Set([...firstOfEachCode, ...inOrder.filter(isError), ...inOrder]);
  return [...byNeed].slice(0, MAX_DIAGNOSTICS).sort(bySourceOrder);
}

type Inspections = readonly (Pick<Rule, 'code' | 'level'> & { readonly inspect: Inspection })[];

const inspectionsByProfile = new WeakMap<Profile, Inspections>();

/** What each rule looks for in any file, and what the profile's host adds to it. */
function inspectionsOf(profile: Profile): Inspections {
  const known = inspectionsByProfile.get(profile);
  if (known) return known;
  const readings = readingsOf(profile);
  const all = [...RULES.values()].flatMap(({ code, level, file }) =>
    [...(file ? [file] : []), ...readings.flatMap(({ remarks }) => remarks?.[code] ?? [])].map((inspect) => ({
      code,
      level,
      inspect,
    })),
  );
  inspectionsByProfile.set(profile, all);
  return all;
}
