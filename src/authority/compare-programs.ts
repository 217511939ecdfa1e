// How the capabilities that run or install something are compared.
import type { Handler, Hook } from './capability.js';
import type { Comparison } from './difference.js';
import { missingFrom } from './tool-lists.js';
import { canonical } from './values.js';

/** A program that does more than display something may be there to restrict, as a wrapper is. */
export const comparePrograms: Comparison<'program'> = (before, after, { name, isDisplayOnly }) => {
  if (canonical(before?.value) === canonical(after?.value)) return [];
  const effect = after ? 'widens' : isDisplayOnly ? 'narrows' : 'changes';
  return [{ code: 'program', effect, name, before: before?.value, after: after?.value }];
};

export const compareHooks: Comparison<'hook'> = (before, after, { event, matcher, canBlock }) => {
  const [gained, lost] = [handlersOnlyIn(after, before), handlersOnlyIn(before, after)];
  if (gained.length + lost.length === 0) return [];
  const [added = [], removed = []] = [gained, lost].map((side) => side.map(({ behaviour }) => behaviour));
  const effect = added.length > 0 || canBlock ? 'widens' : 'narrows';
  return [{ code: 'hook', effect, event, matcher, added, removed, at: gained[0]?.at ?? after?.at }];
};

function handlersOnlyIn(hook: Hook | undefined, other: Hook | undefined): Handler[] {
  const known = new Set(other?.handlers.map(({ behaviour }) => canonical(behaviour)));
  return hook?.handlers.filter(({ behaviour }) => !known.has(canonical(behaviour))) ?? [];
}

/** Whether something else still relies on a server that is removed is for the comparison of whole trees to say. */
export const compareServers: Comparison<'server'> = (before, after, { name }) => {
  if (before && after && canonical(before.value) === canonical(after.value)) return [];
  const effect = after ? 'widens' : 'narrows';
  return [{ code: 'server', effect, name, before: before?.value, after: after?.value }];
};

export const comparePlugins: Comparison<'plugin'> = (before, after, { name }) => {
  if (before && after && canonical(before.value) === canonical(after.value)) return [];
  const effect = after ? 'widens' : 'changes';
  return [{ code: 'plugin', effect, name, before: before?.value, after: after?.value }];
};

export const compareCommands: Comparison<'command'> = (before, after) => {
  const [old = [], now = []] = [before, after].map((side) => side?.commands.map(({ text }) => text));
  const items = {
    code: 'body-commands',
    added: missingFrom(old, now),
    removed: missingFrom(now, old),
  } as const;
  const at = after?.commands.find(({ text }) => text === items.added[0])?.at;
  if (at) return [{ ...items, effect: 'widens', at }];
  return items.removed.length > 0 ? [{ ...items, effect: 'narrows' }] : [];
};
