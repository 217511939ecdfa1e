// The names that a file defines and refers to, for the rules that look across files.

import { valueAt } from '../authority/values.js';
import { type Fault, FILE_START, type Span } from '../core/diagnostics/fault.js';
import { detached } from '../core/diagnostics/text.js';
import { MAX_CHECKED_ITEMS } from '../core/file-limits.js';
import { groupBy } from '../core/group-by.js';
import type { Among } from '../hosts/fact.js';
import type { Kind } from '../hosts/host.js';
import { nameIn } from '../hosts/naming.js';
import { nodeAt, type Reading } from '../hosts/reader.js';
import type { Name } from '../hosts/rule.js';
import { CODES, type Levels, RULES } from '../rules/registry.js';
import { weigh } from './faults.js';
import { faultOfMatch, type RowWords } from './rows.js';

export function namesIn(reading: Reading, source: string): Name[] {
  const { role } = reading;
  if (role.skipped || role.standing === 'doubtful' || reading.source.fault?.code === 'unreadable') return [];
  return [...definedName(reading, source), ...references(reading, source)];
}

/** A command and a skill are invoked alike, so they share their names. */
const NAMED_AS: Partial<Record<Kind, Name['kind']>> = {
  skill: 'skill',
  command: 'skill',
  agent: 'agent',
  prompt: 'prompt',
  instructions: 'instructions',
  plugin: 'plugin',
  entry: 'plugin',
};

function definedName(reading: Reading, source: string): Name[] {
  const { role, values, part } = reading;
  const kind = role.kind && NAMED_AS[role.kind];
  const text = kind === 'plugin' ? values.name : nameIn(role, values.name);
  if (!kind || typeof text !== 'string') return [];
  // The name comes from the header only if another one there would change it.
  const isInHeader = kind === 'plugin' || text !== nameIn(role, `not ${text}`);
  const at = placeOf(part?.at ?? (isInHeader ? nodeAt(reading, 'name') : undefined));
  return [{ text: detached(text), kind, source, role, at, isRestricted: isRestricted(reading) }];
}

function references(reading: Reading, source: string): Name[] {
  const { role, values, part, fields } = reading;
  return reading.source.root.pairs.flatMap(({ key, value }) => {
    const kind = fields.get(key)?.meaning.refersTo;
    if (!kind || role.reader.disregards?.(reading).includes(key)) return [];
    const items: readonly unknown[] = [values[key] ?? []].flat().slice(0, MAX_CHECKED_ITEMS);
    return items.flatMap((item, index) => {
      const text = valueAt(item, 'name') ?? item;
      // A plugin of a named marketplace lies elsewhere.
      if (
        typeof text !== 'string' ||
        (kind === 'plugin' && (text.includes('@') || valueAt(item, 'marketplace')))
      )
        return [];
      const at = placeOf(part?.at ?? ((value.kind === 'list' && value.items[index]) || value));
      return [{ text: detached(text), kind, source, role, at, referredBy: key }];
    });
  });
}

/** A copy, since a node would keep its whole file in memory. */
function placeOf({ start, end }: Span = FILE_START): Span {
  return { start, end };
}

function isRestricted({ role, values }: Reading): boolean {
  if (role.kind !== 'agent') return values['disable-model-invocation'] === true;
  const { tools, disallowedTools: denied, permissionMode } = values;
  return (
    (Array.isArray(tools) && !tools.includes('*')) ||
    (Array.isArray(denied) && denied.length > 0) ||
    permissionMode === 'plan'
  );
}

/** The faults of each file, by the path that reports give it. */
export function faultsAcrossFiles(
  names: readonly Name[],
  all: () => readonly Name[],
  levels: Levels,
): Map<string, Fault[]> {
  const found: (Fault & { readonly source: string })[] = [];
  const report = (matches: ReturnType<Among>, row: RowWords): void => {
    for (const { of, ...match } of matches) {
      const faults = weigh([faultOfMatch(match, row, of.role)], of.role, levels);
      found.push(...faults.map((fault) => ({ ...fault, source: of.source })));
    }
  };
  for (const code of CODES)
    if (levels[code] !== 'off') report(RULES[code].among?.(names, all) ?? [], { code });
  for (const host of new Set(names.map(({ role }) => role.host))) {
    const ofHost = (each: readonly Name[]): Name[] => each.filter(({ role }) => role.host === host);
    for (const fact of host?.facts ?? [])
      if (fact.among)
        report(
          fact.among(ofHost(names), () => ofHost(all())),
          fact,
        );
  }
  return groupBy(found, ({ source }) => source);
}
