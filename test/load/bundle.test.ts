import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inspectBundle, loadBundle } from '../../src/node/index.js';
import { BROKEN, filled, link, md, tree } from '../support/tree.js';
import { outline } from './support.js';

const MANIFEST = '.claude-plugin/plugin.json';
const USUAL = { 'skills/s/SKILL.md': md('tags: a b'), 'commands/c.md': md(), 'agents/a.md': md() };

/** A bundle in the folder `kit`, beside a folder `out`. */
function kit(files) {
  const inKit = Object.entries({ ...USUAL, ...files }).map(([path, content]) => [`kit/${path}`, content]);
  return join(tree({ ...Object.fromEntries(inKit), 'out/x.md': md(), 'out/plugin.json': '{}' }), 'kit');
}

const load = (path, options) => loadBundle({ path, onRefusal() {}, ...options });
const names = ({ definitions }) => definitions.map(({ name }) => name);

test("without a manifest, it loads the three folders under the folder's name", async () => {
  const bundle = await load(kit({}));
  expect(bundle).toMatchObject({ ok: true, name: 'kit' });
  expect([names(bundle.skills), names(bundle.agents)]).toEqual([['kit:s', 'kit:c'], ['kit:a']]);
  expect(bundle.skills.definitions[0].metadata).toEqual({ tags: ['a', 'b'] });
});

test("a skill's body is trimmed at the start, and an agent's at both ends", async () => {
  const spaced = '---\n---\n\n Body \n';
  const { skills, agents } = await load(kit({ 'skills/s/SKILL.md': spaced, 'agents/a.md': spaced }));
  expect([skills.definitions[0].body, agents.definitions[0].body]).toEqual(['Body \n', 'Body']);
});

test('the caller may choose other profiles', async () => {
  const path = kit({ 'commands/c.md': md('model: opus') });
  const { skills, agents } = await load(path, { skillProfile: 'claude-skill', agentProfile: 'claude-agent' });
  expect(names(skills)).toEqual(['kit:s', 'kit:c']);
  expect(outline(path, agents)).toEqual({ refused: ['kit:a agents/a.md missing-field'] });
});

test('a refused skill holds its name against a command, and a link may not leave the bundle', async () => {
  const path = kit({ 'skills/c/SKILL.md': BROKEN, 'commands/x.md': link('../../out/x.md') });
  expect(outline(path, (await load(path)).skills)).toEqual({
    definitions: ['kit:s skills/s/SKILL.md'],
    refused: ['kit:c skills/c/SKILL.md yaml-syntax', 'kit:x commands/x.md outside-root'],
    shadowed: ['kit:c commands/c.md by skills/c/SKILL.md'],
  });
});

describe("a SKILL.md at the bundle's top", () => {
  const only = (files) => kit({ skills: null, 'SKILL.md': md(), ...files });

  test.each([
    ['is the skill if there is no other', {}, ['kit:kit', 'kit:c']],
    ['takes the name in its header', { 'SKILL.md': md('name: top') }, ['kit:top', 'kit:c']],
    ['gives way to the folder of skills', { 'skills/t/SKILL.md': md() }, ['kit:t', 'kit:c']],
    ['gives way to the manifest', { [MANIFEST]: '{"skills": "./more"}' }, ['kit:c']],
    ['stops nothing if it leads nowhere', { 'SKILL.md': link('nowhere') }, ['kit:c']],
    [
      'adds to the others if the manifest says "."',
      { [MANIFEST]: '{"skills": "."}', 'skills/t/SKILL.md': md() },
      ['kit:t', 'kit:kit', 'kit:c'],
    ],
  ])('%s', async (_, files, expected) => {
    expect(names((await load(only(files))).skills)).toEqual(expected);
  });
});

describe('a map of commands', () => {
  const mapped = (commands, files) => kit({ [MANIFEST]: JSON.stringify({ commands }), ...files });

  test('replaces the folder, and its keys are the names', async () => {
    const commands = {
      about: { source: './README.md' },
      info: { source: './README.md' },
      hello: { content: 'Say hello.', allowedTools: ['Bash'] },
      ['__proto__']: { content: md('name: other', 'user-invocable: false') },
    };
    const path = mapped(commands, { 'README.md': md('name: readme') });
    const [readme, manifest] = [join(path, 'README.md'), join(path, MANIFEST)];
    expect((await load(path)).skills.definitions.slice(1)).toEqual([
      { name: 'kit:about', path: readme, metadata: { name: 'readme' }, body: 'Body\n' },
      { name: 'kit:info', path: readme, metadata: { name: 'readme' }, body: 'Body\n' },
      { name: 'kit:hello', path: manifest, metadata: {}, body: 'Say hello.' },
      {
        name: 'kit:__proto__',
        path: manifest,
        metadata: { name: 'other', 'user-invocable': false },
        body: 'Body\n',
      },
    ]);
  });

  test('refuses a broken inline command alone, and gives it no false place', async () => {
    const path = mapped({
      bad: { content: md('invocable: flase') },
      good: { content: 'Text' },
      s: { content: 'Text' },
    });
    expect(outline(path, (await load(path)).skills)).toEqual({
      definitions: ['kit:s skills/s/SKILL.md', `kit:good ${MANIFEST}`],
      refused: [`kit:bad ${MANIFEST} invalid-type`],
      shadowed: [`kit:s ${MANIFEST} by skills/s/SKILL.md`],
    });
    expect(await inspectBundle({ path })).toStrictEqual([
      { path: join(path, MANIFEST), code: 'invalid-type', field: 'invocable' },
    ]);
  });
});

describe('a manifest', () => {
  test('names the bundle, adds to the skills, and replaces commands and agents', async () => {
    const manifest = {
      name: 'tools',
      version: '1',
      skills: ['./more/', './one', './skills'],
      commands: './cmd',
      agents: ['./team/lead.md'],
    };
    const extra = ['more/m/SKILL.md', 'one/SKILL.md', 'cmd/deep/d.md', 'team/lead.md', 'team/other.md'];
    const { name, skills, agents } = await load(
      kit({
        [MANIFEST]: `\uFEFF${JSON.stringify(manifest)}\r\n`,
        ...filled(md(), ...extra),
      }),
    );
    expect(name).toBe('tools');
    expect(names(skills)).toEqual(['tools:s', 'tools:m', 'tools:one', 'tools:d']);
    expect(skills.shadowed).toEqual([]);
    expect(names(agents)).toEqual(['tools:lead']);
  });

  test.each([
    ['', 'invalid-manifest'],
    ['{"name": "a",}', 'invalid-manifest'],
    ['[]', 'invalid-manifest'],
    ['{"name": 1}', 'invalid-manifest'],
    ['{"name": "a:b"}', 'invalid-manifest'],
    ['{"agents": "./a", "agents": "./b"}', 'invalid-manifest'],
    ['{"agents": "team"}', 'invalid-manifest'],
    ['{"agents": ["./a", 2]}', 'invalid-manifest'],
    ['{"commands": {"a": {"content": ""}}}', 'invalid-manifest'],
    ['{"commands": {"a": "./a.md"}}', 'invalid-manifest'],
    ['{"commands": {"a": {"description": "Nothing to run"}}}', 'invalid-manifest'],
    ['{"commands": {"a": {"source": "./a.md", "content": "Text"}}}', 'invalid-manifest'],
    ['{"commands": {"a": {"source": "./exit/x.md"}}}', 'outside-root'],
    ['{"agents": "../out"}', 'outside-root'],
    ['{"skills": ["./a/../../out"]}', 'outside-root'],
    ['{"commands": "/out"}', 'outside-root'],
    ['{"commands": "./exit"}', 'outside-root'],
    [link('../../out/plugin.json'), 'outside-root'],
    [link('nowhere'), 'invalid-manifest'],
  ])('%j refuses the bundle as %s', async (manifest, code) => {
    const path = kit({ [MANIFEST]: manifest, exit: link('../out') });
    expect(await load(path)).toEqual({
      ok: false,
      diagnostics: [expect.objectContaining({ code, source: join(path, MANIFEST) })],
    });
  });

  test('cannot multiply the limits by naming many paths', async () => {
    const naming = (count) => kit({ [MANIFEST]: JSON.stringify({ agents: Array(count).fill('./agents') }) });
    const { agents } = await load(naming(11), { maxFiles: 10 });
    expect(agents.refusedRoots[0].error.message).toContain('at most 10 entries');
    expect((await load(naming(2001))).diagnostics[0].expected).toContain('at most 2,000 paths');
  });

  test('nested past the stack is refused, not thrown', async () => {
    const { diagnostics } = await load(kit({ [MANIFEST]: '['.repeat(500_000) }));
    expect(diagnostics[0].code).toBe('invalid-manifest');
  });
});

test.each(['none', 'agents/a.md'])('%s is no bundle', async (path) => {
  expect((await load(join(kit({}), path))).diagnostics[0].code).toBe('unreadable');
});

describe('an inspection', () => {
  test('gives places, codes and fields, and nothing else', async () => {
    const path = kit({ 'agents/a.md': md('maxTurns: SECRET'), 'commands/c.md': link('SECRET') });
    expect(await inspectBundle({ path })).toStrictEqual([
      { path: join(path, 'commands/c.md'), code: 'unreadable' },
      { path: join(path, 'agents/a.md'), line: 2, column: 11, code: 'invalid-type', field: 'maxTurns' },
    ]);
  });

  test('is empty for a sound bundle, and places the fault of a manifest', async () => {
    expect(await inspectBundle({ path: kit({}) })).toEqual([]);
    const path = kit({ [MANIFEST]: '{\n  "name": 1\n}' });
    expect(await inspectBundle({ path })).toStrictEqual([
      { path: join(path, MANIFEST), line: 2, column: 11, code: 'invalid-manifest', field: 'name' },
    ]);
  });

  test("does not use up the loader's one report", async () => {
    const path = kit({ 'agents/a.md': BROKEN });
    const heard = [];
    await inspectBundle({ path });
    await load(path, { onRefusal: ({ name }) => heard.push(name) });
    expect(heard).toEqual(['kit:a']);
  });
});
