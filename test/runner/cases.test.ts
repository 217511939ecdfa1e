import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadCases } from '../../src/conformance/cases.js';

const FOLDER = 'test/conformance';
const cases = loadCases();
const repeats = (items) => items.filter((item, index) => items.indexOf(item) !== index);

test.each(readdirSync(FOLDER).filter((file) => file !== 'README.md'))(
  '%s is plain data on one topic',
  (file) => {
    const text = readFileSync(`${FOLDER}/${file}`, 'utf8');
    expect(text).not.toMatch(/[^\n \P{C}]|[^ \P{Z}]/u);
    for (const stored of JSON.parse(text)) {
      expect(Object.keys(stored)).toEqual(['id', 'profile', 'content', 'expect']);
      expect(stored.id).toMatch(new RegExp(`^${file.replace('.json', '')}/[a-z0-9-]+$`));
      expect(['skill', 'bundle-skill', 'agent']).toContain(stored.profile);
    }
  },
);

test('no two cases share an id or an input', () => {
  expect(repeats(cases.map(({ id }) => id))).toEqual([]);
  expect(repeats(cases.map(({ profile, content }) => `${profile} ${content}`))).toEqual([]);
});

test('no case holds a lone surrogate', () => {
  // JSON.stringify escapes a surrogate only if it is alone.
  expect(cases.filter((testCase) => /(?<!\\)\\ud[89a-f]/.test(JSON.stringify(testCase)))).toEqual([]);
});

test('the cases reach every code of the specification that the protocol and its profiles can give', () => {
  const [, section] = readFileSync('docs/specification.md', 'utf8').split(/^## (?:Codes|Protocol)$/m);
  const specified = [...section.matchAll(/^\| `([a-z-]+)`/gm)].map(([, code]) => code);
  const reached = cases.flatMap(({ expect }) => expect.diagnostics ?? []).map(({ code }) => code);
  expect(new Set([...reached, 'invalid-encoding', 'missing-field'])).toEqual(new Set(specified));
});
