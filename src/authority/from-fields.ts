// The one place where decoded values become capabilities. Each field's meaning says which kind it gives.
import type { Meaning } from '../core/decoders/meaning.js';
import type { Section } from '../core/decoders/sections.js';
import { membersOf, type Shape } from '../core/decoders/shape.js';
import type { Field } from '../core/decoders/struct.js';
import { findPair } from '../core/header/tree.js';
import type { Capability, Place, ToolAccess } from './capability.js';
import { splitOffUnknownKeys } from './known-keys.js';
import { isOrderedRules } from './ordered-rules.js';
import { commandsIn, type HookTable, hooksIn, serversIn } from './programs.js';
import { deniedBy } from './tool-lists.js';
import { isPlainData, isStrings, plainValue, valueAt } from './values.js';

export interface HostHabits {
  /** The keys that the host ignores here. Their authors believe in them, so they are still compared. */
  readonly ignoredKeys?: readonly string[];
  readonly hookEvents?: HookTable | undefined;
}

/** `section.values` are those that the host ends up with, so its aliases are resolved and its defaults are in. */
export function capabilitiesOfFields(
  section: Section,
  { ignoredKeys = [], hookEvents }: HostHabits,
): Capability[] {
  const { prefix, node: map, fields, values, failedKeys } = section;
  const capabilities: Capability[] = [];
  const keyOfTools = (kind: string): string | undefined =>
    [...fields].find(([, { meaning }]) => meaning.tools && meaning.authority?.kind === kind)?.[0];
  const [allowKey, denyKey] = [keyOfTools('allow-list'), keyOfTools('deny-list')];
  const listAt = (key: string | undefined): readonly string[] => {
    const value = key === undefined ? undefined : valueAt(values, key);
    return isStrings(value) ? value : [];
  };
  const denials =
    denyKey === undefined
      ? { items: [] }
      : { ...placeOf(denyKey, section), items: listAt(denyKey), tools: fields.get(denyKey)?.meaning.tools };

  for (const [key, field] of fields) {
    const { authority, holds, tools, delegates, declares, modes, isDisplayOnly } = field.meaning;
    const node = findPair(map, key)?.value;
    if (authority?.kind === 'descriptive' || (holds === 'section' && node?.kind === 'map')) continue;

    const decoded = valueAt(values, key);
    if (!node && decoded === undefined && !mattersWhenAbsent(field.meaning)) continue;
    if (decoded !== undefined && decoded === field.meaning.byDefault) continue;
    const isIgnored = ignoredKeys.includes(key);
    const isAsTyped = isIgnored || failedKeys.includes(key) || !isPlainData(decoded);
    const value = isAsTyped && node ? plainValue(node) : decoded;
    const base = { id: prefix + key, ...placeOf(key, section), value, vocabulary: vocabularyOf(field) };
    const purpose = delegates ? 'delegates' : declares;
    const setting = { ...base, kind: 'setting', name: base.id, purpose } as const;

    if (isIgnored) {
      // A later version of the host may run what this one ignores.
      const mayRun = holds === 'hooks' || holds === 'servers' || holds === 'command';
      if (node) capabilities.push(mayRun ? { ...setting, runs: commandsIn(value) } : setting);
    } else if (node && (holds === 'hooks' || holds === 'servers')) {
      capabilities.push(
        ...(holds === 'hooks' ? hooksIn(node, base.id, hookEvents) : serversIn(node, base.id)),
      );
    } else if (holds === 'command') {
      if (value !== undefined)
        capabilities.push({ ...setting, kind: 'program', runs: commandsIn(value), isDisplayOnly });
    } else if (holds === 'mode' || holds === 'model') {
      if (value !== undefined) capabilities.push({ ...setting, kind: holds, modes });
    } else if (key === denyKey && allowKey !== undefined && !isAsTyped && isStrings(value)) {
      // It is part of the agent's access to tools.
    } else {
      const typed = isAsTyped
        ? undefined
        : typedCapability(field.meaning, base, tools ? denials : { items: [] });
      if (typed) capabilities.push(typed);
      else if (value !== undefined && authority) capabilities.push({ ...setting, isMisshapen: true });
      else if (value !== undefined) capabilities.push(...splitOffUnknownKeys(setting, field.shape));
    }
  }
  return capabilities;

  /** Gives `undefined` if the value has not the shape of its kind. It is then never taken for an empty list. */
  function typedCapability(
    { authority, tools, bars }: Meaning,
    base: Place & { readonly id: string; readonly value: unknown },
    except: ToolAccess['except'],
  ): Capability | undefined {
    const { value } = base;
    const isList = value === undefined || isStrings(value);
    switch (authority?.kind) {
      case 'allow-list': {
        const { of, replacesAnother, isUnenforced } = authority;
        if (!isList) return undefined;
        const only = value ?? (replacesAnother ? 'inherited' : 'all');
        return { ...base, kind: 'tool', only, except, tools, of, isUnenforced };
      }
      case 'grant': {
        const when = authority.barsOthersWhen;
        if (!isList) return undefined;
        const isDenied = deniedBy(except.items, except.tools);
        const items = (value ?? []).filter((item) => !isDenied(item));
        const barsOthers = when !== undefined && valueAt(values, when.key) === when.is;
        return { ...base, kind: 'permission', items, tools, barsOthers };
      }
      case 'deny-list': {
        const refused = authority.stricterKey === undefined ? undefined : listAt(authority.stricterKey);
        return isList ? { ...base, kind: 'denial', items: value ?? [], tools, refused } : undefined;
      }
      case 'switch':
        return typeof value === 'boolean'
          ? {
              ...base,
              kind: 'switch',
              value,
              restricts: value === authority.restrictsWhen,
              disables: bars === 'everyone',
            }
          : undefined;
      case 'ceiling':
        return typeof value === 'number' ? { ...base, kind: 'ceiling', value } : undefined;
      case 'last-match': {
        const { governedBy, isLayer } = authority;
        // A reader that merges several files gives `{ rules, inherited }`.
        const [rules, inherited] = [valueAt(value, 'rules') ?? value, valueAt(value, 'inherited') ?? []];
        if (!isOrderedRules(rules) || !isOrderedRules(inherited)) return undefined;
        return { ...base, kind: 'rules', value: rules, rules, inherited, governedBy, isLayer };
      }
      default:
        return undefined;
    }
  }
}

/** Without such a list an agent has every tool, a fork bars none, and what was asked about may now be refused. */
function mattersWhenAbsent({ authority }: Meaning): boolean {
  if (authority?.kind === 'deny-list') return authority.stricterKey !== undefined;
  return authority?.kind === 'allow-list' || authority?.kind === 'grant';
}

/** A change is reported at the key that the author wrote, which may be one that the host merges into this one. */
function placeOf(key: string, { prefix, node, fields }: Section): Place {
  const pair =
    findPair(node, key) ?? node.pairs.find((each) => fields.get(each.key)?.meaning.aliasOf === key);
  return { field: prefix + (pair?.key ?? key), at: pair?.value };
}

const vocabularies = new WeakMap<Field, readonly string[]>();

function vocabularyOf(field: Field): readonly string[] {
  const { tools, suggestions = [] } = field.meaning;
  const words = vocabularies.get(field) ?? [
    ...(tools?.names ?? []),
    ...(tools?.aliases?.keys() ?? []),
    ...suggestions,
    ...literalsOf(field.shape),
  ];
  vocabularies.set(field, words);
  return words;
}

function literalsOf(shape: Shape): string[] {
  return membersOf(shape).flatMap((each) => (each.kind === 'literal' ? each.values.map(String) : []));
}
