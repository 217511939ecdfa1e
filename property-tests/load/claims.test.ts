import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { skills } from '../../test/load/support.js';
import { BROKEN, link, md, tree, writeTree } from '../../test/support/tree.js';
import { check } from '../settings.js';

/** Few names, in several spellings, so that most trees hold a contest. */
const name = fc.constantFrom('a', 'A', 'b', 'caf\u00E9', 'CAFE\u0301');
const fold = (text) => text.normalize('NFC').toLowerCase();

const file = fc.record({
  fallback: name,
  declared: fc.option(name),
  folder: fc.constantFrom('', 'x/', 'z/'),
});
const root = fc.record({
  layout: fc.constantFrom('skills', 'commands'),
  files: fc.uniqueArray(file, { minLength: 1, maxLength: 4, selector: ({ fallback }) => fold(fallback) }),
});
const breakage = fc.constantFrom(
  BROKEN,
  md('user-invocable: flase'),
  `\n${md('name: a')}`,
  Buffer.from([0xff, 0xfe]),
  link('nowhere'),
);

test('breaking a file never lets another take its directory or file name', async () => {
  const roots = fc.array(root, { minLength: 1, maxLength: 3 });
  await check(
    fc.asyncProperty(roots, fc.nat(), breakage, async (roots, pick, broken) => {
      const folders = roots.map(({ layout }, rank) => `${rank}-${layout}`);
      const files = roots.flatMap(({ layout, files }, rank) =>
        files.map(({ fallback, declared, folder }) => ({
          rank,
          fallback,
          depth: layout === 'commands' && folder !== '' ? 1 : 0,
          path: `${folders[rank]}/${layout === 'skills' ? `${fallback}/SKILL.md` : `${folder}${fallback}.md`}`,
          content: declared ? md(`name: ${declared}`) : md(),
        })),
      );
      const victim = files[pick % files.length];
      const base = tree(Object.fromEntries(files.map(({ path, content }) => [path, content])));
      const holders = ({ definitions }) =>
        definitions.filter(({ name }) => fold(name) === fold(victim.fallback)).map(({ path }) => path);

      const before = await skills(base, folders);
      writeTree(base, { [victim.path]: broken });
      const after = await skills(base, folders);

      const higher = files
        .filter(({ rank, depth }) => rank < victim.rank || (rank === victim.rank && depth < victim.depth))
        .map(({ path }) => join(base, path));
      expect(holders(after)).toEqual(holders(before).filter((path) => higher.includes(path)));
      expect(after.refused.map(({ path }) => path)).toEqual([join(base, victim.path)]);
      expect(after.definitions.length + after.shadowed.length).toBe(files.length - 1);
    }),
  );
});
