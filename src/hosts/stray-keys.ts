// Keys that a host does not know, and keys whose values we do not read.
import type { Capability } from '../authority/capability.js';
import { programsBelowKeys } from '../authority/programs.js';
import { plainValue } from '../authority/values.js';
import { MAX_CHECKED_ITEMS } from '../core/file-limits.js';
import type { Pair } from '../core/header/tree.js';
import { findMisspelledFields } from '../core/near-miss/misspelled.js';
import { nearestName } from '../core/near-miss/tool-names.js';
import type { Check, Match, When } from './fact.js';
import { type Reading, versionedTitleOf } from './reader.js';
import { pairsIn } from './servers.js';

function unknownAmong(pairs: readonly Pair[], names: readonly string[], message: string): Match[] {
  return pairs
    .filter(({ key }) => !names.includes(key))
    .slice(0, MAX_CHECKED_ITEMS)
    .map(({ key, keyAt: at }) => {
      const meant = nearestName(key, { names });
      return { at, expected: 'a key that the host knows', message, remedy: meant && `Write "${meant}".` };
    });
}

/** For a file that the host drops if it has an unknown key at its top. */
export const REFUSED_KEY: Omit<Check, 'happens' | 'remedy'> = {
  code: 'unknown-field',
  effect: 'loses-file',
  when: (reading) =>
    unknownAmong(
      reading.source.root.pairs,
      [...reading.fields.keys()],
      `${versionedTitleOf(reading)} does not allow this key here.`,
    ),
  message: 'It refuses a key that it does not know.',
};

/** JSON has no comments, so people write them as keys. */
const IS_COMMENT = /^([_$]|\/\/|comment)/i;

interface Strays {
  readonly servers?: { readonly of: (reading: Reading) => readonly Pair[]; readonly keys: readonly string[] };
  /** Other rows, which say more about some of these keys. */
  readonly reportedBy?: readonly When[];
  /** The dotted paths of more keys that are not to be reported here. */
  readonly except?: readonly string[];
}

/** For a file that the host loads all the same: the unknown keys at its top, in its sections and in its servers. */
export function ignoredStrays({ servers, reportedBy = [], except = [] }: Strays): Check {
  const when: When = (reading) => {
    const message = `${versionedTitleOf(reading)} does not know this key, and ignores it.`;
    const misspelled = reading.sections.flatMap(({ node, fields }) =>
      findMisspelledFields(node, fields).filter(({ loses }) => loses),
    );
    const reported = new Set(
      [...misspelled, ...reportedBy.flatMap((other) => other(reading))].map(({ at }) => at),
    );
    const strays = (pairs: readonly Pair[], prefix: string, known: readonly string[]): Match[] =>
      unknownAmong(
        pairs.filter(({ key }) => !IS_COMMENT.test(key) && !except.includes(prefix + key)),
        known,
        message,
      );
    return [
      ...reading.sections.flatMap(({ prefix, node, fields }) =>
        strays(node.pairs, prefix, [...fields.keys()]),
      ),
      ...(servers?.of(reading).flatMap(({ value }) => strays(pairsIn(value), '', servers.keys)) ?? []),
    ].filter(({ at }) => !reported.has(at));
  };
  return {
    code: 'ignored-field',
    effect: 'harmless',
    when,
    message: 'It ignores a key that it does not know.',
    remedy: 'Correct the key or remove it, unless it is for another version.',
  };
}

/** The gate takes what is inside these keys for unknown: it reviews each change, watches its paths and prints no value. */
export function unreadKeys({ source: { root } }: Reading, keys: readonly string[]): Capability[] {
  return root.pairs
    .filter(({ key }) => keys.includes(key))
    .flatMap(({ key, value: node }) => {
      const entries = node.kind === 'map' ? node.pairs : [{ key: '*', value: node }];
      return entries.map(({ key: inner, value: at }): Capability => {
        const [name, value] = [`${key}.${inner}`, plainValue(at)];
        return { kind: 'unknown', id: name, name, at, value, ...programsBelowKeys(value) };
      });
    });
}
