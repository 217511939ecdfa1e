// How switches, ceilings, modes and other plain values are compared.
import type { Capability } from './capability.js';
import { type Comparison, editOf, type Found } from './difference.js';
import { canonical, isMap, valueAt } from './values.js';

export const compareSwitches: Comparison<'switch'> = (before, after) => {
  if (before?.restricts === after?.restricts) return [];
  // Where the key is absent, the user's own settings or the host's default decide.
  const effect = before?.restricts ? 'widens' : after?.restricts === false ? 'changes' : 'narrows';
  return [{ code: 'switch', effect, before: before?.value, after: after?.value }];
};

export const compareCeilings: Comparison<'ceiling'> = (before, after, either) => {
  // A new ceiling may lie above the host's default, so it proves nothing.
  const effect = !before ? 'changes' : after && after.value < before.value ? 'narrows' : 'widens';
  return compareSettings(before, after, either).map((found) => ({ ...found, effect }));
};

export const compareModes: Comparison<'mode'> = (before, after, either) => {
  const { widest, narrower, aliases } = either.modes ?? {};
  const [old, now] = [before?.value, after?.value].map(
    (mode) => (typeof mode === 'string' ? valueAt(aliases, mode) : undefined) ?? mode,
  );
  if (old === now) return [];
  const isWidest = (mode: unknown): boolean => widest !== undefined && mode === widest;
  const narrows =
    isWidest(old) ||
    (typeof old === 'string' && [valueAt(narrower, old) ?? []].flat().some((mode) => mode === now));
  const effect = isWidest(now) ? 'widens' : narrows ? 'narrows' : 'changes';
  return compareSettings(before, after, either).map((found) => ({ ...found, effect }));
};

export function compareSettings(
  before: Capability | undefined,
  after: Capability | undefined,
  either: Capability,
): Found[] {
  const [old, now] = [before?.value, after?.value];
  const setting = either.kind === 'setting' ? either : undefined;
  const asText = setting?.isMisshapen ? JSON.stringify : canonical;
  if (asText(old) === asText(now)) return [];
  const name = 'name' in either ? either.name : either.id;
  return [{ code: 'setting', effect: 'changes', name, purpose: setting?.purpose, before: old, after: now }];
}

export const compareUnknown: Comparison<'unknown'> = (before, after, { name }) =>
  before && after && canonical(before.value) === canonical(after.value)
    ? []
    : [{ code: 'unknown-key', effect: 'changes', name, edit: editOf(before, after) }];

/** The order of keys may matter in a file that we do not read, so it counts. */
export const compareUnread: Comparison<'unread'> = (before, after, { does }) => {
  const [old, now] = [before?.value, after?.value];
  const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);
  if (!differ(old, now)) return [];
  const keys = isMap(old) && isMap(now) ? Object.keys({ ...now, ...old }) : [];
  const changedKeys = keys.filter((key) => differ(valueAt(old, key), valueAt(now, key)));
  return [{ code: 'unread', effect: 'changes', does, keys: changedKeys, edit: editOf(before, after) }];
};
