import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { D, defineProfile } from '../../src/index.js';
import { loadSkills, loadSkillsSync } from '../../src/node/index.js';
import { BROKEN, filled, md, tree } from '../support/tree.js';
import { agents, outline, skills } from './support.js';

const TYPO = md('disable-model-invocation: treu');

describe('discovery', () => {
  test('a skill is <dir>/SKILL.md in any letter case, and nothing deeper', async () => {
    const base = tree({
      'r/a/SKILL.md': md(),
      'r/b/skill.MD': md(),
      'r/c/notes.md': md(),
      'r/d/e/SKILL.md': md(),
      'r/SKILL.md': md(),
    });
    expect(outline(base, await skills(base, ['r']))).toEqual({
      definitions: ['a r/a/SKILL.md', 'b r/b/skill.MD'],
    });
  });

  test('commands and agents are every .md at any depth but README.md, in order of path', async () => {
    const names = ['b.md', 'a/z.MD', 'a-b.md', 'C.md', 'é.md', '.hidden/x.md', 'a/readme.md', 'n.txt'];
    const base = tree(filled(md(), ...names.map((name) => `commands/${name}`)));
    for (const load of [skills, agents]) {
      const { definitions } = await load(base, ['commands']);
      expect(definitions.map(({ name }) => name)).toEqual(['x', 'C', 'a-b', 'z', 'b', 'é']);
    }
  });

  test('a missing root is empty, and a root that is given twice shadows nothing', async () => {
    const base = tree({ 'r/a/SKILL.md': md() });
    expect(outline(base, await skills(base, ['none', 'r', 'r']))).toEqual({
      definitions: ['a r/a/SKILL.md'],
    });
  });

  test('a definition has its name, path, metadata and body', async () => {
    const base = tree({ 'r/dir/SKILL.md': md('name: review', 'allowed-tools: Read Grep', 'other: 1') });
    expect((await skills(base, ['r'])).definitions).toStrictEqual([
      {
        name: 'review',
        path: join(base, 'r/dir/SKILL.md'),
        metadata: { name: 'review', 'allowed-tools': ['Read', 'Grep'] },
        body: 'Body\n',
      },
    ]);
  });
});

describe('names', () => {
  test('the first holder wins, within a root and across roots', async () => {
    const base = tree({ 'high/a/SKILL.md': md('name: x'), 'high/x/SKILL.md': md(), 'commands/x.md': md() });
    expect(outline(base, await skills(base, ['high', 'commands']))).toEqual({
      definitions: ['x high/a/SKILL.md'],
      shadowed: ['x high/x/SKILL.md by high/a/SKILL.md', 'x commands/x.md by high/a/SKILL.md'],
    });
  });

  test.each([
    ['deploy', 'DEPLOY'],
    ['caf\u00E9', 'cafe\u0301'],
    ['ΟΔΟΣ', 'οδοσ'],
    ['ПРИВЕТ', 'привет'],
  ])('%s and %s are one name', async (first, second) => {
    const base = tree({ 'high/a.md': md(`name: ${first}`), [`low/${second}.md`]: md() });
    expect(outline(base, await agents(base, ['high', 'low'])).shadowed).toEqual([
      `${second} low/${second}.md by high/a.md`,
    ]);
  });

  test('a refused file holds its name against its own root and lower ones, and the rest loads', async () => {
    const base = tree({
      'high/a/SKILL.md': md('name: Deploy'),
      'high/deploy/SKILL.md': TYPO,
      'low/deploy/SKILL.md': md(),
      'low/other/SKILL.md': md(),
    });
    expect(outline(base, await skills(base, ['high', 'low']))).toEqual({
      definitions: ['other low/other/SKILL.md'],
      refused: ['deploy high/deploy/SKILL.md invalid-type'],
      shadowed: [
        'Deploy high/a/SKILL.md by high/deploy/SKILL.md',
        'deploy low/deploy/SKILL.md by high/deploy/SKILL.md',
      ],
    });
  });

  test.each([
    ['of the same name', 'r/archive/reviewer.md', md()],
    ['that declares the name', 'r/archive/old.md', md('name: Reviewer')],
    ['that is refused', 'r/archive/reviewer.md', BROKEN],
  ])('a shallower file holds its name before a deeper one %s', async (_, deeper, content) => {
    const base = tree({ 'r/reviewer.md': md('tools: Read'), [deeper]: content });
    expect(outline(base, await agents(base, ['r'])).definitions).toEqual(['reviewer r/reviewer.md']);
  });

  test('a deep file of a higher root comes before a shallow one of a lower root', async () => {
    const base = tree(filled(md(), 'high/x/y/a.md', 'low/a.md'));
    expect(outline(base, await agents(base, ['high', 'low'])).definitions).toEqual(['a high/x/y/a.md']);
  });

  test.each([
    ['another field', md('name: reviewer', 'maxTurns: 0'), 'reviewer'],
    ['a misspelled key', md('name: REVIEWER', 'disallowed-tools: Bash'), 'reviewer'],
    ['the name itself', md('name: 007'), '007'],
    ['broken YAML', md('description: Use when: asked', 'name: reviewer # ours'), 'reviewer'],
    [
      'broken YAML with a BOM and CRLF',
      `\uFEFF${md('name: "résumé"', 'tools: [').replaceAll('\n', '\r\n')}`,
      'résumé',
    ],
    ['a second name, which some hosts take,', md('name: first', 'name: reviewer'), 'reviewer'],
    ['a second name, which some hosts ignore,', md('name: reviewer', 'name: last'), 'reviewer'],
    ['a header that is never closed', '---\nname: reviewer\nBody', 'reviewer'],
    ['a header below a blank line', `\n${md('name: reviewer', 'tools: Read')}`, 'reviewer'],
  ])('a file that is refused for %s holds its `name` too', async (_, content, name) => {
    const base = tree({
      'high/z.md': content,
      ...filled(md(), `high/${name}.md`, `low/${name}.md`, 'low/z.md'),
    });
    expect(outline(base, await agents(base, ['high', 'low'], { strict: true }))).toEqual({
      refused: [expect.stringMatching(/^z high\/z.md /)],
      shadowed: [
        `${name} high/${name}.md by high/z.md`,
        `${name} low/${name}.md by high/z.md`,
        'z low/z.md by high/z.md',
      ],
    });
  });

  test.each([
    ['is nested', md('tools: [', 'hooks:', '  name: a')],
    ['is broken itself', md('name: "a')],
    ['is in the body', `${BROKEN}name: a\n`],
  ])('a broken file does not hold a `name` that %s', async (_, content) => {
    const base = tree({ 'high/z.md': content, 'low/a.md': md() });
    expect(outline(base, await agents(base, ['high', 'low'])).definitions).toEqual(['a low/a.md']);
  });

  test('the name that a refused file holds is the one that its profile would have given', async () => {
    const base = tree({ 'high/z.md': md('name: a', 'id: x'), ...filled(md(), 'low/a.md', 'low/team-a.md') });
    const loaded = async (fields, rest) => {
      const profile = defineProfile({ name: 'own', fields: { id: D.integer, ...fields }, rest });
      return (await agents(base, ['high', 'low'], { profile })).definitions.map(({ name }) => name);
    };
    expect(await loaded({ name: D.map(D.string, (name) => `team-${name}`) })).toEqual(['a']);
    expect(await loaded({})).toEqual(['a', 'team-a']);
    expect(await loaded({}, D.json)).toEqual(['team-a']);
  });

  test('a refused file takes nothing from a higher root, and is listed all the same', async () => {
    const base = tree({ 'high/a/SKILL.md': md(), 'low/a/SKILL.md': TYPO });
    expect(outline(base, await skills(base, ['high', 'low']))).toEqual({
      definitions: ['a high/a/SKILL.md'],
      refused: ['a low/a/SKILL.md invalid-type'],
    });
  });
});

describe('headers and bodies', () => {
  const SPACED = '\n  Body \r\n\n';

  test.each([
    ['a skill', skills, SPACED],
    ['an agent', agents, 'Body'],
  ])('the body of %s, with a header and without', async (_, load, trimmed) => {
    const base = tree({ 'commands/a.md': `---\n---\n${SPACED}`, 'commands/b.md': SPACED });
    const { definitions } = await load(base, ['commands']);
    expect(definitions.map(({ body }) => body)).toEqual([trimmed, SPACED]);
  });

  test('a body in any script is untouched, byte order mark and all', async () => {
    const text = '\uFEFFПривет, 世界 😀\r\n';
    const base = tree({ 'commands/a.md': md('name: я').replace('Body\n', text), 'commands/b.md': text });
    expect((await skills(base, ['commands'])).definitions.map(({ body }) => body)).toEqual([text, text]);
  });

  test('a file with no header is refused by a profile that requires a key', async () => {
    const base = tree({ 'r/a.md': 'Text' });
    expect(outline(base, await agents(base, ['r'], { profile: 'claude-agent' }))).toEqual({
      refused: ['a r/a.md missing-field'],
    });
  });

  test('a malformed delimiter is always refused, and a misspelled field under strict', async () => {
    const base = tree({ 'r/a.md': `\n${md('tools: Read')}`, 'r/b.md': md('disallowed-tools: Bash') });
    expect(outline(base, await agents(base, ['r'], { strict: false }))).toEqual({
      definitions: ['b r/b.md'],
      refused: ['a r/a.md malformed-delimiter'],
    });
    expect(outline(base, await agents(base, ['r'], { strict: true })).refused).toContain(
      'b r/b.md misspelled-field',
    );
  });

  test("a caller's own profile decides", async () => {
    const profile = defineProfile({ name: 'plan', fields: { id: D.integer } });
    const base = tree({ 'r/a.md': md('id: 7', 'name: unowned') });
    expect((await agents(base, ['r'], { profile })).definitions).toMatchObject([
      { name: 'a', metadata: { id: 7 } },
    ]);
  });
});

test.each([
  [{ roots: [], profile: 'skil' }],
  [{ roots: [{ path: '.', layout: 'agents' }] }],
  [{ roots: [{ layout: 'skills' }] }],
  [{ roots: [], maxFiles: null }],
  [{ roots: [], maxFileBytes: Number.NaN }],
  [{ roots: [], maxTotalBytes: '1' }],
  [{ roots: [], depth: -1 }],
  [{ roots: [], naming: 'paths' }],
  [{ roots: [], fs: {} }],
])("%j is the caller's mistake", async (options) => {
  await expect(loadSkills(options)).rejects.toThrow(TypeError);
  expect(() => loadSkillsSync(options)).toThrow(TypeError);
});
