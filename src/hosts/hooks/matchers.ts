// Hooks whose matcher never matches. That is decided by trying it on the host's names.
import { MAX_CHECKED_ITEMS } from '../../core/file-limits.js';
import { groupBy } from '../../core/group-by.js';
import { placesIn } from '../../core/header/places.js';
import { childOf, type ScalarNode } from '../../core/header/tree.js';
import { respelling } from '../../core/near-miss/tool-lists.js';
import { nearestName } from '../../core/near-miss/tool-names.js';
import { isShell, ownNameFor } from '../copied-names.js';
import type { Check, Match, When } from '../fact.js';
import { NOT_ALL_CHECKED } from '../mistakes.js';
import { titleOf, versionedTitleOf } from '../reader.js';
import { type Event, eventsOf, fieldOf, groupsOf, isKnown } from './read.js';
import { type Choice, choicesOfRegExp } from './regexp.js';
import type { Subjects } from './table.js';

/** A fact's `when` for the matchers that can leave a call out. An empty one and a star match every call. */
export function atMatcher(
  find: (matcher: ScalarNode, event: Event, index: number) => readonly Match[],
): When {
  return (reading) =>
    eventsOf(reading)
      .filter(isKnown)
      .flatMap((event) =>
        groupsOf(event)
          .flatMap((group) => childOf(group, 'matcher') ?? [])
          .filter((node) => node.kind === 'scalar')
          .filter(({ value, text }) => typeof value === 'string' && text !== '')
          .filter(
            ({ text }) =>
              !event.table.matchAll?.includes(text) || event.table.subjectsOf(event.key)?.refusesStar,
          )
          .flatMap((at, index) =>
            find(at, event, index).map((match) => ({ at, field: fieldOf(reading, event.key), ...match })),
          ),
      );
}

export const IDLE_MATCHER: Check = {
  code: 'ineffective-rule',
  effect: 'loses-restriction',
  when: atMatcher((matcher, event, index) => {
    const subjects = event.table.subjectsOf(event.key);
    if (!subjects || index > MAX_CHECKED_ITEMS) return [];
    const isGuard = event.table.guards.includes(event.key);
    const choices = index < MAX_CHECKED_ITEMS ? choicesOf(matcher.text, subjects) : 'too-complex';
    if (choices === 'too-complex') return isGuard ? [NOT_ALL_CHECKED] : [];
    const matches = choices === 'invalid' ? [INVALID] : idleChoices(choices, subjects, matcher, event);
    const expected = subjects.of === 'tool' ? 'a matcher that names a tool' : "one of the event's values";
    return matches.map((match) => ({ expected, ...match, ...(!isGuard && { effect: 'harmless' }) }));
  }),
  message: "A hook never runs if its matcher fits none of the host's names.",
  remedy: 'Write the names of tools, with "|" between them.',
};

const INVALID: Match = {
  message: 'These hooks never run, because the matcher is no valid regular expression.',
};

function choicesOf(
  text: string,
  { plainNames, isAnchored = false }: Subjects,
): ReturnType<typeof choicesOfRegExp> {
  if (!plainNames?.test(text)) return choicesOfRegExp(text, isAnchored);
  return Array.from(text.matchAll(/[^|,\s]([^|,]{0,200}[^|,\s])?/g), ({ 0: name, index: start }) => ({
    text: name,
    start,
    end: start + name.length,
    matches: (other: string) => other === name,
    isImpossible: name.includes(' '),
  })).slice(0, MAX_CHECKED_ITEMS);
}

function idleChoices(
  choices: readonly Choice[],
  subjects: Subjects,
  matcher: ScalarNode,
  event: Event,
): Match[] {
  const { names, others, retired = [] } = subjects;
  const isMatched = (name: string): boolean => choices.some(({ matches }) => matches(name));
  const idle = choices.filter(({ matches }) => !names.some(matches));
  const { text } = event.reading;

  // A choice that misses a tool loses nothing if another choice has that tool.
  const byNameMeant = groupBy(
    idle.filter(({ matches }) => !retired.some(matches)),
    (choice) => nameMeant(choice.text, subjects),
  );
  const missed = [...byNameMeant].flatMap(([meant, [choice]]): Match[] => {
    if (meant === undefined || !choice || isMatched(meant)) return [];
    const { 0: word = '', index = 0 } = /[\w-]+/.exec(choice.text) ?? {};
    const isMisspelled = word !== meant;
    const start = choice.start + index;
    const at = placesIn(text, matcher)(isMisspelled ? { start, end: start + word.length } : choice);
    const suggestion =
      isMisspelled && text.slice(at.start, at.end) === word ? respelling(at, meant) : undefined;
    return [{ at, ...whyMissed(choice.text, meant, event), suggestion }];
  });
  const globs = idle
    .filter(isFailingGlob)
    .map((choice) => ({ at: placesIn(text, matcher)(choice), ...GLOB }));
  if (missed.length + globs.length > 0 || idle.length < choices.length) return [...missed, ...globs];

  // A regular expression may fit a part of the name of a server's tool, which we cannot list.
  const isPlain = subjects.plainNames?.test(matcher.text) === true;
  const mayFitOther = (choice: Choice): boolean =>
    others !== undefined &&
    !choice.isImpossible &&
    (others.test(choice.text) || !(isPlain || /^\^?[\w-]+\$$/.test(choice.text)));
  return choices.some(mayFitOther) ? [] : [fitsNothing(choices, subjects, event)];
}

/** Whether a choice is written as a glob, and as a regular expression misses the names that it was meant for. */
function isFailingGlob({ text, matches }: Choice): boolean {
  return /^[\w-]{0,20}_\*[\w*-]{0,20}$/.test(text) && !matches(text.replaceAll('*', 'x'));
}

const GLOB: Match = {
  message: 'These hooks never run, because a matcher is a regular expression, in which a star only repeats.',
  remedy: 'Write ".*" in place of the star.',
};

/** The name that a choice starts with, or narrowly misses. */
function nameMeant(choice: string, { names, retired }: Subjects): string | undefined {
  const [, word = '', rest = ''] = /^\^?([\w-]*)(.*)/s.exec(choice) ?? [];
  if (names.includes(word)) return word;
  if (word === '' || !/^(\.\*)?\$?$|^[(: ]/.test(rest)) return undefined;
  // A word in lower case, such as `create`, may be meant for a server's tool.
  const copied = isShell(word) || /^[A-Z]/.test(word) ? ownNameFor(word, names) : undefined;
  return copied ?? nearestName(word, { names, ...(retired && { retired }) });
}

function whyMissed(choice: string, meant: string, { reading }: Event): Match {
  const never = `These hooks never run for ${meant}, because`;
  if (/^[\w-]+( +[\w-]+)+$/.test(choice))
    return {
      message: `${never} a space does not separate names in a matcher.`,
      remedy: 'Put "|" between them.',
    };
  if (/^\^?[\w-]+(\.\*)?\$?$/.test(choice)) {
    return {
      expected: `the name to be spelled "${meant}"`,
      message: `${never} ${titleOf(reading)} has no other name for it.`,
      remedy: `Change it to ${meant}.`,
    };
  }
  return {
    message: `${never} a matcher sees only the name, and none of the input.`,
    remedy: `Make the matcher ${meant} alone, and test the input in the hook.`,
  };
}

function fitsNothing(
  choices: readonly Choice[],
  { of, names, retired }: Subjects,
  { reading }: Event,
): Match {
  const host = versionedTitleOf(reading);
  if (of === 'value') {
    return {
      message: `These hooks never run, because the matcher fits none of the values that ${host} has for this event.`,
      remedy: `Write one of ${names.join(', ')}.`,
    };
  }
  if (choices.every(({ isImpossible }) => isImpossible))
    return { message: "These hooks never run, because a matcher sees only the tool's name." };
  // Another version may have such a tool, so the loss is not certain.
  const old = retired?.find((name) => choices.some(({ matches }) => matches(name)));
  return {
    effect: 'may-lose-restriction',
    message: `${host} ${old ? `no longer has ${old}` : 'has no tool of this name'}, so these hooks never run.`,
    remedy: 'Name one of its tools, or remove the hooks.',
  };
}
