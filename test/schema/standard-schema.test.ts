import { expect, test } from 'vitest';
import { D, defineProfile, profiles } from '../../src/index.js';
import { decodeHeader, faultsOf } from '../core/helpers.js';

const job = defineProfile({
  name: 'job',
  fields: {
    id: D.required(D.string),
    timeout: D.map(D.withDefault(D.integer, 5), (seconds) => seconds * 1000),
    steps: D.array(D.struct({ run: D.required(D.string) })),
  },
});
const validate = (data, profile = job) => profile['~standard'].validate(data);
const pathsOf = (data, profile) => validate(data, profile).issues.map(({ path }) => path);

test('every built-in profile is a Standard Schema', () => {
  for (const profile of Object.values(profiles)) {
    expect(profile['~standard']).toMatchObject({ version: 1, vendor: 'frontmatter-decoder' });
    expect(validate('text', profile)).toEqual({ issues: [{ message: 'Expected a map.', path: [] }] });
  }
});

test('it gives the metadata, and takes undefined for absent', () => {
  expect(validate({ id: 'a', steps: undefined, other: 1 })).toEqual({ value: { id: 'a', timeout: 5000 } });
  expect(validate({ 'argument-hint': ['file'] }, profiles.skill)).toEqual({
    value: { 'argument-hint': '[file]' },
  });
});

test('each issue has its path, and its message holds no data', () => {
  const data = { timeout: 'SECRET', steps: [{ run: 'a' }, {}] };
  expect(pathsOf(data)).toEqual([['id'], ['timeout'], ['steps', 1, 'run']]);
  expect(JSON.stringify(validate(data))).not.toContain('SECRET');
});

test('it refuses a lost restriction, as decoding does', () => {
  const agent = { name: 'a', description: 'b' };
  expect(pathsOf({ ...agent, disalowedTools: 'Bash' }, profiles['claude-agent'])).toEqual([
    ['disalowedTools'],
  ]);
  expect(pathsOf({ ...agent, disallowedTools: ['bash'] }, profiles['claude-agent'])).toEqual([
    ['disallowedTools', 0],
  ]);
  expect(validate({ disalowedTools: 'Bash' }, profiles.agent)).toEqual({ value: {} });
});

test('it refuses what is not plain data, or unfolds without end', () => {
  const cyclic = { id: 'a' };
  cyclic.self = cyclic;
  const doubled = Array.from({ length: 28 }).reduce((half) => [half, half], 0);
  expect(pathsOf({ id: 'a', steps: [new Map()] })).toEqual([['steps', 0]]);
  expect(validate(cyclic).issues[0].message).toMatch(/32 levels/);
  expect(validate({ id: 'a', doubled }).issues[0].message).toMatch(/100,000/);
});

test('D.standard takes a profile', () => {
  const outer = defineProfile({ name: 'outer', fields: { job: D.standard(job) } });
  expect(faultsOf(decodeHeader('job: {id: 1}', outer))).toEqual(['2:11 invalid-value job']);
});
