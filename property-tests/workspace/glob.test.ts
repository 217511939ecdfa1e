import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { anyCaseMatcher, subtreeMatcher } from '../../src/engine/glob.js';
import { check } from '../settings.js';

const pick = (text) => fc.constantFrom(...text.split(' '));
const join = (parts) => parts.join('');

/** A piece of a glob, with some text that it may well match. */
const piece = fc.oneof(
  pick('a b A é . .. / / - 😀 \n').map((text) => [text, text]),
  fc.tuple(
    pick(
      '* * ** **/ /** /**/ ? [ab] [^a] [!a] [[:alpha:]] {a,b} {a,*/b} {,a} {a..c} @(a|b*) ?(a) *(a|b) +(ab|/) !(a) !(*.b) !(a/b) *(a*(b)) \\b \\w \\* | + " $ ^ [ ] { } ,',
    ),
    fc.array(pick('a a b B É . /'), { maxLength: 2 }).map(join),
  ),
);
const example = fc
  .array(piece, { minLength: 1, maxLength: 6 })
  .map((pieces) => ({ glob: join(pieces.map(([glob]) => glob)), path: join(pieces.map(([, text]) => text)) }))
  .filter(({ glob }) => glob !== '/');

test('a glob matches just what it does in picomatch', () => {
  const outcomes = { true: 0, false: 0 };
  check(
    fc.property(example, ({ glob, path }) => {
      const bare = glob.replace(/\/$/, '');
      const paths = [
        path,
        path.toUpperCase(),
        `${path}/a`,
        `b/${path}`,
        `../${path}`,
        path.slice(1),
        glob,
        '',
      ];
      for (const [ours, theirs] of [
        [anyCaseMatcher(glob), picomatch(glob, { dot: true, flags: 'si' })],
        [subtreeMatcher(glob), picomatch([bare, `${bare}/**`], { dot: true, flags: 's' })],
      ]) {
        expect(paths.filter((each) => ours(each))).toEqual(paths.filter((each) => theirs(each)));
        outcomes[theirs(path)]++;
      }
    }),
    { numRuns: 1_000 },
  );
  expect(Math.min(outcomes.true, outcomes.false)).toBeGreaterThan(500);
});
