// From a host's table of facts to the faults of one reading.
import type { Fault } from '../core/diagnostics/fault.js';
import type { Check, Effect, Fact, Match, Words } from '../hosts/fact.js';
import type { Role } from '../hosts/host.js';
import { type Reader, titleOf } from '../hosts/reader.js';
import { RULES } from '../rules/registry.js';

const COSTS: Readonly<Record<Effect, Pick<Fault, 'loses' | 'severity'>>> = {
  'loses-restriction': { loses: 'restriction' },
  'loses-file': { loses: 'file' },
  'may-lose-restriction': { loses: 'restriction', severity: 'warning' },
  'may-lose-file': { loses: 'file', severity: 'warning' },
  harmless: { severity: 'warning' },
};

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

/** A rule has no words but its code, so each of its matches brings its own. */
export function faultOfMatch(match: Match, row: Partial<Words> & Pick<Words, 'code'>, role: Role): Fault {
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
