import { describe, expect, test } from 'vitest';
import { checkFiles, compareFiles, listAuthority } from '../../src/index.js';
import { check } from '../support/engine.js';
import { BROKEN, md } from '../support/tree.js';

const AGENT = '.claude/agents/a.md';
const SOUND = md('name: a', 'description: b', 'tools: Read');

test.each([[{}], [new Map()], [{ 'README.md': BROKEN, 'docs/': '' }]])('%j is an empty result', (files) => {
  expect(checkFiles(files)).toEqual({ files: 0, findings: [], notChecked: [] });
  expect(listAuthority(files)).toMatchObject({
    definitions: [],
    refused: [],
    unfollowed: [],
    capabilities: [],
  });
});

test('text and bytes, a map and an object, and any spelling of a path give one result', () => {
  const expected = checkFiles({ [AGENT]: BROKEN });
  expect(expected.findings).toHaveLength(1);
  for (const path of [AGENT, `./${AGENT}`, AGENT.replaceAll('/', '\\')])
    expect(checkFiles(new Map([[path, Buffer.from(BROKEN)]]))).toEqual(expected);
});

test.each([
  ['frontmatter.config.json', '{"ignore": ["**"], "preset": "gemini", "rules": {"unknown-tool": "off"}}'],
  ['frontmatter.config.json', '{'],
  ['frontmatter.baseline.json', '{"version": 1, "files": {}}'],
  ['.gitignore', '*'],
  ['.git/info/exclude', '*'],
])('%s among the files has no effect', (path, content) => {
  const files = {
    [AGENT]: md('name: a', 'description: b', 'tools: Raed'),
    'node_modules/s/SKILL.md': BROKEN,
  };
  expect(check({ ...files, [path]: content }).found).toEqual([
    `${AGENT} unknown-tool tools`,
    'node_modules/s/SKILL.md yaml-syntax',
  ]);
  expect(listAuthority({ ...files, [path]: content })).toEqual(listAuthority(files));
});

test('an ignore file does not turn a missing guard into a warning', () => {
  const guard = { type: 'command', command: '"$CLAUDE_PROJECT_DIR"/out/guard.sh' };
  const settings = JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard] }] } });
  expect(check({ '.claude/settings.json': settings, '.gitignore': 'out/' }).findings).toMatchObject([
    { code: 'broken-hook', severity: 'error' },
  ]);
});

test.each([
  ['/etc/SKILL.md', 'outside-root'],
  ['../a.txt', 'outside-root'],
  ['a/../SKILL.md', 'outside-root'],
  ['a\\..\\..\\SKILL.md', 'outside-root'],
  ['C:/SKILL.md', 'outside-root'],
  ['', 'unreadable'],
  [`${AGENT}/SKILL.md`, 'unreadable'],
  [`${'a/'.repeat(100)}SKILL.md`, 'limit-exceeded'],
  ['a'.repeat(256), 'limit-exceeded'],
  [`${'a'.repeat(200)}/`.repeat(21), 'limit-exceeded'],
])('bad path %# is refused, and the other files are still read', (path, code) => {
  const files = { [AGENT]: SOUND, [path]: SOUND };
  expect(checkFiles(files)).toMatchObject({
    files: 1,
    findings: [{ source: path, code, severity: 'error' }],
  });
  expect(listAuthority(files)).toMatchObject({
    refused: [{ path }],
    capabilities: [{ text: 'Read' }, { path, kind: 'unread' }],
  });
  expect(compareFiles({ [AGENT]: SOUND }, files).verdict).toBe('block');
});

describe("the commands' limits hold", () => {
  test.each([
    [AGENT, SOUND, 4 * 2 ** 20],
    ['.claude/settings.json', '{}', 2 ** 20],
  ])('%s may have its number of bytes, and no more', (path, text, limit) => {
    expect(check({ [path]: text.padEnd(limit) }).found).toEqual([]);
    const files = { [path]: `${text.padEnd(limit - 1)}é` };
    expect(check(files).found).toEqual([`${path} limit-exceeded`]);
    expect(listAuthority(files)).toMatchObject({ refused: [{ path }], capabilities: [{ kind: 'unread' }] });
  });
});

test("the caller's own mistakes throw", () => {
  expect(() => checkFiles({ [AGENT]: undefined })).toThrow(/string or a Uint8Array/);
  expect(() => checkFiles({}, { config: { presets: 'claude' } })).toThrow(/invalid-config/);
});
