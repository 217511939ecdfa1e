// The one mechanism of checks. A rule for every host and a fact about one are both rows, and a row's matches are faults.
import type { Fault } from '../core/diagnostics/fault.js';
import type { Check, Effect, Fact, Match, When, Words } from '../hosts/fact.js';
import type { Role } from '../hosts/host.js';
import { type Reader, type Reading, titleOf } from '../hosts/reader.js';
import { CODES, RULES } from '../rules/registry.js';

const COSTS: Readonly<Record<Effect, Pick<Fault, 'loses' | 'severity'>>> = {
  'loses-restriction': { loses: 'restriction' },
  'loses-file': { loses: 'file' },
  'may-lose-restriction': { loses: 'restriction', severity: 'warning' },
  'may-lose-file': { loses: 'file', severity: 'warning' },
  harmless: { severity: 'warning' },
};

/** A rule has no words but its code, so each of its matches brings its own. */
export type RowWords = Partial<Words> & Pick<Words, 'code'>;

type Row = RowWords & { readonly when: When };

export const RULE_ROWS: readonly Row[] = CODES.flatMap((code) =>
  RULES[code].when ? { code, when: (reading: Reading) => RULES[code].when?.(reading) ?? [] } : [],
);

export function faultsByRows(rows: readonly Row[], reading: Reading): Fault[] {
  const faults: Fault[] = [];
  for (const row of rows)
    for (const match of row.when(reading)) faults.push(faultOfMatch(match, row, reading.role));
  return faults;
}

const checksByTable = new WeakMap<readonly Fact[], Map<Reader, readonly Check[]>>();

/** The rows that apply to a file in this role. */
export function factsAbout({ host, reader }: Role): readonly Check[] {
  if (!host) return [];
  const { facts } = host;
  const byReader = checksByTable.get(facts) ?? new Map<Reader, readonly Check[]>();
  const checks =
    byReader.get(reader) ??
    facts.flatMap((fact) =>
      fact.when && (typeof fact.in === 'function' ? fact.in(reader) : fact.in.includes(reader)) ? fact : [],
    );
  checksByTable.set(facts, byReader.set(reader, checks));
  return checks;
}

export function faultOfMatch(match: Match, row: RowWords, role: Role): Fault {
  const { at, field, fix, suggestion, code = row.code, effect = row.effect } = match;
  const { message = row.message, remedy: hint = row.remedy, happens = row.happens } = match;
  const { program: host = row.program ?? titleOf({ role }), expected = RULES[code].expected ?? '' } = match;
  const outcomes = happens === undefined ? match.outcomes : [{ host, happens }];
  return {
    code,
    at,
    field,
    expected,
    message,
    hint,
    outcomes,
    fix,
    suggestion,
    ...(effect && COSTS[effect]),
  };
}
