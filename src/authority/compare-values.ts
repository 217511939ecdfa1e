// How switches, ceilings, modes and other plain values are compared.
import type { Capability } from './capability.js';
import type { Comparison, Found } from './compare.js';
import { edits } from './edits.js';
import { withoutSecrets } from './secrets.js';
import { entry, listed, quoted, type Sentence, say, was } from './sentence.js';
import { missingFrom } from './tool-lists.js';
import { canonical, fromDifference, isMap, isStrings } from './values.js';

export const compareSwitches: Comparison<'switch'> = (before, after) => {
  // Where the key is absent, the user's own settings or the host's default decide.
  const [old, now] = [before, after].map((side) => (side ? (side.restricts ? 0 : 2) : 1));
  if (old === now) return [];
  const effect = old === 0 ? 'widens' : now === 2 ? 'changes' : 'narrows';
  const key = (after ?? before)?.field ?? '';
  const sentence = after
    ? say`"${key}" is now ${String(after.value)}.`
    : say`"${key}" is no longer ${String(before?.value)}.`;
  return [{ effect, sentence, before: before?.value, after: after?.value }];
};

export const compareCeilings: Comparison<'ceiling'> = (before, after) => {
  // A new ceiling may lie above the host's default, so it proves nothing.
  const effect = !before ? 'changes' : after && after.value < before.value ? 'narrows' : 'widens';
  return compareSettings(before, after).map((found) => ({ ...found, effect }));
};

/** The permission modes that approve nothing which `default` would ask about. */
const PROMPTING_MODES: readonly unknown[] = ['default', 'dontAsk', 'plan'];

export const compareModes: Comparison<'mode'> = (before, after) => {
  const [old, now] = [before?.value, after?.value];
  if ([old, now].every((mode) => mode === 'default' || mode === 'manual')) return [];
  const narrows = old === 'bypassPermissions' || (old === 'acceptEdits' && PROMPTING_MODES.includes(now));
  const effect = now === 'bypassPermissions' ? 'widens' : narrows ? 'narrows' : 'changes';
  return compareSettings(before, after).map((found) => ({ ...found, effect }));
};

export function compareSettings(before: Capability | undefined, after: Capability | undefined): Found[] {
  const [old, now] = [before?.value, after?.value];
  const isReordered = (): boolean =>
    after?.kind === 'setting' && after.isMisshapen === true && JSON.stringify(old) !== JSON.stringify(now);
  if (canonical(old) === canonical(now) && !isReordered()) return [];
  const latest = after ?? before;
  const { field = '', vocabulary } = latest ?? {};
  const name = latest && 'name' in latest ? latest.name : field;
  const key =
    name === latest?.id && latest.field
      ? `"${after?.at ? field : (before?.field ?? field)}"`
      : quoted(name, 'A setting');
  const values = { before: withoutSecrets(old, name), after: withoutSecrets(now, name) };
  return [
    { effect: 'changes', sentence: say`${key} ${howItChanges(old, now, name, vocabulary)}.`, ...values },
  ];
}

function howItChanges(
  before: unknown,
  after: unknown,
  key: string,
  vocabulary?: readonly string[],
): Sentence {
  if (isMap(before) || isMap(after)) return say`changes${edits(before, after, key)}`;
  const [old, now] = [withoutSecrets(before, key), withoutSecrets(after, key)];
  if (now === undefined) return say`is removed${was(old, vocabulary)}`;
  const [gained, lost] =
    isStrings(old) && isStrings(now) ? [missingFrom(old, now), missingFrom(now, old)] : [[], []];
  if (gained.length > 0 && lost.length > 0)
    return say`gains ${listed(gained, 'item')}, and loses ${listed(lost, 'item')}`;
  if (gained.length + lost.length > 0)
    return say`${gained.length > 0 ? 'gains' : 'loses'} ${listed([...gained, ...lost], 'item')}`;
  const value = quoted(fromDifference(now, old), old === undefined ? 'set' : 'different', vocabulary);
  return say`is now ${value}${was(fromDifference(old, now), vocabulary)}`;
}

/** Its value could be anything, a secret included, so only its name is shown. */
export const compareUnknown: Comparison<'unknown'> = (before, after) => {
  if (before && after && canonical(before.value) === canonical(after.value)) return [];
  const key = entry('The unknown key', (after ?? before)?.name, 'An unknown key');
  const verb = !before ? 'is new' : after ? 'changes' : 'is removed';
  return [{ effect: 'changes', sentence: say`${key} ${verb}, and it is not known what that does.` }];
};

export const compareUnread: Comparison<'unread'> = (before, after) => {
  const [old, now] = [before?.value, after?.value];
  if (JSON.stringify(old) === JSON.stringify(now)) return [];
  // Text that is not parsed may hold secrets in any form, so only data is shown.
  const where = after && [old ?? {}, now].every(isMap) ? edits(old, now) : '';
  const verb = !before ? 'is new' : after ? 'changes' : 'is removed';
  return [
    { effect: 'changes', sentence: say`This file ${verb}${where}. It ${(after ?? before)?.does ?? ''}.` },
  ];
};
