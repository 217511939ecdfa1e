import { describe, expect, test } from 'vitest';
import { D, defineProfile, profiles, toJsonSchema } from '../../src/index.js';
import { decodeHeader, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

const plan = defineProfile({
  name: 'plan',
  fields: { id: D.required(D.string), status: D.literal('open', 'complete'), owners: D.stringList },
  rules: [
    {
      field: 'owners',
      reads: ['status'],
      holds: ({ status, owners }) => status === 'complete' || owners !== undefined,
      expected: 'owners of a plan that is not complete',
      hint: 'Name one.',
    },
  ],
});

describe('a profile', () => {
  test('gives its own keys, in source order', () => {
    const metadata = metadataOf(decodeHeader('owners: ann, bo\nname: 1\nid: p1', plan));
    expect(Object.entries(metadata)).toEqual([
      ['owners', ['ann', 'bo']],
      ['id', 'p1'],
    ]);
  });

  test('shows nothing but its name', () => {
    expect(Object.entries(plan)).toEqual([['name', 'plan']]);
  });

  test('is held to the structural rules', () => {
    expect(faultsOf(decodeHeader('id: a\nid: b', plan))).toEqual(['3:1 duplicate-key id']);
  });

  test('may own __proto__, which reaches no prototype', () => {
    const profile = defineProfile({ name: 'odd', fields: { ['__proto__']: D.json } });
    const metadata = metadataOf(decodeHeader('__proto__: {admin: true}', profile));
    expect(Object.entries(metadata)).toEqual([['__proto__', { admin: true }]]);
    expect(metadata.admin).toBeUndefined();
  });

  test.each([
    ['a combinator that was not called', { fields: { tags: D.array } }, /tags is not a decoder/],
    ['a required field that is no decoder', { fields: { id: D.required({}) } }, /id is not a decoder/],
    ['an unknown name in extends', { extends: 'skil' }, /Unknown profile/],
    ['a name from the prototype in extends', { extends: 'constructor' }, /Unknown profile/],
    ['a rest that is no decoder', { rest: D.required(D.json) }, /rest is not a decoder/],
    ['both rest and closed', { rest: D.json, closed: true }, /no other keys for rest/],
  ])('with %s is a TypeError', (_, definition, message) => {
    const define = () => defineProfile({ name: 'faulty', ...definition });
    expect(define).toThrow(TypeError);
    expect(define).toThrow(message);
  });
});

describe('a rule', () => {
  const withRule = (rule) =>
    defineProfile({
      name: 'range',
      fields: { min: D.required(D.number), max: D.number, label: D.string },
      rules: [{ field: 'max', expected: 'a max above min', ...rule }],
    });
  const holds = ({ min, max }) => min < max;

  test('that is broken is reported in its own words, at the closer if its key is absent', () => {
    const result = decodeHeader('id: p1', plan);
    expect(faultsOf(result)).toEqual(['3:1 invalid-value owners']);
    expect(onlyDiagnosticOf(result)).toMatchObject({
      expected: 'owners of a plan that is not complete',
      hint: 'Name one.',
    });
  });

  test('that holds adds nothing', () => {
    expect(metadataOf(decodeHeader('min: 1\nmax: 2', withRule({ holds })))).toEqual({ min: 1, max: 2 });
  });

  test.each([
    ['is reported at the value of its key', 'min: 2\nmax: 1', ['3:6 invalid-value max']],
    [
      'runs beside other failures',
      'label: 1\nmin: 2\nmax: 1',
      ['2:8 invalid-type label', '4:6 invalid-value max'],
    ],
    ['is quiet if its key failed', 'min: 2\nmax: a', ['3:6 invalid-type max']],
    ['is quiet if a key it reads failed', 'min: a\nmax: 1', ['2:6 invalid-type min']],
    ['is quiet if a key it reads is missing', 'max: 1', ['3:1 missing-field min']],
    [
      'is quiet if that key is one of several',
      'label: 1\nmin: a',
      ['2:8 invalid-type label', '3:6 invalid-type min'],
    ],
  ])('%s', (_, header, faults) => {
    expect(faultsOf(decodeHeader(header, withRule({ holds, reads: ['min'] })))).toEqual(faults);
  });

  test('that names no other key runs whichever of them failed', () => {
    expect(faultsOf(decodeHeader('min: a\nmax: 1', withRule({ holds })))).toEqual([
      '2:6 invalid-type min',
      '3:6 invalid-value max',
    ]);
  });

  test('that throws is broken', () => {
    const profile = withRule({ holds: ({ label }) => label.length > 0 });
    expect(faultsOf(decodeHeader('min: 1\nmax: 2', profile))).toEqual(['3:6 invalid-value max']);
  });
});

describe('a profile that extends another', () => {
  const teamSkill = defineProfile({
    name: 'team-skill',
    extends: profiles.skill,
    fields: { team: D.required(D.string), effort: D.integer },
    rules: [{ field: 'team', holds: ({ team, name }) => team !== name, expected: 'another name' }],
  });

  test('has the keys of both, and its own replace those of the base', () => {
    const metadata = metadataOf(decodeHeader('name: a\nteam: b\neffort: 3', teamSkill));
    expect(metadata).toStrictEqual({ name: 'a', team: 'b', effort: 3 });
    expect(faultsOf(decodeHeader('team: b\neffort: high', teamSkill))).toEqual(['3:9 invalid-type effort']);
  });

  test('has the rules of both', () => {
    expect(faultsOf(decodeHeader('name: a\nteam: a\nmodel: large', teamSkill))).toEqual([
      '3:7 invalid-value team',
      '4:8 invalid-value model',
    ]);
  });

  test('keeps the required keys of the base', () => {
    const derived = defineProfile({ name: 'derived', extends: teamSkill, fields: {} });
    expect(faultsOf(decodeHeader('name: a', derived))).toEqual(['3:1 missing-field team']);
  });

  test('may name a built-in base', () => {
    const named = defineProfile({ name: 'named', extends: 'skill', fields: { team: D.string } });
    expect(metadataOf(decodeHeader('name: a\nteam: b', named))).toStrictEqual({ name: 'a', team: 'b' });
    expect(faultsOf(decodeHeader('model: large', named))).toEqual(['2:8 invalid-value model']);
  });

  test('leaves the base as it was', () => {
    expect(metadataOf(decodeHeader('team: 1\neffort: high', 'skill'))).toStrictEqual({ effort: 'high' });
  });
});

describe('rest', () => {
  const whole = defineProfile({ name: 'whole', extends: 'claude-skill', rest: D.json });
  const counts = defineProfile({ name: 'counts', fields: { id: D.string }, rest: D.integer });

  test('keeps the keys that no field owns, in source order', () => {
    const metadata = metadataOf(decodeHeader('version: 2\nallowed-tools: Read, Grep\ntags: [a]\nby:', whole));
    expect(JSON.stringify(metadata)).toBe(
      '{"version":2,"allowed-tools":["Read","Grep"],"tags":["a"],"by":null}',
    );
  });

  test('never takes a key whose own field refused it', () => {
    expect(faultsOf(decodeHeader('id: 1', counts))).toEqual(['2:5 invalid-type id']);
  });

  test('refuses a value at its place, without naming the key', () => {
    const diagnostic = onlyDiagnosticOf(decodeHeader('id: a\nsecret: x', counts));
    expect(diagnostic).toMatchObject({ code: 'invalid-type', line: 3, column: 9 });
    expect(JSON.stringify(diagnostic)).not.toContain('secret');
  });

  test('keeps the names of the prototype as plain data', () => {
    const metadata = metadataOf(decodeHeader('__proto__: {admin: true}\ntoString: 1\nconstructor: 2', whole));
    expect(Object.entries(metadata)).toEqual([
      ['__proto__', { admin: true }],
      ['toString', 1],
      ['constructor', 2],
    ]);
    expect(Object.getPrototypeOf(metadata)).toBe(Object.prototype);
  });

  const closed = defineProfile({ name: 'closed', closed: true });

  test.each([
    ['is inherited', { extends: counts }, { other: 1 }, { type: 'integer' }],
    [
      'is inherited by a profile that says that it is open',
      { extends: counts, closed: false },
      { other: 1 },
      { type: 'integer' },
    ],
    [
      "replaces the base's",
      { extends: counts, rest: D.map(D.number, String) },
      { other: '1' },
      { type: 'number' },
    ],
    ['opens a closed base', { extends: closed, rest: D.json }, { other: 1 }, {}],
    ['is dropped by a profile that closes its base', { extends: counts, closed: true }, undefined, false],
  ])('%s', (_, definition, metadata, additionalProperties) => {
    const profile = defineProfile({ name: 'derived', ...definition });
    expect(decodeHeader('other: 1', profile).metadata).toEqual(metadata);
    expect(toJsonSchema(profile).additionalProperties).toEqual(additionalProperties);
  });
});
