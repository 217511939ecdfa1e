// Keys that a host does not know, in a file that it loads all the same.
import type { Pair } from '../core/header/tree.js';
import { findMisspelledFields } from '../core/near-miss/misspelled.js';
import { nearestName } from '../core/near-miss/tool-names.js';
import type { Check, Match } from './fact.js';
import { type Reading, versionedTitleOf } from './reader.js';

/** `meant` is one of our own words, so it may be printed. */
export function strayKey({ key, keyAt: at }: Pair, known: readonly string[], reading: Reading): Match {
  const meant = nearestName(key, { names: known });
  return {
    at,
    expected: 'a key that the host knows',
    message: `${versionedTitleOf(reading)} does not know this key, and ignores it.`,
    remedy: meant && `Write "${meant}".`,
  };
}

/** The unknown keys at the top of a file and in its sections, but for those whose dotted path is in `handled`. */
export function strayKeys(handled: readonly string[]): Check {
  return {
    code: 'ignored-field',
    effect: 'harmless',
    when: (reading) =>
      reading.sections.flatMap(({ prefix, node, fields }) => {
        // The rule for misspelled keys reports those that would have restricted something.
        const misspelled = new Set(
          findMisspelledFields(node, fields).flatMap(({ at, loses }) => (loses ? at : [])),
        );
        const known = [...fields.keys()];
        return node.pairs
          .filter(({ key, keyAt }) => !fields.has(key) && !misspelled.has(keyAt))
          .filter(({ key }) => !handled.includes(prefix + key) && !/^([_$]|\/\/|comment)/i.test(key))
          .map((pair) => strayKey(pair, known, reading));
      }),
    message: 'It ignores a key that it does not know.',
    remedy: 'Correct the key or remove it, unless it is for another version.',
  };
}
