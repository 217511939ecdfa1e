import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../../../src/core/json.js';
import { md } from '../../support/tree.js';
import { asFiles, findingsIn, groups, HOOKS, MANIFEST, PLUGIN, run, SETTINGS } from './support.js';

describe('broken JSON', () => {
  test.each([
    ['{\n"a": 1,\n}', 2, /trailing comma/],
    ['{\n"a": [1,\n\n]}', 2, /trailing comma/],
    ['{\n// a\n}', 2, /comment/],
    ['{\n\n/* a */}', 3, /comment/],
    ['{"a": 1\n"b": 2}', 2, /comma is missing/],
    ['{\n"a" 1}', 2, /colon is missing/],
    ["{\n'a': 1}", 2, /single or curly quotes/],
    ['{\n"a": "b\nc"}', 2, /not closed/],
    ['{\n"a": "C:\\seeds"}', 2, /backslash/],
    ['{\n"a": "\t"}', 2, /tab/],
    ['{\n"a": {}\n', 3, /ends before/],
    ['{}\n}', 2, /after its last bracket/],
    ['{\n<<<<<<< HEAD\n}', 2, /merge conflict/],
    ['{\na: 1}', 2, /out of place/],
    ['\n[]', 2, /must be a JSON object/],
  ])('%j is found at line %i, with its cause', (text, line, cause) => {
    expect(findingsIn({ [SETTINGS]: text })).toMatchObject([
      { severity: 'error', code: 'invalid-settings', line, message: expect.stringMatching(cause) },
    ]);
  });

  test('says what each kind of file loses, and the run goes on', () => {
    const losses = {
      '.claude-plugin/marketplace.json': 'the marketplace cannot be added',
      [SETTINGS]: 'the whole file is ignored',
      '.mcp.json': 'none of these servers starts',
      [MANIFEST]: 'nothing of the plugin loads',
      [HOOKS]: "none of this file's hooks runs",
    };
    const files = Object.fromEntries(Object.keys(losses).map((path) => [path, '{"a": 1,}']));
    const found = findingsIn({ ...files, 'p/agents/a.md': md('disallowedTools: bash') });
    const messages = Object.fromEntries(found.map(({ source, message }) => [source, message]));
    for (const [path, loss] of Object.entries(losses))
      expect(messages[path]).toContain(`In Claude Code, ${loss}`);
    expect(messages['p/agents/a.md']).toContain('denies nothing');
  });

  test('is whatever JSON.parse refuses', () => {
    const unit = fc.constantFrom(
      ...'{}[]:,"\\ \n\t\r\f\u00a0\u2028-+.e01/',
      '"a"',
      '"a":',
      'true',
      '\\u00e9',
    );
    const parses = (text) => {
      try {
        JSON.parse(text);
        return true;
      } catch {
        return false;
      }
    };
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 5 }), (inside) => {
        for (const text of [`{"a":${inside}}`, `[1${inside}]`, `["${inside}"]`])
          expect(parseJson(text).fault === undefined).toBe(parses(text));
      }),
      { numRuns: 1000 },
    );
  });
});

test.each([
  [
    SETTINGS,
    { permissions: { deny: ['Read', 'bash'] }, model: 1, hooks: { PreToolUse: groups(run('./a.sh')) } },
  ],
  [MANIFEST, { name: 'p', agents: './crew', commands: { a: { content: md('model: sonet') } } }],
  ['.mcp.json', { mcpServers: { a: { url: 'https://a.example' } } }],
])('a BOM and CRLF change no finding in %s', (path, value) => {
  const text = JSON.stringify(value, null, 2);
  const findings = findingsIn({ [path]: text });
  expect(findings).not.toEqual([]);
  expect(findingsIn({ [path]: `\uFEFF${text.replaceAll('\n', '\r\n')}` })).toEqual(findings);
});

describe('no value of "env" or "headers" is in a finding or its excerpt', () => {
  const http = (headers, more) => ({ hooks: { PreToolUse: groups({ type: 'http', headers, ...more }) } });

  test.each([
    [SETTINGS, { env: 'HUSH' }],
    [SETTINGS, { model: 1, env: { KEY: 'HUSH' }, verbose: 1 }],
    [SETTINGS, '{"model": 1, "env": {"KEY": "HUSH"}}'],
    [SETTINGS, '{"env": {\n"KEY": "HUSH",\n}}'],
    [SETTINGS, '{"env": {\n"KEY": HUSH\n}}'],
    [SETTINGS, '{"env": {\n"KEY": "HUSH",\n"KEY": "HUSH"}}'],
    [SETTINGS, http({ Key: 'HUSH' })],
    [HOOKS, http({ Key: ['HUSH'] }, { url: 'https://a.example' })],
    ['.mcp.json', '{"mcpServers": {"a": {"headers": {"Key": "HUSH"}}}}'],
    [MANIFEST, { name: 'p', mcpServers: { a: { env: { KEY: 'HUSH' } } } }],
    [MANIFEST, { name: 'p', commands: { a: { content: md('model: sonet', 'x:', '  env: HUSH') } } }],
    ['p/skills/s/SKILL.md', md(`hooks: ${JSON.stringify(http({ Key: 'HUSH' }).hooks)}`)],
    ['p/agents/a.md', md('mcpServers:', '  - a:', '      env:', '        KEY: HUSH: a')],
  ])('of %s with %j', (path, value) => {
    const files = asFiles({ ...PLUGIN, [path]: value });
    const findings = findingsIn(files);
    expect(findings).not.toEqual([]);
    expect(JSON.stringify(findings)).not.toContain('HUSH');
  });
});
