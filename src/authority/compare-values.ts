// How the capabilities that name no tools are compared.
import type { Capability, Handler, Hook } from './capability.js';
import type { Comparison, Found } from './compare.js';
import { actionOf, behaviourOf } from './programs.js';
import { HIDDEN, withoutSecrets } from './secrets.js';
import { asText, listed, type Quotation, quoted, type Sentence, say, was } from './sentence.js';
import { missingFrom } from './tool-lists.js';
import { canonical, inFull, isMap, isStrings, leavesOf } from './values.js';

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
  const narrows = old === 'bypassPermissions' || (old === 'acceptEdits' && PROMPTING_MODES.includes(now));
  const effect = now === 'bypassPermissions' ? 'widens' : narrows ? 'narrows' : 'changes';
  return compareSettings(before, after).map((found) => ({ ...found, effect }));
};

/** These only show something. Any other program, such as a wrapper, may be there to restrict. */
const DISPLAY_PROGRAM = /(statusLine|fileSuggestion|monitors)$/i;

export const comparePrograms: Comparison<'program'> = (before, after) => {
  const { name = '', field = '' } = after ?? before ?? {};
  const [old, now] = [before, after].map((side) => side && actionOf(side.value));
  const effect = after ? 'widens' : DISPLAY_PROGRAM.test(name) ? 'narrows' : 'changes';
  return compareSettings(before, after).map((found) => ({
    ...found,
    effect,
    ...(now !== undefined &&
      now !== old && { sentence: say`"${field}" now runs ${quoted(now, 'a new command')}${was(old)}.` }),
  }));
};

export const compareHooks: Comparison<'hook'> = (before, after) => {
  const { event = '', matcher = '', canBlock, vocabulary } = after ?? before ?? {};
  const [added, removed] = [handlersOnlyIn(after, before), handlersOnlyIn(before, after)];
  const [now, old] = [added.map(({ value }) => actionOf(value)), removed.map(({ value }) => actionOf(value))];
  const on = matcher === '' ? '' : say` on ${quoted(matcher, 'some calls', vocabulary)}`;
  const hook = say`${quoted(event, 'custom', vocabulary)} hook${on}`;
  const values = { at: added[0]?.at ?? after?.at, added: now, removed: old };

  if (added.length === 0) {
    const sentence = say`The ${hook} no longer runs ${listed(old, 'command')}.`;
    return removed.length === 0 ? [] : [{ effect: canBlock ? 'widens' : 'narrows', sentence, ...values }];
  }
  if (removed.length === 0) {
    return [{ effect: 'widens', sentence: say`A new ${hook} runs ${listed(now, 'command')}.`, ...values }];
  }
  const sentence =
    missingFrom(old, now).length > 0
      ? say`The ${hook} now runs ${{ ...listed(now, ''), instead: 'something else' }}${{ ...listed(old, ''), before: ' (was ', after: ')', instead: '' }}.`
      : say`The ${hook} changes${edits(removed.map(behaviourOf)[0], added.map(behaviourOf)[0])}.`;
  return [{ effect: 'widens', sentence, ...values }];
};

function handlersOnlyIn(hook: Hook | undefined, other: Hook | undefined): Handler[] {
  const known = new Set(other?.handlers.map((handler) => canonical(behaviourOf(handler))));
  return hook?.handlers.filter((handler) => !known.has(canonical(behaviourOf(handler)))) ?? [];
}

export const compareServers: Comparison<'server'> = (before, after) => {
  if (before && after && canonical(before.value) === canonical(after.value)) return [];
  const server = entry('Server', (after ?? before)?.name, 'A server');
  const values = { before: withoutSecrets(before?.value), after: withoutSecrets(after?.value) };
  if (!after) return [{ effect: 'narrows', sentence: say`${server} is removed.`, ...values }];
  const sentence = before
    ? say`${server} changes${edits(before.value, after.value)}.`
    : say`${server} is new${{ values: [asText(actionOf(after.value))], before: ', and starts ', instead: '' }}.`;
  return [{ effect: 'widens', sentence, ...values }];
};

export const compareCommands: Comparison<'command'> = (before, after) => {
  const [old = [], now = []] = [before, after].map((side) => side?.commands.map(({ text }) => text));
  const [added, removed] = [missingFrom(old, now), missingFrom(now, old)];
  if (added.length > 0) {
    const at = after?.commands.find(({ text }) => text === added[0])?.at;
    const sentence = say`The body now runs ${listed(added, 'new command')}.`;
    return [{ effect: 'widens', sentence, at, added, removed }];
  }
  const sentence = say`The body no longer runs ${listed(removed, 'command')}.`;
  return removed.length > 0 ? [{ effect: 'narrows', sentence, removed }] : [];
};

export const comparePlugins: Comparison<'plugin'> = (before, after, subject) => {
  if (before && after && canonical(before.value) === canonical(after.value)) return [];
  const plugin = entry('Plugin', (after ?? before)?.name, 'A plugin');
  const values = { before: withoutSecrets(before?.value), after: withoutSecrets(after?.value) };
  if (!after) return [{ effect: 'changes', sentence: say`${plugin} is no longer listed.`, ...values }];

  const [old, now] = [sourceOfPlugin(before?.value), sourceOfPlugin(after.value)];
  const place = quoted(
    placeOfPlugin(after.value),
    before ? 'another place' : 'the place that its entry names',
  );
  const sentence = !before
    ? say`${subject} installs from ${place}.`
    : old.place === now.place && old.pin !== now.pin
      ? say`${plugin} now installs ${quoted(now.pin || 'the latest', 'another version')}${was(old.pin || 'the latest')} from ${quoted(now.place, 'the same place')}.`
      : say`${plugin} now installs from ${place}${was(placeOfPlugin(before.value))}.`;
  return [{ effect: 'widens', sentence, ...values }];
};

/** `{ source: 'github', repo: 'a/b', ref: 'v1' }` gives `a/b v1`. */
export function placeOfPlugin(source: unknown): string {
  const { place, pin } = sourceOfPlugin(source);
  return pin === '' ? place : `${place} ${pin}`;
}

function sourceOfPlugin(source: unknown): { place: string; pin: string } {
  const shown = withoutSecrets(source);
  if (!isMap(shown)) return { place: inFull(shown), pin: '' };
  const { source: kind, ref, sha, version, ...where } = shown;
  const spelled = (parts: readonly unknown[]): string => parts.filter(Boolean).map(inFull).join(' ');
  return { place: spelled(Object.values(where)) || inFull(kind), pin: spelled([ref, sha, version]) };
}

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
  return say`is now ${quoted(now, old === undefined ? 'set' : 'different', vocabulary)}${was(old, vocabulary)}`;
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

function entry(noun: string, name: string | undefined, instead: string): Quotation {
  return { values: [asText(name ?? '')], before: `${noun} `, instead };
}

/** Each value that differs, as in `: args: a → b and env.TOKEN`. Of a secret only the key is shown. */
function edits(before: unknown, after: unknown, key = ''): Sentence {
  const [old, now] = [leavesOf(withoutSecrets(before, key)), leavesOf(withoutSecrets(after, key))];
  const texts = changedPaths(before, after).map((path) => {
    const [from, to] = [old.get(path), now.get(path)];
    if ([from, to].every((value) => value === undefined || value === HIDDEN)) return path;
    const shown = (from === undefined ? [to] : [from, to]).map((value) =>
      value === undefined ? 'none' : asText(value),
    );
    const change = shown.join(' → ');
    return path === '' ? change : `${path}: ${change}`;
  });
  return texts.length > 0 ? [{ ...listed(texts, ''), before: ': ', instead: '' }] : [];
}

function changedPaths(before: unknown, after: unknown): string[] {
  const [old, now] = [leavesOf(before), leavesOf(after)];
  return [...new Set([...now.keys(), ...old.keys()])].filter(
    (path) => canonical(old.get(path)) !== canonical(now.get(path)),
  );
}
