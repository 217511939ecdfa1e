import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  D,
  decodeFrontmatter,
  defineProfile,
  FrontmatterDecodeError,
  formatDiagnostic,
  profiles,
} from '../../src/index.js';
import { OWNED_KEYS } from '../generators/models/index.js';
import { mutant } from '../generators/mutations.js';
import { textSample } from '../generators/samples.js';
import { nested, nesting } from '../generators/values.js';
import type { Node } from '../generators/yaml/node.js';
import { chooser, style } from '../generators/yaml/style.js';
import { blockPair } from '../generators/yaml/write.js';
import { check } from '../settings.js';
import { decode } from './oracles.js';

const MARKER = 'zqxj';

/** After every word but the owned keys, so that it is in every other key and in every value that has a word. */
function everywhere(content: string): string {
  return content.replace(/\p{L}[\p{L}-]*/gu, (word) => (OWNED_KEYS.includes(word) ? word : word + MARKER));
}

const placeMarker = fc.oneof(
  fc.constant(everywhere),
  fc
    .noBias(fc.nat())
    .map((at) => (content: string) => [...content].toSpliced(at % content.length, 0, MARKER).join('')),
);

test('a marker in any key or value reaches no message', () => {
  let timesReceived = 0;
  const property = fc.property(
    fc.oneof(textSample, mutant),
    placeMarker,
    fc.boolean(),
    ({ profile, content }, place, strict) => {
      const result = decode({ profile, content: place(content), strict });
      if (result.ok) return;
      const error = new FrontmatterDecodeError(result.diagnostics);
      const messages = [
        ...result.diagnostics.flatMap((diagnostic) => [
          diagnostic.expected,
          diagnostic.hint,
          diagnostic.field,
          formatDiagnostic(diagnostic),
        ]),
        error.message,
        inspect(error, { depth: null }),
      ];
      expect(messages.join('\n')).not.toContain(MARKER);
      if (result.diagnostics.some(({ received }) => received?.includes(MARKER))) timesReceived++;
    },
  );
  check(property, { numRuns: 1000 });
  // The marker must often be at the fault, or its absence from the messages shows nothing.
  expect(timesReceived).toBeGreaterThan(50);
});

const BUILT_INS = [Object, Array, String, Function].flatMap((type) => [type, type.prototype]);
const snapshot = () =>
  BUILT_INS.map((object) =>
    Reflect.ownKeys(object).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)?.value]),
  );

const PRISTINE = snapshot();

function assertOrdinary(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  expect(Object.getPrototypeOf(value)).toBe(Array.isArray(value) ? Array.prototype : Object.prototype);
  Object.values(value).forEach(assertOrdinary);
}

const magicName = fc.constantFrom('__proto__', 'constructor', 'prototype', 'toString');
const magicPath = fc.tuple(
  fc.array(magicName, { maxLength: 3 }),
  fc.oneof(magicName, fc.constant(null), fc.constant({ pairs: [['polluted', true]] } as const)),
);
const magicFile = fc
  .tuple(
    fc.oneof(magicName, fc.constantFrom('metadata', 'hooks', 'tools', 'paths')),
    magicPath,
    nesting(0, 1),
    style,
  )
  .map(([key, [path, leaf], steps, style]) => {
    const value = path.reduce<Node>((inner, name) => ({ pairs: [[name, inner]] }), nested(leaf, steps));
    return `---\n${blockPair([key, value], chooser(style))}\n---\n`;
  });

const ownsMagicKeys = defineProfile({
  name: 'magic',
  fields: { ['__proto__']: D.json, constructor: D.struct({ prototype: D.json }) },
});

test('no prototype changes', () => {
  const property = fc.property(
    fc.oneof({ arbitrary: magicFile, weight: 9 }, { arbitrary: magicName, weight: 1 }),
    (content) => {
      for (const profile of [...Object.values(profiles), ownsMagicKeys]) {
        assertOrdinary(decodeFrontmatter({ source: '__proto__', content, profile }));
      }
    },
  );
  check(property);
  expect(snapshot()).toEqual(PRISTINE);
});
