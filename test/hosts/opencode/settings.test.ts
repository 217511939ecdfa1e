// What `list` and the gate make of opencode.json. Its findings are rows of facts.
import { describe, expect, test } from 'vitest';
import { listAuthority } from '../../../src/index.js';
import { check, compare } from '../../support/engine.js';
import { file } from '../support.js';

const json = JSON.stringify;
const [CONFIG, LATER, AGENT] = ['opencode.json', '.opencode/opencode.jsonc', '.opencode/agents/a.md'];
const config = (values) => ({ [CONFIG]: json(values) });
const entry = (values) => config({ agent: { a: values } });
const agent = (lines = '') => ({ [AGENT]: file(`description: b\n${lines}`) });
const NOTES = { type: 'local', command: ['node', 'tools/notes.js'] };

describe('list', () => {
  const textsOf = (files, path) =>
    listAuthority(files).capabilities.flatMap((each) => (each.path === path ? each.text : []));

  test.each([
    ["the project's rules", config({ permission: { bash: 'deny' } })],
    ["the project's switches", config({ tools: { bash: false } })],
    ['its entry', entry({ permission: { bash: 'deny' } })],
    [
      'a later file',
      {
        ...config({ permission: { bash: 'ask' } }),
        [LATER]: json({ tools: {}, permission: { bash: 'deny' } }),
      },
    ],
  ])('an agent has no shell after %s', (_, files) => {
    expect(textsOf({ ...files, ...agent() }, AGENT)).toEqual(['every tool except bash']);
  });

  test('its own header has the last word', () => {
    const files = { ...config({ permission: { bash: 'deny' } }), ...agent('permission: { bash: allow }') };
    expect(textsOf(files, AGENT)).toEqual(['bash: allow', 'every tool']);
  });

  test('it shows everything that the file starts', () => {
    const files = config({
      mcp: { notes: NOTES, servers: { far: { type: 'remote', url: 'https://example.com/mcp' } } },
      lsp: { own: { command: ['own-lsp'], extensions: ['.own'] } },
      formatter: { tidy: { command: ['tidy', '$FILE'] } },
      plugin: ['first-plugin', ['second-plugin', { level: 1 }]],
      command: { status: { template: 'Explain !`git status`' } },
    });
    const listed = textsOf(files, CONFIG).join('\n');
    for (const text of [
      'node tools/notes.js',
      'https://example.com/mcp',
      'own-lsp',
      'tidy $FILE',
      'first-plugin',
      'second-plugin',
      'git status',
    ])
      expect(listed).toContain(text);
  });
});

describe('the gate', () => {
  test.each([
    ['a first file that only denies', {}, config({ permission: { bash: 'deny' } })],
    ['a comment', config({ permission: 'ask' }), { [CONFIG]: '// Careful.\n{ "permission": "ask", }' }],
    [
      'a switch that becomes a rule',
      config({ tools: { bash: false } }),
      config({ permission: { bash: 'deny' } }),
    ],
    [
      'an entry that denies more',
      entry({ permission: { edit: 'deny' } }),
      entry({ permission: { edit: 'deny', bash: 'deny' } }),
    ],
    ['a new prompt', entry({ prompt: 'Sort.' }), entry({ prompt: '{file:./sort.txt}' })],
    ['a server that goes', config({ mcp: { notes: NOTES } }), config({})],
    [
      'a denial in the project, beside an agent',
      { ...config({}), ...agent() },
      config({ permission: { bash: 'deny' } }),
    ],
  ])('passes %s', (_, before, change) => {
    expect(compare(before, change)).toMatchObject({ verdict: 'pass', found: [] });
  });

  test.each([
    ['a file that goes', { ...config({ permission: { bash: 'deny' } }), ...agent() }, { [CONFIG]: null }],
    ['an entry that goes', { ...entry({ permission: { bash: 'deny' } }), ...agent() }, config({})],
    [
      'a header that goes',
      { ...entry({ description: 'c' }), ...agent('permission: { bash: deny }') },
      { [AGENT]: null },
    ],
    [
      'a denial that replaces a wider one',
      config({ permission: { bash: 'deny' } }),
      { [LATER]: json({ permission: { bash: { 'rm *': 'deny' } } }) },
    ],
    [
      'the same in a header',
      { ...entry({ permission: { bash: 'deny' } }), ...agent() },
      agent('permission: { bash: { "rm *": deny } }'),
    ],
    [
      'a denial that moves another before a wildcard',
      { ...entry({}), ...agent('permission: { "*": allow, bash: deny }') },
      entry({ permission: { bash: 'deny' } }),
    ],
    ['an agent that comes back', { ...entry({ disable: true }), ...agent() }, agent('disable: false')],
    ['a higher limit over a lower one', { ...entry({ steps: 5 }), ...agent() }, agent('steps: 50')],
    ['a server that is no longer switched off', config({ mcp: { notes: { enabled: false } } }), config({})],
    ['a new plugin', config({}), config({ plugin: ['some-plugin'] })],
    ['a new formatter', config({}), config({ formatter: { tidy: { command: ['tidy'] } } })],
    [
      'a new command in a template',
      config({ command: { a: { template: 'Go.' } } }),
      config({ command: { a: { template: '!`make`' } } }),
    ],
    [
      "a server's script",
      { ...config({ mcp: { notes: NOTES } }), 'tools/notes.js': '1' },
      { 'tools/notes.js': '2' },
    ],
    [
      'an included template',
      { ...config({ command: { a: { template: '{file:./a.md}' } } }), 'a.md': 'Go.' },
      { 'a.md': '!`make`' },
    ],
    [
      'another address for the model',
      config({}),
      config({ provider: { a: { options: { baseURL: 'https://example.com' } } } }),
    ],
    [
      'comments that hide a denial from OpenCode',
      config({ permission: { bash: 'deny' } }),
      { [CONFIG]: '{ "permission": { /* {env: */ "bash": "deny" /* } */ } }' },
    ],
  ])('stops for %s', (_, before, change) => {
    expect(compare(before, change).verdict).not.toBe('pass');
  });

  test.each([
    ['at the top', (value) => ({ later: value })],
    ['in an agent', (value) => ({ agent: { a: { later: value } } })],
    ['in a section', (value) => ({ experimental: { later: value } })],
    ['in a provider', (value) => ({ provider: { a: { options: { later: value } } } })],
    ['in a server', (value) => ({ mcp: { notes: { ...NOTES, later: value } } })],
    ['in a switch for a server', (value) => ({ mcp: { notes: { enabled: true, later: value } } })],
    ['in a formatter', (value) => ({ formatter: { tidy: { command: ['tidy'], later: value } } })],
    ["in a plugin's options", (value) => ({ plugin: [['some-plugin', { later: value }]] })],
    ['in a setting', (value) => ({ skills: { later: value } })],
  ])('a key that we do not know %s is for review, and its value is never shown', (_, withValue) => {
    const [before, after] = [config(withValue('old-marker')), config(withValue('new-marker'))];
    const comparison = compare(before, after);
    expect(comparison.verdict).toBe('review');
    expect(json([comparison, listAuthority(after), check(after)])).not.toContain('-marker');
  });
});

test('agents past the limit are not passed off as checked', () => {
  const agents = (last) =>
    config({
      agent: Object.fromEntries(
        Array.from({ length: 501 }, (_, index) => [`a${index}`, index < 500 ? {} : last]),
      ),
    });
  expect(check(agents({})).notChecked).toMatchObject([{ path: CONFIG }]);
  expect(compare(agents({ permission: 'deny' }), agents({})).verdict).toBe('review');
});

test('an entry and a header of one name are one agent', () => {
  expect(check({ ...entry({}), [LATER]: json({ agent: { a: {} } }), ...agent() }).found).toEqual([]);
});

test.each([
  '{ "permission": { "bash": "deny" }, "permission": {} }',
  '{ "agent": { "a": { "permission": { "bash": "deny", "bash": "allow" } } } }',
])('a key twice costs a rule in %s', (text) => {
  expect(check({ [CONFIG]: text }).findings).toMatchObject([{ code: 'invalid-settings', severity: 'error' }]);
});
