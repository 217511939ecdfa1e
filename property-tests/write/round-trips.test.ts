import fc from 'fast-check';
import jsYaml from 'js-yaml';
import { expect, test } from 'vitest';
import { D, decodeFrontmatter, defineProfile, encodeFrontmatter, yamlSafe } from '../../src/index.js';
import { soundDraft } from '../generators/drafts.js';
import { toSample } from '../generators/sample.js';
import { body, text } from '../generators/text.js';
import { check } from '../settings.js';
import { jsonValue } from './json.js';

const anything = defineProfile({ name: 'anything', fields: { value: D.json } });
const decode = (content, profile = anything) => decodeFrontmatter({ source: 'a.md', content, profile });

const anyUnits = fc.array(fc.nat(0xffff)).map((units) => String.fromCharCode(...units));

test('any string survives yamlSafe, in this decoder and in another parser', () => {
  check(
    fc.property(fc.oneof(text, anyUnits), (value) => {
      const line = `value: ${yamlSafe(value)}`;
      expect(line).not.toMatch(/[\r\n]/);
      expect(decode(`---\n${line}\n---\nBody`)).toEqual({
        ok: true,
        metadata: { value },
        body: 'Body',
        hasFrontmatter: true,
      });
      expect(jsYaml.load(line)).toEqual({ value });
    }),
    { numRuns: 1000 },
  );
});

test('any JSON value and any body survive encoding', () => {
  check(
    fc.property(jsonValue, body, fc.constantFrom('\n', '\r\n'), (value, body, lineEnding) => {
      const { content } = encodeFrontmatter({ profile: anything, fields: { value }, body, lineEnding });
      expect(decode(content)).toEqual({ ok: true, metadata: { value }, body, hasFrontmatter: true });
    }),
  );
});

test("a built-in profile's metadata survives encoding", () => {
  check(
    fc.property(soundDraft.map(toSample), ({ profile, expected }) => {
      const { content } = encodeFrontmatter({ profile, fields: expected.metadata, body: expected.body });
      expect(decode(content, profile)).toEqual(expected);
    }),
  );
});
