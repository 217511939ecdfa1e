// The words for each way in which two capabilities differ, and the values that go with them.
import type { Difference, Edit } from '../../authority/difference.js';
import { missingFrom } from '../../authority/tool-lists.js';
import { canonical, isMap, isStrings } from '../../authority/values.js';
import { maskCommand, maskData } from '../mask/index.js';
import { actionOf, edits, placeOfPlugin, shownOfProgram, sourceOfPlugin } from './actions.js';
import { entry, fromDifference, listed, ofTexts, quoted, type Sentence, say, was } from './sentence.js';

type Of<Code> = Difference & { readonly code: Code };

export const VERBS: Readonly<Record<Edit, string>> = {
  added: 'is new',
  edited: 'changes',
  removed: 'is removed',
};

/** `subject` starts a sentence, as "The agent" does. */
export function wordDifference(difference: Difference, subject: Sentence): Sentence {
  const { effect, vocabulary, field = '' } = difference;
  const widens = effect === 'widens';
  const some = (items: readonly string[], noun: string) => listed(items, noun, vocabulary);
  const noun = 'of' in difference && difference.of === 'agents' ? 'agent' : 'tool';

  switch (difference.code) {
    case 'allow-list':
    case 'deny-list': {
      const items = widens === (difference.code === 'allow-list') ? difference.added : difference.removed;
      return say`${subject} can ${widens ? 'now' : 'no longer'} use ${some(items, noun)}.`;
    }
    case 'limited':
      return say`${subject} can now use ${difference.after.length > 0 ? say`only ${some(difference.after, noun)}` : `no ${noun}`}.`;
    case 'unlimited':
      return say`${subject} can now use every ${noun}${difference.except.length > 0 ? say` except ${some(difference.except, noun)}` : ''}.`;
    case 'inherited':
      return say`${subject} can now use the tools of whichever agent runs it.`;
    case 'unlimited-fork':
      return say`${subject} runs in a fork with no list, so it can use every tool.`;
    case 'grants':
      return widens
        ? say`${subject} now pre-approves ${some(difference.added, 'item')}.`
        : say`${subject} no longer pre-approves ${some(difference.removed, 'item')}.`;
    case 'denials':
    case 'prompts': {
      const verb = difference.code === 'prompts' ? 'asks before' : 'denies';
      return widens
        ? say`${subject} no longer ${verb} ${some(difference.removed, 'item')}.`
        : say`${subject} now ${verb} ${some(difference.added, 'item')}.`;
    }
    case 'exceptions':
      return say`"${field}" ${gainsAndLosses(difference, 'item')}. It has an exception, so that may permit more.`;
    case 'order':
      return say`The order changes in "${field}", which ${effect === 'narrows' ? 'permits less' : 'may permit more'}.`;
    case 'first-rules': {
      const rules =
        difference.added.length > 0 ? say`, as changed by ${listed(difference.added, 'rule')}` : '';
      return say`${subject} can use all that the host's defaults allow${rules}.`;
    }
    case 'rules':
      return say`${subject}'s rules ${effect === 'narrows' ? 'permit less' : 'may permit more'}. It ${gainsAndLosses(difference, 'rule')}.`;
    case 'body-commands':
      return widens
        ? say`The body now runs ${listed(difference.added, 'new command')}.`
        : say`The body no longer runs ${listed(difference.removed, 'command')}.`;
    case 'switch':
      return difference.after === undefined
        ? say`"${field}" is no longer ${String(difference.before)}.`
        : say`"${field}" is now ${String(difference.after)}.`;
    case 'setting':
    case 'program':
      return wordSetting(difference);
    case 'hook':
      return wordHook(difference);
    case 'server':
      return wordServer(difference);
    case 'plugin':
      return wordPlugin(difference, subject);
    case 'unknown-key':
      return say`${entry('The unknown key', difference.name, 'An unknown key')} ${VERBS[difference.edit]}, and it is not known what that does.`;
    case 'unread': {
      const keys =
        difference.keys.length > 0 ? { ...listed(difference.keys, ''), before: ' at ', instead: '' } : '';
      return say`This file ${VERBS[difference.edit]}${keys}. It ${difference.does}.`;
    }
  }
}

function gainsAndLosses(
  { added, removed }: Record<'added' | 'removed', readonly string[]>,
  noun: string,
): Sentence {
  const [gains, loses] = [say`gains ${listed(added, noun)}`, say`loses ${listed(removed, noun)}`];
  return added.length === 0 ? loses : removed.length === 0 ? gains : say`${gains}, and ${loses}`;
}

function wordSetting(difference: Of<'setting' | 'program'>): Sentence {
  const { code, field, name, before, after, vocabulary } = difference;
  const key = field ? `"${field}"` : quoted(name, 'A setting');
  const show = (value: unknown): unknown => shownOfSetting(difference, value);
  const [old, now] = [show(before), show(after)];
  if (code === 'program') {
    const [ran, runs] = [before, after].map((side) => (isMap(side) ? actionOf(side) : show(side)));
    if (runs === undefined) return say`${key} is removed${was(ran)}.`;
    if (canonical(runs) !== canonical(ran))
      return say`${key} now runs ${quoted(fromDifference(runs, ran), 'a new command')}${was(fromDifference(ran, runs))}.`;
  }
  if (isMap(before) || isMap(after) || canonical(old) === canonical(now))
    return say`${key} ${edits(before, after, show)}.`;
  if (now === undefined) return say`${key} is removed${was(old, vocabulary)}.`;
  const items = isStrings(old) &&
    isStrings(now) && { added: missingFrom(old, now), removed: missingFrom(now, old) };
  if (items && items.added.length + items.removed.length > 0)
    return say`${key} ${gainsAndLosses(items, 'item')}.`;
  const value = quoted(fromDifference(now, old), old === undefined ? 'set' : 'different', vocabulary);
  return say`${key} is now ${value}${was(fromDifference(old, now), vocabulary)}.`;
}

function shownOfSetting({ code, name }: Of<'setting' | 'program'>, value: unknown): unknown {
  if (code === 'setting') return maskData(value, name);
  // A key such as `apiKeyHelper` speaks of a secret, but holds a command.
  if (Array.isArray(value) && value.some(isMap)) return value.map(shownOfProgram);
  return isMap(value) ? shownOfProgram(value) : maskData(value);
}

function wordHook({ event, matcher, added, removed, vocabulary }: Of<'hook'>): Sentence {
  const on = matcher === '' ? '' : say` on ${quoted(matcher, 'some calls', vocabulary)}`;
  const hook = say`${quoted(event, 'custom', vocabulary)} hook${on}`;
  const [old, now] = [removed.map(actionOf), added.map(actionOf)];
  if (now.length === 0) return say`The ${hook} no longer runs ${ofTexts(old, 'command')}.`;
  if (old.length === 0) return say`A new ${hook} runs ${ofTexts(now, 'command')}.`;
  if (missingFrom(old, now).length === 0)
    return say`The ${hook} ${edits(removed[0], added[0], shownOfProgram)}.`;

  const beside = (commands: readonly string[], others: readonly string[]) =>
    ofTexts(
      commands.map((command, index) => fromDifference(command, others[index])),
      '',
    );
  const earlier = { ...beside(old, now), before: ' (was ', after: ')', instead: '' };
  return say`The ${hook} now runs ${{ ...beside(now, old), instead: 'something else' }}${earlier}.`;
}

function wordServer({ name, before, after }: Of<'server' | 'plugin'>): Sentence {
  const server = entry('Server', name, 'A server');
  if (after === undefined) return say`${server} is removed.`;
  if (before !== undefined) return say`${server} ${edits(before, after, shownOfProgram)}.`;
  return say`${server} is new${{ ...ofTexts([actionOf(after)], ''), before: ', and starts ', instead: '' }}.`;
}

function wordPlugin({ name, before, after }: Of<'server' | 'plugin'>, subject: Sentence): Sentence {
  const plugin = entry('Plugin', name, 'A plugin');
  if (after === undefined) return say`${plugin} is no longer listed.`;
  const place = placeOfPlugin(after);
  if (before === undefined)
    return say`${subject} installs from ${quoted(place, 'the place that its entry names')}.`;
  const [old, now] = [sourceOfPlugin(before), sourceOfPlugin(after)];
  return old.place === now.place && old.pin !== now.pin
    ? say`${plugin} now installs ${quoted(now.pin || 'the latest', 'another version')}${was(old.pin || 'the latest')} from ${quoted(now.place, 'the same place')}.`
    : say`${plugin} now installs from ${quoted(place, 'another place')}${was(placeOfPlugin(before))}.`;
}

/** What a list gains and loses, or any other value before and after. All of them are masked. */
export interface Values {
  readonly added?: readonly string[] | undefined;
  readonly removed?: readonly string[] | undefined;
  readonly before?: unknown;
  readonly after?: unknown;
}

export function valuesOf(difference: Difference): Values {
  if (difference.code === 'hook')
    return { added: difference.added.map(actionOf), removed: difference.removed.map(actionOf) };
  if ('added' in difference)
    return { added: difference.added.map(maskCommand), removed: difference.removed.map(maskCommand) };
  const show = (value: unknown): unknown => {
    if (difference.code === 'setting' || difference.code === 'program')
      return shownOfSetting(difference, value);
    return difference.code === 'server' ? shownOfProgram(value) : maskData(value);
  };
  return {
    ...('before' in difference && { before: show(difference.before) }),
    ...('after' in difference && { after: show(difference.after) }),
  };
}
