import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  checkFrontmatter,
  decodeFrontmatter,
  encodeFrontmatter,
  fixFrontmatter,
  updateFrontmatter,
} from '../../src/index.js';
import {
  carelessHeader,
  misspelledRestriction,
  prose,
  restriction,
  unseenHeader,
} from '../generators/near-misses.js';
import { text } from '../generators/text.js';
import { check } from '../settings.js';

const source = 'a.md';
const codesOf = (findings) => findings?.map(({ code }) => code);

/** What is left for a host that ends the header at the first three dashes. */
function readToFirstDashes(content, profile) {
  const [, header] = content.split('---');
  return decodeFrontmatter({ source, content: `---${header}\n---\n`, profile }).metadata;
}

test.each([
  ['malformed-delimiter', unseenHeader],
  ['misspelled-field', misspelledRestriction],
])('a restriction that does not apply is a %s, and nothing else', (code, slips) => {
  check(
    fc.property(slips, ({ content, profile }) => {
      expect(codesOf(checkFrontmatter({ source, content, profile }))).toEqual([code]);
      expect(codesOf(decodeFrontmatter({ source, content, profile, strict: true }).diagnostics)).toEqual([
        code,
      ]);
    }),
    { numRuns: 1000 },
  );
});

test('after a fix the restriction applies, or its loss is still reported', () => {
  let mended = 0;
  check(
    fc.property(
      fc.oneof({ arbitrary: carelessHeader, weight: 4 }, unseenHeader),
      ({ content, profile, key, value }) => {
        const { content: fixed, remaining } = fixFrontmatter({ source, content, profile });
        if (fixed === content || remaining.length > 0) return;
        mended++;
        expect(readToFirstDashes(fixed, profile)?.[key]).toEqual(value);
      },
    ),
    { numRuns: 2000 },
  );
  expect(mended).toBeGreaterThan(200);
});

test('a new file keeps its restriction, whatever text stands before it', () => {
  const words = fc.oneof(prose, text).filter((value) => value !== '' && value.isWellFormed());
  check(
    fc.property(restriction, words, words, ({ profile, key, value }, description, note) => {
      const fields = {
        name: 'a',
        description,
        [`x-${note}`.slice(0, 80).toWellFormed()]: [note],
        [key]: value,
      };
      const { content } = encodeFrontmatter({ profile, fields, body: '' });
      expect(readToFirstDashes(content, profile)).toMatchObject({ description, [key]: value });
    }),
  );
});

test('an update keeps the restriction that it finds or sets, or is refused', () => {
  let written = 0;
  const edit = fc.record({ description: prose, setsIt: fc.boolean() });
  check(
    fc.property(
      fc.oneof(carelessHeader, unseenHeader, misspelledRestriction),
      edit,
      (slip, { description, setsIt }) => {
        const { content, profile, key, value } = slip;
        const set = setsIt ? { [key]: value } : { description };
        const result = updateFrontmatter({ source, content, profile, set, strict: true });
        if (!result.ok) return;
        written++;
        expect(readToFirstDashes(result.content, profile)?.[key]).toEqual(value);
      },
    ),
    { numRuns: 2000 },
  );
  expect(written).toBeGreaterThan(20);
});
