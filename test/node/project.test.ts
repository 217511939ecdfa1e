import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BROKEN, filled, link, makeFifo, md, tree } from '../support/tree.js';
import { checkDisk, withGit } from './support.js';

const CONFIG = 'frontmatter.config.json';
const [AS_AGENT, ROBOTA] = [{ profile: 'agent' }, { preset: 'robota' }];

describe('paths', () => {
  test('globs, names that look like globs, and paths outside the working folder', () => {
    const base = tree(filled(BROKEN, 'w/a/x.md', 'w/a/b/y.md', 'w/[id].md', 'w/i.md', 'other/agents/z.md'));
    const sources = (request, ...paths) => checkDisk(join(base, 'w'), { ...request, paths }).sources;
    expect(sources(AS_AGENT, 'a/*.md', '[id].md')).toEqual(['[id].md', 'a/x.md']);
    expect(sources(AS_AGENT, '**/y.md', './a/b', 'a/b/y.md')).toEqual(['a/b/y.md']);
    expect(sources(ROBOTA, join(base, 'other'))).toEqual(['../other/agents/z.md']);
  });

  test.each([
    [{}, /No file matched.*\n.*--profile/],
    [{ preset: 'claude' }, /No file matched/],
    [{ ...AS_AGENT, paths: ['a.md', 'none'] }, /none does not exist/],
    [{ ...AS_AGENT, paths: ['*.markdown'] }, /No file matched/],
    [{ ...AS_AGENT, paths: ['!a.md'] }, /cannot start with !/],
    [{ ...AS_AGENT, paths: ['*a'.repeat(6)] }, /at most 5 wildcards/],
    [{ config: 'none.json' }, /none.json/],
  ])('%j is wrong usage', (request, message) => {
    expect(() => checkDisk(tree({ 'a.md': md() }), request)).toThrow(message);
  });

  test('one bad file hides no other', () => {
    const base = tree({
      'w/big.md': '',
      'w/dangling.md': link('nowhere'),
      'w/loop': link('.'),
      'w/out.md': link('../secret.md'),
      'w/utf16.md': Buffer.from(`\uFEFF${md()}`, 'utf16le'),
      'w/z.md': BROKEN,
      'secret.md': md(),
    });
    truncateSync(join(base, 'w/big.md'), 5 * 2 ** 20);
    makeFifo(join(base, 'w/fifo.md'));
    expect(checkDisk(join(base, 'w'), AS_AGENT)).toMatchObject({
      files: 6,
      found: [
        'big.md limit-exceeded',
        'dangling.md unreadable',
        'fifo.md unreadable',
        'out.md outside-root',
        'utf16.md invalid-encoding',
        'z.md yaml-syntax',
      ],
    });
  });

  test('a named file that no host loads is not passed over in silence', () => {
    const base = tree({ 'agents/a.md': md(), 'b.md': BROKEN });
    expect(checkDisk(base, { ...ROBOTA, paths: ['agents', 'b.md'] }).notes).toEqual([
      expect.stringContaining('b.md is not checked'),
    ]);
  });

  test('a name in a named file is resolved in the whole project', () => {
    const base = tree({
      '.claude/agents/a.md': md('name: reader', 'description: b', 'tools: Read'),
      '.claude/skills/s/SKILL.md': md('description: b', 'context: fork', 'agent: reader'),
    });
    expect(checkDisk(base, { paths: ['.claude/skills/s/SKILL.md'] })).toMatchObject({ files: 1, found: [] });
  });
});

describe('symlinks', () => {
  test('one below a linked folder is followed on each path that leads to it', () => {
    const base = tree({ 'common/sub': link('../real'), 'x/agents': link('../common'), 'real/a.md': BROKEN });
    expect(checkDisk(base, ROBOTA).found).toEqual(['x/agents/sub/a.md yaml-syntax']);
  });

  test('a loop is followed once', () => {
    const loop = tree({ 'a/to-b': link('../b'), 'b/to-a': link('../a'), 'b/up': link('..'), 'a/x.md': md() });
    expect(checkDisk(loop, AS_AGENT)).toMatchObject({
      files: 1,
      found: [],
      notes: [expect.stringContaining('b/up links to a folder that holds it')],
    });
  });

  test('paths that multiply without end are an error', () => {
    const links = Array.from({ length: 4 }, (_, n) =>
      [...'abcdef'].map((name) => [`${n}/${name}`, link(`../${n + 1}`)]),
    );
    const leaves = Array.from({ length: 200 }, (_, n) => [`4/${n}.txt`, '']);
    const maze = tree(Object.fromEntries([...links.flat(), ...leaves]));
    expect(checkDisk(maze, AS_AGENT).found).toEqual(['. limit-exceeded']);
  });

  test('a linked folder gives its files the profile of the path through it', () => {
    const base = tree({ '.claude/agents': link('../team'), 'team/a.md': md('signal: 2', 'color: 2') });
    expect(checkDisk(base, ROBOTA).found).toEqual(['.claude/agents/a.md invalid-type signal']);
  });

  test('a skill that is linked under another name is checked again only where the name matters', () => {
    const base = tree({ 'pdf/SKILL.md': md('name: pdf', 'description: a'), docx: link('pdf') });
    expect(checkDisk(base, { preset: 'agentskills' })).toMatchObject({
      files: 2,
      found: ['docx/SKILL.md name-mismatch name'],
    });
    expect(checkDisk(join(base, 'pdf'), { preset: 'agentskills' })).toMatchObject({ files: 1, found: [] });
    expect(checkDisk(base, { preset: 'claude' })).toMatchObject({ files: 1, found: [] });
  });
});

describe('the config', () => {
  const FILES = filled(BROKEN, 'app/team/a.md', 'app/team/old.md', 'app/s/SKILL.md');
  const TEAM = JSON.stringify({ files: [{ glob: 'app/team/*', profile: 'agent' }], ignore: ['**/old.md'] });

  test("is the nearest one up to the repository's root, and its globs go from its own folder", () => {
    const base = withGit(tree({ ...FILES, [CONFIG]: `\uFEFF${TEAM}`, [`app/s/${CONFIG}`]: '{}' }));
    expect(checkDisk(base).sources).toEqual(['app/s/SKILL.md', 'app/team/a.md']);
    expect(checkDisk(join(base, 'app')).sources).toEqual(['s/SKILL.md', 'team/a.md']);
    expect(checkDisk(join(base, 'app/s')).sources).toEqual(['SKILL.md']);
  });

  test.each([false, true])('is not taken from outside the project (a repository: %s)', (isRepository) => {
    const app = join(tree({ ...FILES, [CONFIG]: TEAM }), 'app');
    expect(checkDisk(isRepository ? withGit(app) : app).sources).toEqual(['s/SKILL.md']);
  });

  test('may be named, and then the usual one is not read', () => {
    const base = tree({ ...FILES, [CONFIG]: 'broken', 'ci/own.json': TEAM });
    expect(checkDisk(base, { config: 'ci/own.json' }).sources).toEqual(['app/s/SKILL.md', 'app/team/a.md']);
  });

  test.each([
    ['{\n  "preset": "claude",\n}', /:2:21 .*trailing comma/],
    ['{"preset": "claud"}', /:1:12 .*preset: expected one of "robota"/],
    ['{"preset": ["claude", "claud"]}', /:1:23 .*preset: expected one of "robota"/],
    ['{"preset": []}', /:1:12 .*at least one name/],
    ['{"presets": "claude"}', /:1:2 .*only the keys preset, files/],
    ['{"files": [{"glob": "*.md"}]}', /:1:12 .*files.profile/],
    ['{"files": [{"glob": "*.md", "profile": "./code.js"}]}', /:1:40 .*files.profile/],
    ['{"files": [{"glob": "agents/", "profile": "agent"}]}', /:1:21 .*a glob of files/],
    ['{"ignore": ["!keep"]}', /:1:13 .*does not start with !/],
    ['{"ignore": ["*a*a*a*a*a*a"]}', /:1:13 .*at most 5 wildcards/],
    ['{"rules": {"unreadable": "off"}}', /:1:12 .*only the keys .*misspelled-field/],
    ['{"preset": "claude", "preset": "robota"}', /:1:22 .*each key only once/],
  ])('%j is refused, with the place and the cause', (config, message) => {
    expect(() => checkDisk(tree({ [CONFIG]: config, 'a.md': md() }), AS_AGENT)).toThrow(message);
  });
});
