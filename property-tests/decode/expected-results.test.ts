import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mixedDraft, soundDraft, withEntry } from '../generators/drafts.js';
import { refusedEntryOf } from '../generators/entries.js';
import { padded } from '../generators/file-faults.js';
import { FIELDS } from '../generators/profiles.js';
import { toSample } from '../generators/sample.js';
import { FAULTS, headerless, oversized } from '../generators/samples.js';
import { nested, nesting } from '../generators/values.js';
import { style } from '../generators/yaml/style.js';
import { check, SETTINGS } from '../settings.js';
import { assertExpected, decode, diagnosticsOf } from './oracles.js';

describe('a sound file gives the metadata and the body that it was built from', () => {
  test('in any style', () => {
    check(fc.property(soundDraft.map(toSample), assertExpected), { numRuns: 1000 });
  });

  test('as UTF-8 bytes', () => {
    const bytes = soundDraft
      .map(toSample)
      .map((sample) => ({ ...sample, content: new TextEncoder().encode(sample.content) }));
    check(fc.property(bytes, assertExpected));
  });

  test('under strict', () => {
    // An empty header above a body that starts with a key is a near miss.
    const withKeys = soundDraft.filter(({ entries }) => entries.length > 0);
    check(fc.property(withKeys, (draft) => assertExpected({ ...toSample(draft), strict: true })));
  });

  test('with no header', () => {
    check(fc.property(headerless, assertExpected));
  });

  test('with a header of the greatest length', () => {
    check(
      fc.property(soundDraft, (draft) => assertExpected(padded(draft, 65_536))),
      { numRuns: 20 },
    );
  });

  test('with nesting of the greatest depth', () => {
    const property = fc.property(soundDraft, nesting(31, 31), style, (draft, steps, style) => {
      assertExpected(
        toSample(withEntry(draft, { key: 'x', written: ['x', nested('a', steps)], style, faults: [] }, 0)),
      );
    });
    check(property, { numRuns: 50 });
  });
});

describe('one injected fault refuses the file, with its code, field and position', () => {
  test.each(Object.entries(FAULTS))('%s', (_, faulty) => {
    const property = fc.property(faulty, (sample) => {
      expect(sample.expected.ok).toBe(false);
      assertExpected(sample);
    });
    check(property, { numRuns: 100 });
  });

  test('too many characters or tokens', () => {
    check(fc.property(oversized, assertExpected), { numRuns: 12 });
  });
});

// One key at a time, so that even the rarest of its wrong values is drawn.
describe.each(['bundle-skill', 'agent'] as const)('%s refuses each wrong value', (profile) => {
  test.each(Object.entries(FIELDS[profile]))('of %s', (key, kind) => {
    const alone = refusedEntryOf(key, kind).map((entry) =>
      toSample({ profile, entries: [entry], style: [], bom: false, lineEndings: ['\n'], body: '' }),
    );
    check(fc.property(alone, assertExpected), { numRuns: 150 });
  });
});

test('independent faults accumulate in source order', () => {
  check(fc.property(mixedDraft.map(toSample), assertExpected), { numRuns: 500 });
});

test('the generators reach every code that decoding can give', () => {
  const samples = Object.values(FAULTS).flatMap((faulty) => fc.sample(faulty, { ...SETTINGS, numRuns: 10 }));
  const codes = samples.flatMap((sample) => diagnosticsOf(decode(sample))).map(({ code }) => code);
  expect(new Set(codes)).toEqual(
    new Set([
      ...['invalid-encoding', 'unterminated', 'limit-exceeded', 'yaml-syntax', 'alias-or-merge-forbidden'],
      ...['unsupported-yaml', 'duplicate-key', 'root-type', 'invalid-type', 'invalid-value', 'missing-field'],
      ...['malformed-delimiter', 'misspelled-field'],
    ]),
  );
});
