import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare } from '../../src/conformance/compare.js';
import { reference } from '../../src/conformance/reference.js';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { PROFILE_NAMES, profiles } from '../../src/hosts/profiles.js';
import { decodeFrontmatter } from '../../src/index.js';
import { mixedDraftOf, soundDraft, withEntry } from '../generators/drafts.js';
import { refusedEntryOf } from '../generators/entries.js';
import {
  headerlessOf,
  invalidEncoding,
  malformedDelimiter,
  misspelledField,
  overlong,
  padded,
  tooManyTokens,
} from '../generators/file-faults.js';
import { faultyFile, soundFile } from '../generators/index.js';
import { forEachModel, MODELS } from '../generators/models/index.js';
import { parserTrap } from '../generators/parser-traps.js';
import { toSample } from '../generators/sample.js';
import { faultsOf } from '../generators/samples.js';
import { holdsKey } from '../generators/text.js';
import { nested, nesting } from '../generators/values.js';
import { style } from '../generators/yaml/style.js';
import { check, SETTINGS } from '../settings.js';
import { assertExpected, decode, diagnosticsOf } from './oracles.js';

const FAULTS = {
  ...faultsOf(MODELS['bundle-skill']),
  'a missing field': faultsOf(MODELS.agentskills)['a missing field'],
  'YAML that a parser can half read': forEachModel(parserTrap).map(toSample),
  'bytes that are not UTF-8': invalidEncoding,
  'a malformed delimiter, under strict': malformedDelimiter,
  'a misspelled field, under strict': misspelledField,
};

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
    const withOneHeader = soundDraft.filter(({ body }) => !holdsKey(body));
    check(fc.property(withOneHeader, (draft) => assertExpected({ ...toSample(draft), strict: true })));
  });

  test('with no header', () => {
    check(fc.property(forEachModel(headerlessOf), assertExpected));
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
    check(fc.property(fc.oneof(overlong, tooManyTokens), assertExpected), { numRuns: 12 });
  });
});

describe.each(Object.entries(MODELS).filter(([name]) => name !== 'structure'))('%s', (profile, model) => {
  const { fields, required = [] } = model;

  test('is modelled with the keys that it has', () => {
    expect(Object.keys(fields).sort()).toEqual([...fieldsOf(profiles[profile]).keys()].sort());
  });

  // One key at a time, so that even the rarest of its wrong values is drawn.
  test.each(Object.keys(fields).filter((key) => fields[key].refused))(
    'refuses each wrong value of %s',
    (key) => {
      const musts = required.map((must) => ({ key: must, written: [must, 'a'], style: [], faults: [] }));
      const draft = { model, entries: musts, style: [], bom: false, lineEndings: ['\n'], body: '' };
      const alone = refusedEntryOf(fc.constant(key), fields[key].refused, key).map((entry) =>
        toSample(withEntry(draft, entry, 0)),
      );
      check(fc.property(alone, assertExpected), { numRuns: 100 });
    },
  );

  test('reports independent faults in source order', () => {
    check(fc.property(mixedDraftOf(model).map(toSample), assertExpected));
  });
});

describe.each([...PROFILE_NAMES, 'structure'])('the published arbitraries of %s', (profile) => {
  test.each([
    ['sound', soundFile, true],
    ['faulty', faultyFile, false],
  ])('know the result of a %s file', (_, files, ok) => {
    const property = fc.property(files(profile), ({ content, expected }) => {
      expect(expected.ok).toBe(ok);
      expect(compare(expected, reference({ profile, content }), 3)).toBeUndefined();
      if (profile === 'structure') return;
      for (const strict of [undefined, true]) {
        const result = decodeFrontmatter({ source: 'a.md', content, profile, strict });
        expect(compare(expected, result, 3)).toBeUndefined();
      }
    });
    // There are twenty profiles, and most share their kinds of field.
    check(property, { numRuns: 80 });
  });
});

test('the arbitraries refuse a profile that they do not know', () => {
  expect(() => soundFile('__proto__')).toThrow(/Unknown profile.*structure/);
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
