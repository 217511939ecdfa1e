import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Draft, mixedDraft, mixedDraftOf, withEntry } from '../generators/drafts.js';
import { ignoredEntry } from '../generators/entries.js';
import { forEachModel } from '../generators/models/index.js';
import { mutant } from '../generators/mutations.js';
import { type Input, toSample } from '../generators/sample.js';
import { textSample } from '../generators/samples.js';
import { check } from '../settings.js';
import { decode, splitFile } from './oracles.js';

/** The result without its positions, which move when lines do. */
function verdict(draft: Draft) {
  const result = decode(toSample(draft));
  return result.ok
    ? result
    : result.diagnostics.map(({ code, field, expected }) => ({ code, field, expected }));
}

test('a valid unknown key changes nothing', () => {
  const drawn = forEachModel((model) => fc.tuple(mixedDraftOf(model), ignoredEntry(model)));
  const property = fc.property(drawn, fc.nat(7), ([draft, entry], index) => {
    expect(verdict(withEntry(draft, entry, index))).toStrictEqual(verdict(draft));
  });
  check(property);
});

test('the order of keys changes only the order of diagnostics', () => {
  const shuffled = mixedDraft.chain((draft) =>
    fc.tuple(
      fc.constant(draft),
      fc.shuffledSubarray([...draft.entries], { minLength: draft.entries.length }),
    ),
  );
  const property = fc.property(shuffled, ([draft, entries]) => {
    const before = verdict(draft);
    const reordered = Array.isArray(before)
      ? entries.flatMap(({ key }) => before.filter(({ field }) => field === key))
      : before;
    expect(verdict({ ...draft, entries })).toStrictEqual(reordered);
  });
  check(property);
});

test('LF and CRLF agree', () => {
  const withEnding = ({ profile, content }: Input, ending: string) => {
    const result = decode({ profile, content: content.replace(/\r*\n/g, ending) });
    if (result.ok) return { ...result, body: result.body.replaceAll(ending, '\n') };
    return result.diagnostics.map(({ code, field, line, column }) => ({ code, field, line, column }));
  };
  const property = fc.property(fc.oneof(textSample, mutant), (input) => {
    expect(withEnding(input, '\r\n')).toStrictEqual(withEnding(input, '\n'));
  });
  check(property, { numRuns: 400 });
});

test('a byte order mark before a header changes nothing', () => {
  const unmarked = textSample.filter(
    ({ content }) => content.startsWith('-') && splitFile(content).header !== undefined,
  );
  const property = fc.property(unmarked, (input) => {
    expect(decode({ ...input, content: `\uFEFF${input.content}` })).toStrictEqual(decode(input));
  });
  check(property);
});
