// Faults of a whole file: in its bytes or its delimiters, and the near misses that `strict` refuses.
import fc from 'fast-check';
import type { DiagnosticCode } from '../../src/core/diagnostics/diagnostic.js';
import { type Draft, soundDraft, soundDraftOf, withEntry } from './drafts.js';
import type { Entry } from './entries.js';
import { forEachModel } from './models/index.js';
import { type Model, ownedKeys } from './models/model.js';
import { type Expected, missingFields, type Sample, toSample } from './sample.js';
import { body, holdsKey } from './text.js';
import { style } from './yaml/style.js';

function refusedAt(code: DiagnosticCode, line: number): Expected {
  return { ok: false, diagnostics: [{ code, line, column: 1 }] };
}

const withoutBody = (draft: Draft): Sample => toSample({ ...draft, body: '' });
const LAST_LINE = /---(\r?\n)?$/;

export const unterminatedOf = (model: Model): fc.Arbitrary<Sample> =>
  fc
    .tuple(
      soundDraftOf(model).map(withoutBody),
      fc.constantFrom('', '--- \n', '----\n', '--\n', ' ---\n', '...\n', '---\r', '---a'),
    )
    .map(([{ content }, closer]) => ({
      profile: model.profile,
      content: content.replace(LAST_LINE, closer),
      expected: refusedAt('unterminated', 1),
    }));

/** A file whose first line is not exactly `---`. It is sound, unless the profile requires a key. */
export function headerlessOf(model: Model): fc.Arbitrary<Sample> {
  const diagnostics = missingFields(model, [], 1);
  const brokenOpener = fc
    .tuple(
      soundDraftOf(model).map(toSample),
      fc.constantFrom('', '# Title', '--- ', '--- a', '----', '--', ' ---', '---\ra', '\uFEFF\uFEFF---'),
    )
    .map(([{ content }, firstLine]) => content.replace('---', firstLine));
  const prose = body.filter((markdown) => !/^\uFEFF?---/.test(markdown));
  return fc.oneof(brokenOpener, brokenOpener, prose).map((content) => {
    const sound = {
      ok: true,
      metadata: { ...model.defaults },
      body: content,
      hasFrontmatter: false,
    } as const;
    return {
      profile: model.profile,
      content,
      expected: diagnostics.length > 0 ? { ok: false, diagnostics } : sound,
    };
  });
}

/** A comment above the first entry brings the header to `length` UTF-16 units. */
export function padded(draft: Draft, length: number): Sample {
  const headerLength = withoutBody(draft)
    .content.replace(LAST_LINE, '')
    .replace(/.*\r?\n/, '').length;
  const sample = toSample(draft);
  return { ...sample, content: sample.content.replace('\n', `\n${'#'.repeat(length - headerLength - 1)}\n`) };
}

export const overlong: fc.Arbitrary<Sample> = fc
  .tuple(soundDraft, fc.constantFrom(65_537, 65_538, 70_000))
  .map(([draft, length]) => ({ ...padded(draft, length), expected: refusedAt('limit-exceeded', 1) }));

export const tooManyTokens: fc.Arbitrary<Sample> = soundDraft.map((draft) => {
  const written = `x-key: [${'a,'.repeat(10_001)}]`;
  return toSample(
    withEntry(draft, { key: 'x-key', written, style: [], faults: [{ code: 'limit-exceeded' }] }, 0),
  );
});

// A stray continuation, Latin-1, an overlong form, a surrogate, past U+10FFFF, and UTF-16's signature.
const notUtf8 = fc.constantFrom('80', 'e920', 'c0af', 'eda080', 'f4908080', 'fffe');

export const invalidEncoding: fc.Arbitrary<Sample<Uint8Array>> = fc
  .tuple(soundDraft.map(toSample), notUtf8, fc.nat())
  .map(([{ profile, content }, hex, offset]) => {
    const at = offset % (content.length + 1);
    const parts = [
      Buffer.from(content.slice(0, at)),
      Buffer.from(hex, 'hex'),
      Buffer.from(content.slice(at)),
    ];
    return {
      profile,
      content: Uint8Array.from(Buffer.concat(parts)),
      expected: refusedAt('invalid-encoding', 1),
    };
  });

const NAME: Entry = { key: 'name', written: 'name: a', style: [], faults: [] };

export const malformedDelimiter: fc.Arbitrary<Sample> = fc
  .tuple(
    soundDraft,
    fc.constantFrom('--- ', ' ---', '----', '--- yaml', '\u200B---', '\n---', '# Title\n\n---'),
  )
  .map(([draft, opener]) => {
    const { profile, content } = toSample(withEntry(draft, NAME, 0));
    const expected = refusedAt('malformed-delimiter', opener.split('\n').length);
    return { profile, strict: true, content: content.replace('---', opener), expected };
  });

function misspellings(key: string): string[] {
  const always = [key.toUpperCase(), `_${key}`, `${key}-`, `${key}\u200B`];
  const edits = [key.slice(1), `${key}x`, `x${key.slice(1)}`, `${key[1]}${key[0]}${key.slice(2)}`];
  return key.length >= 8 ? [...always, ...edits] : always;
}

export const misspelledField: fc.Arbitrary<Sample> = forEachModel((model) => {
  const typos = ownedKeys(model).flatMap((field) => misspellings(field).map((key) => ({ key, field })));
  const otherKinds =
    model.profile === 'agent'
      ? { key: 'allowed-tools', field: 'tools' }
      : { key: 'tools', field: 'allowed-tools' };
  return fc.tuple(
    soundDraftOf(model).filter(({ body }) => !holdsKey(body)),
    fc.constantFrom(otherKinds, ...typos),
    style,
    fc.nat(7),
  );
}).map(([draft, { key, field }, style, index]) => {
  const entry: Entry = {
    key,
    written: [{ faulty: key }, 'a'],
    style,
    faults: [{ code: 'misspelled-field', field }],
  };
  return { ...toSample(withEntry(draft, entry, index)), strict: true };
});
