// The names that a file defines and refers to, for the rules that look across files.
import { isStrings, valueAt } from '../authority/values.js';
import { type Fault, FILE_START } from '../core/diagnostics/fault.js';
import { detached } from '../core/diagnostics/text.js';
import { groupBy } from '../core/group-by.js';
import { nameIn } from '../hosts/naming.js';
import { nodeAt, type Reading } from '../hosts/reader.js';
import type { Name } from '../hosts/rule.js';
import { CODES, type Levels, RULES } from '../rules/registry.js';
import { toFault, weigh } from './faults.js';

/** Nobody writes more in one list, and each is kept until the end of the run. */
const MAX_REFERENCES = 100;

export function namesIn(reading: Reading, source: string): Name[] {
  const { role, values, part, fields } = reading;
  if (role.skipped || role.standing === 'doubtful') return [];
  const names: Name[] = [];
  const placeOf = (key: string): Name['at'] => {
    const { start, end } = part?.at ?? nodeAt(reading, key) ?? FILE_START;
    return { start, end };
  };

  const kind = kindOf(reading);
  const text = kind === 'plugin' ? values.name : nameIn(role, values.name);
  if (kind && typeof text === 'string') {
    // The name stands in the header only if another one there would change it.
    const isInHeader = kind === 'plugin' || text !== nameIn(role, `other ${values.name}`);
    const at = isInHeader || part ? placeOf('name') : FILE_START;
    names.push({ text: detached(text), kind, source, role, at, isRestricted: isRestricted(reading) });
  }

  for (const { key } of reading.source.root.pairs) {
    const refersTo = fields.get(key)?.meaning.refersTo;
    const isIgnored = (): boolean | undefined =>
      role.reader.ignoredKeys?.some(({ keys, when }) => keys.includes(key) && (when?.(reading) ?? true));
    if (!refersTo || isIgnored()) continue;
    const texts: readonly unknown[] = [valueAt(values, key) ?? []]
      .flat()
      .map((item) => valueAt(item, 'name') ?? item);
    for (const each of isStrings(texts) ? texts.slice(0, MAX_REFERENCES) : []) {
      // A plugin of a named marketplace lies elsewhere.
      if (refersTo !== 'plugin' || !each.includes('@'))
        names.push({ text: detached(each), kind: refersTo, source, role, at: placeOf(key), referredBy: key });
    }
  }
  return names;
}

/** A command and a skill are invoked alike, so they share their names. */
function kindOf({ role: { kind } }: Reading): Name['kind'] | undefined {
  if (kind === 'command' || kind === 'entry') return kind === 'command' ? 'skill' : 'plugin';
  return kind === 'skill' ||
    kind === 'agent' ||
    kind === 'prompt' ||
    kind === 'instructions' ||
    kind === 'plugin'
    ? kind
    : undefined;
}

function isRestricted({ role, values }: Reading): boolean {
  return role.kind === 'agent'
    ? values.tools !== undefined || values.disallowedTools !== undefined || values.permissionMode === 'plan'
    : values['disable-model-invocation'] === true;
}

/** By the source of the file that each is in. */
export function faultsAcrossFiles(
  names: readonly Name[],
  all: () => readonly Name[],
  levels: Levels,
): Map<string, Fault[]> {
  const found = CODES.flatMap((code) =>
    (levels[code] === 'off' ? [] : (RULES[code].checkNames?.(names, all) ?? [])).flatMap(
      ({ of, ...problem }) =>
        weigh([toFault(problem, code)], of.role, levels).map((fault) => ({ ...fault, source: of.source })),
    ),
  );
  return groupBy(found, ({ source }) => source);
}
