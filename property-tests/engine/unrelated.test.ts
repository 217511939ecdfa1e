import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { HOSTS } from '../../src/hosts/hosts.js';
import { compareFiles, profiles } from '../../src/index.js';
import { md } from '../../test/support/tree.js';
import { check } from '../settings.js';
import { filesOf, project, WIDENINGS } from './projects.js';

const oneOf = (items) => fc.constantFrom(...new Set(items));

/** Each may make us guess at another set of hosts, and none says anything about another file. */
const unrelated = fc.record({
  path: oneOf([
    ...HOSTS.flatMap(({ folders, signs = [] }) => [
      ...folders.map((folder) => `${folder}/notes.md`),
      ...signs,
    ]),
    ...HOSTS.flatMap(({ roots }) => roots.flatMap(({ path, holds }) => (holds ? `${path}/logo.png` : []))),
    'README.md',
    'src/a.js',
  ]),
  folder: oneOf(['', '', 'p/']),
  sides: oneOf(['before', 'after', 'both']),
});

const PLACES = [
  ...HOSTS.flatMap(({ roots }) => roots).flatMap(({ path, kind, holds }) =>
    holds && ['skill', 'agent', 'command'].includes(kind)
      ? `${path}/${kind === 'skill' ? 'a/SKILL.md' : 'a.md'}`
      : [],
  ),
  'skills/a/SKILL.md',
  'p/skills/a/SKILL.md',
  'p/agents/a.md',
];

const entry = fc.tuple(
  oneOf([...Object.values(profiles).flatMap((profile) => [...fieldsOf(profile).keys()]), 'someday']),
  oneOf(['Bash', '[Read]', 'true', 'false', '1', 'a: b', '{bash: allow}', 'x'.repeat(1100)]),
);
const header = fc.option(
  fc.array(entry, { maxLength: 2 }).map((entries) => {
    const values = { name: 'a', description: 'b', ...Object.fromEntries(entries) };
    return md(...Object.entries(values).map((pair) => pair.join(': ')));
  }),
);

const PLUGIN = { 'p/.claude-plugin/plugin.json': '{"name":"p"}' };

/** Any key of any host comes, goes or changes, in any place from which some host loads a definition. */
const editedHeader = fc
  .tuple(oneOf(PLACES), header, header)
  .map(([path, ...sides]) => sides.map((text) => ({ ...PLUGIN, ...(text && { [path]: text }) })));

/** One file stands alone, so that nothing else shows which hosts are in use. */
const widenedFile = fc.tuple(project, oneOf(WIDENINGS)).map(([given, { index, path, item }]) => {
  const without = given[index].filter((each) => each !== item);
  return [without, [...without, item]].map((items) => ({
    ...PLUGIN,
    [path.replace(/^\w\w\//, '')]: filesOf(given.with(index, items))[path],
  }));
});

test('adding an unrelated file to either side never turns a review into a pass', () => {
  let reviews = 0;
  check(
    fc.property(
      fc.oneof(editedHeader, editedHeader, widenedFile),
      fc.array(unrelated, { minLength: 1, maxLength: 3 }),
      ([before, after], more) => {
        if (compareFiles(before, after).verdict === 'pass') return;
        reviews++;
        const added = (side) =>
          Object.fromEntries(
            more
              .filter(({ sides }) => sides === side || sides === 'both')
              .map(({ folder, path }) => [folder + path, '']),
          );
        const { verdict } = compareFiles({ ...added('before'), ...before }, { ...added('after'), ...after });
        expect(verdict).not.toBe('pass');
      },
    ),
    { numRuns: 300 },
  );
  expect(reviews).toBeGreaterThan(150);
});
