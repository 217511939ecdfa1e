import fc from 'fast-check';
import { mixedDraft, soundDraft } from './drafts.js';
import {
  invalidEncoding,
  malformedDelimiter,
  missingField,
  misspelledField,
  overlong,
  tooManyTokens,
  unterminated,
} from './file-faults.js';
import { HEADER_FAULTS } from './header-faults.js';
import { parserTrap } from './parser-traps.js';
import { type Sample, toSample } from './sample.js';

/** A file whose first line is not exactly `---`. */
export const headerless: fc.Arbitrary<Sample> = fc
  .tuple(
    soundDraft.map(toSample),
    fc.constantFrom('', '# Title', '--- ', '--- a', '----', '--', ' ---', '---\ra', '\uFEFF\uFEFF---'),
  )
  .map(([{ profile, content: original }, firstLine]) => {
    const content = original.replace('---', firstLine);
    return { profile, content, expected: { ok: true, metadata: {}, body: content, hasFrontmatter: false } };
  });

/** Every way in which a file gets one fault, by name. */
export const FAULTS: Record<string, fc.Arbitrary<Sample<string | Uint8Array>>> = {
  ...Object.fromEntries(Object.entries(HEADER_FAULTS).map(([name, draft]) => [name, draft.map(toSample)])),
  'YAML that a parser can half read': parserTrap.map(toSample),
  'no closer': unterminated,
  'bytes that are not UTF-8': invalidEncoding,
  'a missing field': missingField,
  'a malformed delimiter, under strict': malformedDelimiter,
  'a misspelled field, under strict': misspelledField,
};

/** These cost a hundred times as much to decode, so they are drawn less often. */
export const oversized: fc.Arbitrary<Sample> = fc.oneof(overlong, tooManyTokens);

const anyDraft = fc.oneof(
  { withCrossShrink: true },
  soundDraft,
  mixedDraft,
  fc.oneof(...Object.values(HEADER_FAULTS)),
);

/** Small files that the conformance protocol can carry: text, a modelled profile, and not strict. */
export const textSample: fc.Arbitrary<Sample> = fc.oneof(
  { withCrossShrink: true },
  { arbitrary: anyDraft.map(toSample), weight: 18 },
  { arbitrary: headerless, weight: 1 },
  { arbitrary: unterminated, weight: 1 },
);

export const anySample: fc.Arbitrary<Sample<string | Uint8Array>> = fc.oneof(
  { withCrossShrink: true },
  { arbitrary: textSample, weight: 300 },
  { arbitrary: fc.oneof(...Object.values(FAULTS)), weight: 200 },
  { arbitrary: oversized, weight: 1 },
);
