import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareFiles, listAuthority } from '../../src/index.js';
import { judgeFolders } from '../../src/node/diff.js';
import { judgeCommits } from '../../src/node/gate.js';
import { CONFIG as CONFIG_FILE, inFolder, repository } from '../../test/support/repository.js';
import { filled, tree } from '../../test/support/tree.js';
import { check } from '../settings.js';
import { CONFIG, filesOf, moved, narrowed, project, WIDENINGS } from './projects.js';

const options = { config: CONFIG };
const narrowing = project.chain((before) => fc.tuple(fc.constant(before), narrowed(before), fc.boolean()));
const placed = (given, isMoved) => (isMoved ? moved(filesOf(given)) : filesOf(given));

test('a narrowing or a move always passes', () => {
  check(
    fc.property(narrowing, ([before, after, isMoved]) => {
      expect(compareFiles(filesOf(before), placed(after, isMoved), options).findings).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

test.each(WIDENINGS)(
  '$item in $path never passes, whatever narrows or moves beside it',
  ({ index, path, item }) => {
    check(
      fc.property(narrowing, ([before, after, isMoved]) => {
        const without = (given) => given[index].filter((each) => each !== item);
        const sides = [
          filesOf(before.with(index, without(before))),
          placed(after.with(index, [...without(after), item]), isMoved),
        ];
        const [source] = isMoved ? Object.keys(moved({ [path]: '' })) : [path];
        expect(compareFiles(...sides, options).findings).toContainEqual(
          expect.objectContaining({ source, code: 'authority-widened' }),
        );
      }),
      { numRuns: 4 },
    );
  },
);

test('a change passes only if the list shows no new capability', () => {
  const listed = (files) =>
    listAuthority(files, options)
      .capabilities.filter(({ kind, text }) => kind !== 'denial' && text !== 'sandbox_mode: read-only')
      .flatMap(({ path, hosts, kind, text }) =>
        // A tool that is newly withheld changes the words "every tool except …", and adds nothing.
        hosts.map((host) => [path, host, kind, text.replace(/^every tool.*/, 'every tool')].join(' ')),
      );
  const seen = { pass: 0, review: 0 };
  const edit = fc
    .tuple(project, project, fc.nat())
    .map(([before, other, n]) => [before, before.with(n % before.length, other[n % before.length])]);
  check(
    fc.property(edit, (sides) => {
      const [before, after] = sides.map(filesOf);
      const { verdict } = compareFiles(before, after, options);
      seen[verdict]++;
      if (verdict === 'pass') expect(listed(before)).toEqual(expect.arrayContaining(listed(after)));
    }),
    { numRuns: 80 },
  );
  expect(Math.min(seen.pass, seen.review)).toBeGreaterThan(15);
});

test('a comparison is the same from memory, from two folders and from two commits', () => {
  const config = `${tree({ [CONFIG_FILE]: JSON.stringify(CONFIG) })}/${CONFIG_FILE}`;
  const outcome = ({ verdict, findings, changes }) => ({
    verdict,
    findings,
    changes: changes.map(({ source, field, effect, summary }) => [source, field, effect, summary]),
  });
  check(
    fc.property(project, project, fc.boolean(), fc.string(), (old, now, isMoved, code) => {
      const [before, after] = [
        filesOf(old),
        { ...placed(now, isMoved), '.claude/a.py': code, '.claude/commands/new.md': `---\n${code}` },
      ];
      const repo = repository(before, CONFIG);
      repo.commit({ ...filled(null, ...Object.keys(before)), ...after });
      const inMemory = outcome(compareFiles(before, after, options));
      expect(outcome(judgeFolders(tree(before), tree(after), { config }))).toEqual(inMemory);
      expect(outcome(inFolder(repo.root, () => judgeCommits({ base: 'main', head: 'HEAD' })))).toEqual(
        inMemory,
      );
    }),
    { numRuns: 6 },
  );
});
