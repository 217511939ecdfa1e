import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadCases } from '../../../src/conformance/cases.js';
import { SUITES } from '../../../src/hosts/suites.js';

const FOLDER = 'test/conformance';
const cases = Object.keys(SUITES).flatMap(loadCases);
const repeats = (items) => items.filter((item, index) => items.indexOf(item) !== index);

test.each(readdirSync(FOLDER, { recursive: true }).filter((file) => file.endsWith('.json')))(
  '%s is plain data on one topic',
  (file) => {
    const text = readFileSync(`${FOLDER}/${file}`, 'utf8');
    const [topic, suite = 'robota'] = file.replace('.json', '').split('/').reverse();
    expect(text).not.toMatch(/[^\n \P{C}]|[^ \P{Z}]/u);
    for (const { also = {}, ...stored } of JSON.parse(text)) {
      expect(Object.keys(stored)).toEqual(['id', 'profile', 'content', 'expect']);
      expect(stored.id).toMatch(new RegExp(`^${topic}/[a-z0-9-]+$`));
      expect(SUITES[suite]).toContain(stored.profile);
      expect(Object.values(SUITES).flat()).toEqual(expect.arrayContaining(Object.keys(also)));
    }
  },
);

test.each(Object.keys(SUITES))('no two cases of %s share an id or an input', (suite) => {
  const own = loadCases(suite);
  expect(repeats(own.map(({ id }) => id))).toEqual([]);
  expect(repeats(own.map(({ profile, content }) => `${profile} ${content}`))).toEqual([]);
});

test('no case holds a lone surrogate', () => {
  // JSON.stringify escapes a surrogate only if it is alone.
  expect(cases.filter((testCase) => /(?<!\\)\\ud[89a-f]/.test(JSON.stringify(testCase)))).toEqual([]);
});

test('the cases reach every code of the specification that the protocol and its profiles can give', () => {
  const [, section] = readFileSync('docs/specification.md', 'utf8').split(/^## (?:Codes|Protocol)$/m);
  const specified = [...section.matchAll(/^\| `([a-z-]+)`/gm)].map(([, code]) => code);
  const reached = cases.flatMap(({ expect }) => expect.diagnostics ?? []).map(({ code }) => code);
  expect(new Set([...reached, 'invalid-encoding'])).toEqual(new Set(specified));
});
