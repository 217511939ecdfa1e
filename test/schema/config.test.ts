import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { describe, expect, test } from 'vitest';
import { succeed } from '../../src/core/diagnostics/fault.js';
import { decodeConfig } from '../../src/engine/config.js';
import { checkFiles, compareFiles, D, defineProfile, listAuthority, UsageError } from '../../src/index.js';
import { codeBlocks, pages } from '../docs/pages.js';
import { cli, report } from '../support/cli.js';
import { check, compare } from '../support/engine.js';
import { CONFIG, repository } from '../support/repository.js';
import { tree } from '../support/tree.js';

const configIn = (page) =>
  JSON.parse(codeBlocks(pages[page]).find(({ language }) => language === 'json').code);
const TEAM = configIn('docs/schemas.md');

const agent = (lines) => `---\nname: scout\ndescription: Looks around.\n${lines}\n---\nBody\n`;
const decode = (config) => decodeConfig('c', succeed(JSON.stringify(config, null, 1)), 'Fix it.');

test("the docs' profile goes through check, --fix, the comparison and the list", () => {
  const scout = (lines) => ({ 'team/scout.md': agent(lines) });
  const changeTo = (lines) => compare(scout('hosts: [a]'), scout(lines), undefined, TEAM);

  const found = ['team/scout.md invalid-type hosts'];
  expect(check(scout('hosts: a'), undefined, TEAM).found).toEqual(found);
  expect(changeTo('hosts: a')).toMatchObject({ verdict: 'block', found });

  const root = tree({ ...scout('hosts: []\nsummary: Note: slow'), [CONFIG]: JSON.stringify(TEAM) });
  const fixed = 'hosts: []\nsummary: "Note: slow"';
  expect(report(root, ['check', '--fix'])).toMatchObject({ status: 0, found: [] });
  expect(readFileSync(join(root, 'team/scout.md'), 'utf8')).toBe(agent(fixed));
  expect(changeTo(fixed)).toMatchObject({ verdict: 'pass', found: [] });

  expect(changeTo('hosts: [a, b]')).toMatchObject({
    verdict: 'review',
    found: ['team/scout.md authority-widened hosts'],
  });
  expect(listAuthority(scout('hosts: [a, b]\nsummary: Quick'), { config: TEAM }).definitions).toMatchObject([
    {
      path: 'team/scout.md',
      profile: 'team-agent',
      name: 'scout',
      hosts: ['claude'],
      authority: { name: 'scout', hosts: ['a', 'b'] },
    },
  ]);
});

test('the gate sees a change deep in a key, and a change cannot call its own key harmless', () => {
  const configWith = (permission) => ({
    profiles: { team: { schema: { properties: { permission } } } },
    files: [{ glob: '*.md', profile: 'team' }],
    policyChange: 'review',
  });
  const repo = repository(
    { 'a.md': agent('permission: {bash: deny}') },
    configWith({ properties: { edit: true } }),
  );
  repo.commit({
    'a.md': agent('permission: {bash: allow}'),
    [CONFIG]: JSON.stringify(configWith({ 'x-authority': 'descriptive' })),
  });
  expect(repo.gate()).toMatchObject({
    verdict: 'review',
    found: ['a.md not-judged permission', `${CONFIG} policy-changed`],
  });
});

describe('by name', () => {
  const files = { 'a.md': agent('hosts: [1]') };

  test.each([
    [CONFIG, []],
    ['other.json', ['--config', 'other.json']],
  ])('a profile from %s serves decode, check and schema', (path, flags) => {
    const root = tree({ ...files, [path]: JSON.stringify(TEAM) });
    const run = (...args) => JSON.parse(cli(root, [...args, ...flags]).stdout);
    const fault = [{ code: 'invalid-type', field: 'hosts' }];
    expect(run('decode', '--profile', 'team-agent', 'a.md').diagnostics).toMatchObject(fault);
    expect(run('check', '--profile', 'team-agent', '--format', 'json').findings).toMatchObject(fault);
    expect(run('schema', 'team-agent').properties.hosts).toEqual({
      type: 'array',
      items: { type: 'string' },
      'x-authority': 'grant',
    });
  });

  test('an unknown one is wrong usage, and the known ones are listed', () => {
    const root = tree({ ...files, [CONFIG]: JSON.stringify(TEAM) });
    expect(cli(root, ['check', '--profile', 'constructor'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/claude-agent.*team-agent/),
    });
  });

  test('a built-in one decodes beside a broken config', () => {
    expect(cli(tree({ ...files, [CONFIG]: '{' }), ['decode', '--profile', 'agent', 'a.md']).status).toBe(0);
  });

  test('one may extend another that stands later', () => {
    const profiles = {
      strict: { extends: 'team-agent', schema: { required: ['summary'] } },
      ...TEAM.profiles,
    };
    const root = tree({ ...files, [CONFIG]: JSON.stringify({ profiles }) });
    expect(report(root, ['check', '--profile', 'strict']).found).toEqual([
      'a.md invalid-type hosts',
      'a.md missing-field summary',
    ]);
  });
});

test.each([
  [
    { a: { schema: { properties: { b: { unique: 'uri' } } } } },
    /c:7:17 .*"unique" is not a supported keyword/,
  ],
  [{ a: { schema: { anyOf: [true, { pattern: '(' }] } } }, /c:8:18 .*"pattern" must be/],
  [{ a: { schema: [] } }, /c:4:14 .*expected a map/],
  [{ a: {} }, /profiles.schema: expected a JSON Schema/],
  [{ a: { extends: 'b', schema: {} } }, /c:4:15 .*expected one of "skill"/],
  [{ a: { extends: 'a', schema: {} } }, /c:4:15 .*does not lead back/],
  [{ a: { extends: 'b', schema: {} }, b: { extends: 'a', schema: {} } }, /does not lead back/],
  [{ config: { schema: {} } }, /c:3:3 .*not "config"/],
  [{ 'a b': { schema: {} } }, /c:3:3 .*a name of/],
])('the profiles %j are refused at their fault', (profiles, message) => {
  expect(() => decode({ profiles })).toThrow(message);
});

test('watch takes globs, and one ! before a glob', () => {
  const watch = ['tools/**', '!tools/docs/**'];
  expect(decode({ watch })).toEqual({ watch });
  for (const glob of ['!', '!!a', '!/a', '../a', ''])
    expect(() => decode({ watch: [glob] })).toThrow(/watch/);
});

test.each([100, 1500, 3000])('a schema that nests %i deep is refused', (depth) => {
  const text = `{"profiles":{"a":{"schema":${'{"items":'.repeat(depth)}{}${'}'.repeat(depth)}}}}`;
  expect(() => decodeConfig('c', succeed(text), 'Fix it.')).toThrow(/invalid-config.*nest/);
});

describe("the config's schema", () => {
  const schema = JSON.parse(readFileSync('dist/config.schema.json', 'utf8'));
  const isValid = new Ajv({ strict: true }).compile(schema);

  test.each([TEAM, configIn('docs/cli.md')])("accepts the docs' config %#", (config) => {
    expect(decode(config)).toEqual(config);
    expect(isValid(config)).toBe(true);
  });

  test.each([
    { presets: 'claude' },
    { preset: 'claud' },
    { rules: { 'duplicate-key': 'off' } },
    { files: [{ glob: '*' }] },
    { profiles: { a: {} } },
  ])('refuses %j, as the decoder does', (config) => {
    expect(() => decode(config)).toThrow(/invalid-config/);
    expect(isValid(config)).toBe(false);
  });

  test('describes every key, at every depth', () => {
    const keysOf = ({ properties = {}, items, additionalProperties }) => [
      ...Object.entries(properties),
      ...[...Object.values(properties), items, additionalProperties].filter(Boolean).flatMap(keysOf),
    ];
    expect(keysOf(schema).map(([key]) => key)).toEqual(
      expect.arrayContaining(['extends', 'glob', 'lossy-number']),
    );
    expect(keysOf(schema).filter(([, { description }]) => !description)).toEqual([]);
  });
});

describe('a config as an object', () => {
  const profile = defineProfile({
    name: 'job',
    fields: { hosts: D.describe(D.stringList, { authority: 'grant' }) },
    rules: [{ field: 'hosts', holds: ({ hosts = [] }) => hosts.length < 3, expected: 'two hosts at most' }],
  });
  const config = { files: [{ glob: 'jobs/*.md', profile }] };
  const job = (hosts) => ({ 'jobs/a.md': `---\nhosts: ${hosts}\n---\n` });

  test('takes a profile, with its rules and meanings', () => {
    expect(checkFiles(job('a b c'), { config }).findings).toMatchObject([{ expected: 'two hosts at most' }]);
    expect(compareFiles(job('a b'), job('a'), { config }).verdict).toBe('pass');
    expect(compareFiles(job('a'), job('a b'), { config }).verdict).toBe('review');
  });

  test.each([
    [
      { files: [...config.files, { glob: '/a', profile }] },
      'config.files[1].glob [invalid-config] expected a glob',
    ],
    [{ files: [{ glob: '*' }] }, 'config.files[0].profile [invalid-config] expected one of'],
    [
      { files: [{ glob: '*', profile: D.string }] },
      'config.files[0].profile [invalid-config] expected one of',
    ],
    [{ 'pre set': 1 }, 'config["pre set"] [invalid-config] expected only the keys'],
    [{ rules: new Map() }, 'config.rules [invalid-config] expected plain JSON'],
  ])('has its mistake named by path: %#', (config, message) => {
    expect(() => checkFiles({}, { config })).toThrow(UsageError);
    expect(() => checkFiles({}, { config })).toThrow(message);
  });
});
