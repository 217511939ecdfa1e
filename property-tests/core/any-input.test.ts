import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type ProfileName, profiles } from '../../src/index.js';
import { malformedDelimiter } from '../generators/file-faults.js';
import { mutant, noise } from '../generators/mutations.js';
import type { Input } from '../generators/sample.js';
import { textSample } from '../generators/samples.js';
import { check } from '../settings.js';
import { assertExactBody, assertMetadataOrDiagnostics, assertPositions, decode } from './oracles.js';
import { assertJsYamlAgrees } from './second-opinion.js';
import { assertStableYamlAgrees } from './stable-yaml.js';

const MANY = { numRuns: 500 };

// Single UTF-16 units, so that some surrogates stand alone.
const anyString = fc.string({
  unit: fc.oneof(fc.nat(0x7f), fc.nat(0xffff)).map((code) => String.fromCharCode(code)),
});

const anyText = fc.oneof(
  fc.oneof(textSample, mutant, noise).map(({ content }) => content),
  anyString,
  anyString.map((header) => `---\n${header}\n---\n`),
);

const anyBytes = fc
  .tuple(fc.oneof(fc.constant(''), anyText), fc.uint8Array({ maxLength: 4 }), fc.nat(99))
  .map(([text, bytes, at]) => Uint8Array.from([...Buffer.from(text)].toSpliced(at, 0, ...bytes)));

function inputOf<Content>(content: fc.Arbitrary<Content>): fc.Arbitrary<Input<Content>> {
  return fc.record({
    content,
    profile: fc.constantFrom(...(Object.keys(profiles) as ProfileName[])),
    strict: fc.boolean(),
  });
}

test.each([
  ['string', inputOf<string | Uint8Array>(anyText)],
  ['byte array', inputOf<string | Uint8Array>(anyBytes)],
])('no %s throws: each gives metadata or diagnostics, never both', (_, input) => {
  check(
    fc.property(input, (input) => assertMetadataOrDiagnostics(decode(input))),
    MANY,
  );
});

test('the same input gives the same result, whatever was decoded in between', () => {
  const property = fc.property(inputOf(anyText), inputOf(anyText), (input, other) => {
    const first = decode(input);
    decode(other);
    expect(decode(input)).toStrictEqual(first);
  });
  check(property);
});

test('the body is the exact suffix after the closing line', () => {
  check(
    fc.property(inputOf(anyText), (input) => assertExactBody(input.content, decode(input))),
    MANY,
  );
});

test('positions are ordered, lie in the file, and enclose the text received', () => {
  check(
    fc.property(fc.oneof(textSample, malformedDelimiter, inputOf(anyText)), (input) =>
      assertPositions(input.content, decode(input)),
    ),
    MANY,
  );
});

test('a header that is accepted means the same to js-yaml', () => {
  check(fc.property(fc.oneof(textSample, mutant, noise), assertJsYamlAgrees), MANY);
});

test('a header that is accepted means the same to the stable release of yaml', () => {
  check(fc.property(fc.oneof(textSample, mutant, noise), assertStableYamlAgrees), MANY);
});
