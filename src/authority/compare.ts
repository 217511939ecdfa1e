import { fieldsOf, type Profile } from '../core/decoders/profile.js';
import { findPair } from '../core/header/tree.js';
import type { Analysis, Metadata } from '../hosts/host.js';
import { effectiveOf, readingsOf } from '../hosts/hosts.js';
import { type Difference, itemsChanged } from './change.js';
import { compareField, unproved } from './fields.js';
import { isPlainData, isSame, isSameInOrder, valueAt } from './values.js';

/** How two records of one profile differ in what they may do, as its host reads them. */
export function compareRecords(profile: Profile<unknown>, before: Metadata, after: Metadata): Difference[] {
  const fields = fieldsOf(profile);
  const [old, now] = [effectiveOf(profile, before), effectiveOf(profile, after)];
  const ignored = [...ignoredKeys(profile, before), ...ignoredKeys(profile, after)];
  const isEdited = (key: string): boolean => !isSameInOrder(valueAt(before, key), valueAt(after, key));

  /** A host may merge one key into another, and a change is reported at the key that the author edited. */
  const asWritten = (key: string): string => {
    const kind = fields.get(key)?.meaning.authority?.kind;
    const isMerged = (other: string): boolean =>
      fields.get(other)?.meaning.authority?.kind === kind &&
      !Object.hasOwn(old, other) &&
      !Object.hasOwn(now, other) &&
      !ignored.includes(other);
    return isEdited(key)
      ? key
      : ([...fields.keys()].find((other) => isMerged(other) && isEdited(other)) ?? key);
  };

  return [...fields].flatMap(([key, { meaning }]): Difference[] => {
    if (ignored.includes(key)) {
      const [was, is] = [valueAt(before, key), valueAt(after, key)];
      const how = 'It changed, though the host ignores the key here.';
      return isSame(was, is) ? [] : [{ field: key, ...unproved(was, is), how }];
    }
    const difference = compareField(meaning, valueAt(old, key), valueAt(now, key), now);
    return difference ? [{ field: asWritten(key), ...difference }] : [];
  });
}

/** `compareRecords`, but a key that failed, or whose value is no plain data, is compared as it was typed. */
export function compareHeaders(before: Analysis, after: Analysis): Difference[] {
  const opaque = new Set([before, after].flatMap(opaqueKeys));
  const without = ({ values }: Analysis): Metadata =>
    Object.fromEntries(Object.entries(values).filter(([key]) => !opaque.has(key)));
  return [
    ...compareRecords(after.role.profile, without(before), without(after)),
    ...compareTyped([...opaque], before, after),
  ];
}

export function compareTyped(keys: readonly string[], before: Analysis, after: Analysis): Difference[] {
  return keys.flatMap((field) => {
    const [old, now] = [typedValue(before, field), typedValue(after, field)];
    const isDescriptive = after.fields.get(field)?.meaning.authority?.kind === 'descriptive';
    return old === now || isDescriptive ? [] : [{ field, ...unproved(old, now) }];
  });
}

/** The commands that the profile's host runs when it loads this body. */
export function commandsOf(profile: Profile<unknown>, body: string): string[] {
  return readingsOf(profile)
    .flatMap(({ commandsIn }) => commandsIn?.(body) ?? [])
    .map((command) => command.replaceAll('\r\n', '\n'));
}

export function compareBodies(profile: Profile<unknown>, before: string, after: string): Difference[] {
  const items = itemsChanged(commandsOf(profile, before), commandsOf(profile, after));
  if (items.added) return [{ effect: 'widens', how: 'The body runs a new command.', ...items }];
  return items.removed ? [{ effect: 'narrows', how: 'The body runs fewer commands.', ...items }] : [];
}

export function bodyOf({ document: { text, bodyStart } }: Analysis): string {
  return text.slice(bodyStart);
}

export function ignoredKeys(profile: Profile<unknown>, metadata: Metadata): string[] {
  return readingsOf(profile).flatMap(({ ignores }) => ignores?.(metadata) ?? []);
}

function opaqueKeys({ values, failedKeys }: Analysis): string[] {
  return [...failedKeys, ...Object.keys(values).filter((key) => !isPlainData(values[key]))];
}

function typedValue({ document: { root, text } }: Analysis, key: string): string | undefined {
  const value = findPair(root, key)?.value;
  return value && text.slice(value.start, value.end).replaceAll('\r\n', '\n');
}
