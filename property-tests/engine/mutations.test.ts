import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { uniqueBy } from '../../src/core/unique-by.js';
import { HOSTS } from '../../src/hosts/hosts.js';
import { checkFiles, compareFiles, listAuthority } from '../../src/index.js';
import { md } from '../../test/support/tree.js';
import { check } from '../settings.js';
import { CONFIG, EVERYTHING, filesOf, project } from './projects.js';

/** Values that no author means, and that code which expects a string, a list or a small map trips over. */
const ODD_VALUES = [
  ...[
    { toString: 1 },
    [{ toString: 1, valueOf: 1 }],
    { length: 1e9 },
    [],
    {},
    [[]],
    [null],
    null,
    '',
    -1,
    1e308,
    true,
  ]
    .concat([
      'f() '.repeat(3000),
      '$('.repeat(3000),
      '\\"'.repeat(3000),
      '('.repeat(3000),
      '(a+)+$',
      '../'.repeat(2000),
    ])
    .concat(['\0', '\uD800', '*', 'constructor'])
    .map((value) => JSON.stringify(value)),
  '{"__proto__": {"a": 1}}',
  `${'['.repeat(3000)}${']'.repeat(3000)}`,
  `${'{"a":'.repeat(3000)}1${'}'.repeat(3000)}`,
];

/** The generated files spell their values as JSON, in headers and in TOML too. */
const VALUE = /"[^"\n]*"(?!:)|\[[^[\]\n]*\](?!\n\w+ =)|\{[^{}\n]*\}|\btrue\b|\bfalse\b/g;
const KEY = /(?<=")[\w-]+(?=":)|^[\w-]+(?=:| =)/gm;

const replacing = (pattern, replacement) =>
  fc.tuple(fc.nat(), replacement).map(([which, text]) => (content) => {
    const matches = [...content.matchAll(pattern)];
    const match = matches[which % matches.length];
    return match
      ? content.slice(0, match.index) + text + content.slice(match.index + match[0].length)
      : content;
  });

const mutation = fc.oneof(
  { weight: 6, arbitrary: replacing(VALUE, fc.constantFrom(...ODD_VALUES)) },
  replacing(KEY, fc.constantFrom('__proto__', 'constructor', 'toString', 'name', 'hooks', 'env', '')),
  replacing(/./gs, fc.constantFrom('', '"', '{', ']', ':', '\n', '\r', '\t', '#', '\u00A0', '---', '\uFEFF')),
);

test('no mutation of a sound project makes the engine throw', () => {
  const verdicts = new Set();
  check(
    fc.property(
      project,
      fc.array(fc.tuple(fc.nat(), mutation), { minLength: 10, maxLength: 25 }),
      (given, edits) => {
        const sound = filesOf(given);
        const [mutated, paths] = [{ ...sound }, Object.keys(sound)];
        for (const [which, mutate] of edits) {
          const path = paths[which % paths.length];
          mutated[path] = mutate(mutated[path]);
        }
        const options = { config: CONFIG };
        const comparisons = [compareFiles(sound, mutated, options), compareFiles(mutated, {}, options)];
        const results = [checkFiles(mutated, options), listAuthority(mutated, options), ...comparisons];
        expect(JSON.parse(JSON.stringify(results))).toEqual(results);
        for (const { verdict } of comparisons) verdicts.add(verdict);
      },
    ),
    { numRuns: 30 },
  );
  expect([...verdicts]).toEqual(expect.arrayContaining(['review', 'block']));
});

const SKILL = '---\nname: "a"\ndescription: "b"\nmetadata: {"a": "b"}\n---\nBody\n';

// Many edits at once mostly break a file's syntax, after which little code sees its values.
test.each(Object.entries(filesOf(EVERYTHING)).concat([['.agents/skills/a/SKILL.md', SKILL]]))(
  'no odd value at any one place in %s makes the engine throw',
  (path, text) => {
    const fixed = { 'p/.claude-plugin/plugin.json': '{"name":"p"}', [path]: text };
    const options = { config: CONFIG };
    for (const { 0: value, index } of text.matchAll(VALUE)) {
      for (const odd of ODD_VALUES.filter(({ length }) => length < 100)) {
        const files = { ...fixed, [path]: text.slice(0, index) + odd + text.slice(index + value.length) };
        expect(checkFiles(files, options).files).toBeGreaterThan(0);
        listAuthority(files, options);
        compareFiles(fixed, files, options);
      }
    }
  },
);

const FILE_OF_KIND = { skill: 'a/SKILL.md', prompt: 'a.prompt.md', instructions: 'a.instructions.md' };

const PLACES = HOSTS.flatMap(({ name, roots }) =>
  uniqueBy(roots, ({ reader }) => reader)
    .filter(({ kind, holds, reader }) => holds && kind !== 'unread' && reader.format === undefined)
    .map(({ path, kind, reader }) => ({ name, path: `${path}/${FILE_OF_KIND[kind] ?? 'a.md'}`, reader })),
);

test.each(PLACES)(
  'no map that lacks toString under any key of $path makes $name throw',
  ({ name, path, reader }) => {
    for (const key of fieldsOf(reader.profile).keys()) {
      for (const odd of ODD_VALUES.slice(0, 2)) {
        const lines = Object.entries({ name: 'a', description: 'b', [key]: odd }).map((pair) =>
          pair.join(': '),
        );
        const files = { [path]: md(...lines) };
        expect(checkFiles(files, { preset: name }).files).toBe(1);
        listAuthority(files, { preset: name });
        compareFiles({}, files, { preset: name });
      }
    }
  },
);
