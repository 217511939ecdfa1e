// How the capabilities that run or install something are compared.

import type { Handler, Hook } from './capability.js';
import type { Comparison } from './compare.js';
import { compareSettings } from './compare-values.js';
import { edits } from './edits.js';
import { actionOf, behaviourOf } from './programs.js';
import { withoutSecrets } from './secrets.js';
import { asText, entry, listed, type Quotation, quoted, say, was } from './sentence.js';
import { missingFrom } from './tool-lists.js';
import { canonical, fromDifference, inFull, isMap } from './values.js';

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
      now !== old && {
        sentence: say`"${field}" now runs ${quoted(fromDifference(now, old), 'a new command')}${was(fromDifference(old, now))}.`,
      }),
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
  const beside = (commands: readonly string[], others: readonly string[]): Quotation =>
    listed(
      commands.map((command, index) => fromDifference(command, others[index])),
      '',
    );
  const sentence =
    missingFrom(old, now).length > 0
      ? say`The ${hook} now runs ${{ ...beside(now, old), instead: 'something else' }}${{ ...beside(old, now), before: ' (was ', after: ')', instead: '' }}.`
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
