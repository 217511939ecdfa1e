import { expect, test } from 'vitest';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { D, defineProfile, fixFrontmatter, profiles } from '../../src/index.js';
import { decodeHeader, faultsOf, fileWith, metadataOf } from './helpers.js';

const meaningOf = (fields, key) =>
  fieldsOf(defineProfile({ name: 'team', extends: profiles.agent, fields })).get(key).meaning;

test('a meaning outlasts refine, map, union, required and a second description', () => {
  const hosts = D.describe(D.stringList, { description: 'Old.', authority: 'grant' });
  const wrapped = D.union(D.boolean, D.map(D.refine(hosts, Boolean, 'hosts'), Array.from));
  const fields = { hosts: D.required(D.describe(wrapped, { description: 'New.', authority: undefined })) };
  expect(meaningOf(fields, 'hosts')).toMatchObject({ description: 'New.', authority: { kind: 'grant' } });
});

test("a key that replaces a base's keeps its authority, unless it states one", () => {
  expect(meaningOf({ tools: D.array(D.string) }, 'tools').authority).toEqual({ kind: 'allow-list' });
  const tools = D.describe(D.stringList, { authority: 'grant' });
  expect(meaningOf({ tools }, 'tools').authority).toEqual({ kind: 'grant' });
});

test.each([
  [D.string, 'description: Use when: asked'],
  [D.describe(D.string, { freeText: true }), 'description: "Use when: asked"'],
])('the fixer quotes a declared field only if it is told', (description, header) => {
  const profile = defineProfile({ name: 'team', extends: profiles.agent, fields: { description } });
  const content = fileWith('description: Use when: asked');
  expect(fixFrontmatter({ source: 'a.md', content, profile }).content).toBe(fileWith(header));
});

test('a mistaken description throws when it is written', () => {
  expect(() => D.describe(D.string, { authority: 'allowlist' })).toThrow(/one of: descriptive, grant/);
  expect(() => D.describe(D.required(D.string), {})).toThrow(/Apply D.required last/);
});

test('a closed profile refuses an unowned key, and so does one that extends it unless it opens', () => {
  const closed = defineProfile({ name: 'closed', extends: profiles.agent, closed: true, fields: {} });
  const child = (options) =>
    defineProfile({ name: 'child', extends: closed, fields: { team: D.string }, ...options });
  const header = 'name: a\nteam: b\nowner: c';
  expect(faultsOf(decodeHeader(header, closed))).toEqual(['3:1 unknown-field', '4:1 unknown-field']);
  expect(faultsOf(decodeHeader(header, child()))).toEqual(['4:1 unknown-field']);
  expect(metadataOf(decodeHeader(header, child({ closed: false })))).toEqual({ name: 'a', team: 'b' });
});

test('a union of members that disagree about authority has none, and keeps the rest', () => {
  const member = (authority) => D.describe(D.stringList, { authority, description: 'Tools.' });
  const { meaning } = fieldsOf(
    defineProfile({ name: 'a', fields: { v: D.union(member('grant'), member('deny-list')) } }),
  ).get('v');
  expect(meaning).toEqual({ description: 'Tools.', listNotation: true });
});

test('a second description changes only what it gives', () => {
  const first = { description: 'A note.', freeText: true };
  const v = D.describe(D.describe(D.string, first), { authority: 'descriptive' });
  expect(fieldsOf(defineProfile({ name: 'a', fields: { v } })).get('v').meaning).toStrictEqual({
    ...first,
    authority: { kind: 'descriptive' },
  });
});
