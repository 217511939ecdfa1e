import { describe, expect, test } from 'vitest';
import { profiles } from '../../src/index.js';
import { decodeFile, decodeHeader, faultsOf, metadataOf } from './helpers.js';

const SHAPES = {
  missing: '',
  null: 'null',
  boolean: 'true',
  number: '7',
  string: 'word',
  list: '[a]',
  map: '{a: b}',
};

// A kind of field: a value as typed, what it decodes to, and the shapes that are of the right type.
const text = { typed: 'some-text', value: 'some-text', shapes: ['string'] };
const flag = { typed: 'false', value: false, shapes: ['boolean'] };
const looseFlag = { typed: 'Yes', value: true, shapes: ['boolean'] };
const list = { typed: 'Read, Web Docs', value: ['Read', 'Web Docs'], shapes: ['string', 'list'] };
const denyList = { typed: 'Edit Bash(rm *)', value: ['Edit', 'Bash(rm *)'], shapes: ['string', 'list'] };
const words = { ...list, value: ['Read', 'Web', 'Docs'] };
const denyWords = {
  typed: '[Edit Bash(rm *), Write]',
  value: ['Edit', 'Bash(rm *)', 'Write'],
  shapes: list.shapes,
};
const effort = { typed: '50', value: 50, shapes: ['string', 'number'] };
const tokens = { typed: '100000', value: 100_000, shapes: ['number'] };
const globs = { typed: 'a b/*.{c,h}, d', value: ['a b/*.{c,h}', 'd'], shapes: ['string', 'list'] };
const hint = { typed: '[file]', value: '[file]', shapes: ['missing', 'null', 'string', 'list'] };
const count = { typed: '12', value: 12, shapes: ['number'] };
const scalars = { typed: '{a: 1.0, b: [c]}', value: { a: 1 }, shapes: ['map'] };
const typedTexts = { typed: '{a: 1.0}', value: { a: '1.0' }, shapes: ['map'] };
const jsonMap = { typed: '{a: 1.0, b: [c]}', value: { a: 1, b: ['c'] }, shapes: ['map'] };
const jsonListOrMap = { ...jsonMap, shapes: ['list', 'map'] };
const word = (value) => ({ typed: value, value, shapes: ['string'] });

const skill = {
  name: text,
  description: text,
  model: text,
  agent: text,
  loop: text,
  license: text,
  'disable-model-invocation': flag,
  'user-invocable': flag,
  invocable: flag,
  'allowed-tools': list,
  'argument-hint': hint,
  metadata: scalars,
  context: word('fork'),
  effort: word('minimal'),
};

const claudeAgent = {
  name: text,
  description: text,
  model: text,
  initialPrompt: text,
  color: text,
  tools: words,
  skills: list,
  disallowedTools: denyWords,
  maxTurns: count,
  background: flag,
  hooks: jsonMap,
  mcpServers: jsonListOrMap,
  effort: effort,
  permissionMode: word('plan'),
  memory: word('user'),
  isolation: word('worktree'),
  omitClaudeMd: flag,
  autoCompactWindow: tokens,
  observer: text,
  observerMessage: text,
};

const FIELDS = {
  skill,
  'bundle-skill': { ...skill, tags: list },
  agent: {
    name: text,
    description: text,
    model: text,
    signal: text,
    tools: list,
    disallowedTools: denyList,
    maxTurns: count,
  },
  'claude-skill': {
    name: text,
    description: text,
    when_to_use: text,
    model: text,
    agent: text,
    license: text,
    compatibility: text,
    'disable-model-invocation': looseFlag,
    'user-invocable': looseFlag,
    background: looseFlag,
    'allowed-tools': words,
    arguments: list,
    'disallowed-tools': denyWords,
    disallowedTools: denyWords,
    paths: globs,
    'argument-hint': hint,
    hooks: jsonMap,
    metadata: jsonMap,
    context: word('fork'),
    effort: effort,
    shell: word('bash'),
  },
  'claude-agent': claudeAgent,
  agentskills: {
    name: text,
    description: text,
    license: text,
    compatibility: text,
    'allowed-tools': list,
    metadata: typedTexts,
  },
  'claude-plugin-agent': claudeAgent,
};

const REQUIRE_NAME_AND_DESCRIPTION = ['claude-agent', 'agentskills'];
const ALL_KEYS = [...new Set(Object.values(FIELDS).flatMap(Object.keys))];

test('each built-in profile stands under its own name', () => {
  expect(Object.keys(profiles)).toEqual(expect.arrayContaining(Object.keys(FIELDS)));
  expect(Object.values(profiles).map(({ name }) => name)).toEqual(Object.keys(profiles));
});

describe.each(Object.entries(FIELDS))('%s', (profile, fields) => {
  const entries = Object.entries(fields);
  const lines = entries.map(([key, { typed }]) => `${key}: ${typed}`);
  const complete = Object.fromEntries(entries.map(([key, { value }]) => [key, value]));

  /** The complete header, with `key` moved to the top and given another value. */
  const decodeWith = (key, typed) =>
    decodeHeader(
      [`${key}: ${typed}`, ...lines.filter((line) => !line.startsWith(`${key}:`))].join('\n'),
      profile,
    );
  const atValueOf = (key) => `2:${key.length + 3}`;

  test('decodes a complete file, by name and by value', () => {
    expect(metadataOf(decodeHeader(lines.join('\n'), profile))).toStrictEqual(complete);
    expect(metadataOf(decodeHeader(lines.join('\n'), profiles[profile]))).toStrictEqual(complete);
  });

  test('gives a minimal file no defaults', () => {
    const metadata = metadataOf(decodeHeader('name: a\ndescription: b', profile));
    expect(metadata).toStrictEqual({ name: 'a', description: 'b' });
  });

  test('ignores the keys of other profiles, and those of Object.prototype', () => {
    const unowned = [...ALL_KEYS.filter((key) => !(key in fields)), '__proto__', 'constructor', 'toString'];
    const header = [...lines, ...unowned.map((key) => `${key}: [.nan]`)].join('\n');
    // By default, another profile's spelling of a restriction is refused as a near miss.
    expect(metadataOf(decodeHeader(header, profile, { strict: false }))).toStrictEqual(complete);
  });

  if (REQUIRE_NAME_AND_DESCRIPTION.includes(profile)) {
    test.each([
      ['---\nname: a\n---\n', ['3:1 missing-field description']],
      ['---\ndescription: b\n\n# end\n---\n', ['5:1 missing-field name']],
      ['---\n---\n', ['2:1 missing-field name', '2:1 missing-field description']],
      ['No header', ['1:1 missing-field name', '1:1 missing-field description']],
    ])('requires a name and a description of %j', (content, faults) => {
      expect(faultsOf(decodeFile(content, profile))).toEqual(faults);
    });
  } else {
    test.each(['---\n---\n', 'No header'])('requires no key of %j', (content) => {
      expect(decodeFile(content, profile).metadata).toStrictEqual({});
    });
  }

  test.each(entries)('refuses every wrong shape of %s', (key, { shapes }) => {
    for (const [shape, typed] of Object.entries(SHAPES).filter(([shape]) => !shapes.includes(shape))) {
      expect(faultsOf(decodeWith(key, typed)), shape).toEqual([`${atValueOf(key)} invalid-type ${key}`]);
    }
  });

  const keysWhere = (holds) => entries.filter(([, kind]) => holds(kind)).map(([key]) => key);

  test.each(keysWhere((kind) => kind !== hint && kind.shapes.includes('string')))(
    'refuses an empty string as %s',
    (key) => {
      expect(faultsOf(decodeWith(key, '""'))).toEqual([`${atValueOf(key)} invalid-value ${key}`]);
    },
  );

  test.for(keysWhere((kind) => kind === flag))('takes no "yes" for %s', (key) => {
    expect(faultsOf(decodeWith(key, 'yes'))).toEqual([`${atValueOf(key)} invalid-type ${key}`]);
  });

  test.for(keysWhere((kind) => kind === denyWords))('refuses an item of %s that is no tool', (key) => {
    expect(faultsOf(decodeWith(key, '"- Bash"'))).toEqual([`${atValueOf(key)} invalid-value ${key}`]);
  });

  test.for(keysWhere((kind) => kind === denyList))('reads %s as a deny-list', (key) => {
    expect(faultsOf(decodeWith(key, list.typed))).toEqual([`${atValueOf(key)} invalid-value ${key}`]);
  });
});

test.each([
  ['claude-skill', 'user-invocable', '"true"', true],
  ['claude-skill', 'user-invocable', 'fAlSe', false],
  ['claude-agent', 'background', '"true"', true],
  ['claude-agent', 'background', "'false'", false],
])('%s takes %s: %s as its host does', (profile, key, typed, value) => {
  expect(metadataOf(decodeHeader(`${key}: ${typed}\nname: a\ndescription: b`, profile))[key]).toBe(value);
});
