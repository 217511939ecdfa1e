// Which files count as definitions, however a change tries to bring one in unseen.
import { describe, expect, test } from 'vitest';
import { link, md } from '../../support/tree.js';
import { judged as judgedWith, PASS, review, submodule, WATCHFUL } from './support.js';

const judged = (files, changes, config = { preset: 'robota', ...WATCHFUL }) =>
  judgedWith(files, changes, config);
const [NARROW, WIDE] = [md('tools: Read'), md('tools: Read Bash')];
const widened = (path) => `${path} authority-widened tools`;

test('no ignore file, attribute or skipped folder of head hides a path', () => {
  const changes = {
    '.gitignore': '*',
    '.gitattributes': '* -diff export-ignore ident filter=none\n',
    'agents/a.md': WIDE,
    'node_modules/p/agents/b.md': WIDE,
  };
  expect(judged({ 'agents/a.md': NARROW }, changes)).toMatchObject(
    review(
      '.gitattributes not-judged',
      'agents/a.md not-judged',
      widened('agents/a.md'),
      'node_modules/p/agents/b.md not-judged',
      'node_modules/p/agents/b.md definition-added',
    ),
  );
});

test('a rename is a removal and an addition', () => {
  expect(judged({ 'agents/a.md': NARROW }, { 'agents/a.md': null, 'agents/b.md': NARROW })).toMatchObject(
    review('agents/a.md definition-removed', 'agents/b.md definition-added'),
  );
});

describe('through links', () => {
  test.each([
    ['a file', { 'agents/a.md': link('../store/a.txt') }, 'store/a.txt'],
    ['a chain', { 'agents/a.md': link('../hop'), hop: link('store/a.txt') }, 'store/a.txt'],
    ['the root', { '.claude/agents': link('..') }, 'a.md'],
    ['its own folder', { 'kit/agents': link('.') }, 'kit/lead.md'],
    ['a folder', { '.claude/agents': link('../store') }, 'store/deep/a.md'],
    [
      'a folder above',
      { 'agents/sub': link('../x/y'), x: link('store'), 'store/y/keep': '' },
      'store/y/a.md',
    ],
  ])('what a link to %s reaches is a definition', (_, links, real) => {
    expect(judged({ ...links, [real]: NARROW }, { [real]: WIDE })).toMatchObject(review(widened(real)));
  });

  test('a file that a dangling link was waiting for is new', () => {
    expect(judged({ 'agents/a.md': link('../later.txt') }, { 'later.txt': WIDE })).toMatchObject(
      review('later.txt definition-added'),
    );
  });

  test.each([
    ['a new link to a file', {}, 'agents/b.md', link('../store/a.md')],
    ['a new link to a folder', {}, 'agents/more', link('../store')],
    ['a new link out of the repository', {}, '.claude', link('/elsewhere')],
    ['a loop', {}, 'agents/loop', link('.')],
    [
      'a link that moves',
      { 'agents/a.md': link('../hop'), hop: link('store/a.md') },
      'hop',
      link('store/b.md'),
    ],
    ['a link that goes', { 'agents/a.md': link('../store/a.md') }, 'agents/a.md', null],
    ['a file that becomes a link', { 'agents/a.md': NARROW }, 'agents/a.md', link('../store/a.md')],
  ])('%s cannot be judged', (_, files, path, content) => {
    const store = { 'store/a.md': NARROW, 'store/b.md': WIDE };
    const { verdict, found } = judged({ ...store, ...files }, { [path]: content });
    expect(verdict).toBe('review');
    expect(found).toContain(`${path} not-judged`);
  });

  test('a link where no definition can lie passes', () => {
    expect(judged({ 'a.txt': '' }, { 'b.txt': link('a.txt') })).toMatchObject(PASS);
    const config = { ignore: ['vendor'] };
    expect(judged({}, { vendor: link('/elsewhere') }, config)).toMatchObject(PASS);
  });

  test('links that multiply paths without end are not judged', () => {
    const links = Array.from({ length: 24 }, (_, n) =>
      ['a', 'b'].map((name) => [`${n}/${name}`, link(`../${n + 1}`)]),
    );
    expect(judged(Object.fromEntries(links.flat()), { 'a.txt': '' })).toMatchObject(review('. not-judged'));
  });
});

test('a changed submodule cannot be judged', () => {
  const [before, after] = ['1', '2'].map((commit) => ({ 'plugins/kit': submodule(commit) }));
  expect(judged({}, before)).toMatchObject(review('plugins/kit not-judged'));
  expect(judged(before, after)).toMatchObject(review('plugins/kit not-judged'));
});

describe('through a manifest', () => {
  const MANIFEST = 'kit/.claude-plugin/plugin.json';

  test.each([
    ['./team', 'kit/team/deep/a.md'],
    ['./lead.txt', 'kit/lead.txt'],
    ['./', 'kit/a.md'],
  ])('what "agents": "%s" names is a definition', (agents, path) => {
    const files = { [MANIFEST]: JSON.stringify({ agents }), [path]: NARROW };
    expect(judged(files, { [path]: WIDE })).toMatchObject(review(widened(path)));
  });

  test('what it names is judged for the host that the config is for', () => {
    const config = { files: [{ glob: '.claude/agents/*.md', profile: 'claude-agent' }] };
    const agent = (...lines) => ({ 'kit/team/a.md': md('name: a', 'description: b', ...lines) });
    const files = { [MANIFEST]: '{"agents": "./team"}', ...agent() };
    expect(judged(files, agent('permissionMode: auto'), config)).toMatchObject(
      review('kit/team/a.md authority-widened permissionMode'),
    );
  });

  test('a manifest that names other files removes some definitions, and adds others', () => {
    const files = { [MANIFEST]: '{"agents": "./old"}', 'kit/old/a.md': NARROW };
    const changes = { [MANIFEST]: '{"agents": "./new"}', 'kit/old/a.md': WIDE, 'kit/new/b.md': WIDE };
    expect(judged(files, changes)).toMatchObject(
      review(
        `${MANIFEST} definition-added agents`,
        'kit/new/b.md definition-added',
        'kit/old/a.md definition-removed',
      ),
    );
  });

  test('a broken manifest still names its files', () => {
    expect(judged({ [MANIFEST]: '{"agents": "./team",}' }, { 'kit/team/a.md': WIDE })).toMatchObject(
      review('kit/team/a.md definition-added'),
    );
  });
});
