import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { memfs } from 'memfs';
import { expect, test } from 'vitest';
import {
  loadAgents,
  loadAgentsSync,
  loadBundle,
  loadBundleSync,
  loadSkills,
  loadSkillsSync,
} from '../../src/node/index.js';
import { BROKEN, link, md, tree } from '../../test/support/tree.js';
import { check } from '../settings.js';

const LOADERS = [
  [loadSkills, loadSkillsSync],
  [loadAgents, loadAgentsSync],
  [loadBundle, loadBundleSync],
];

const MANIFEST = '.claude-plugin/plugin.json';

const path = fc.oneof(
  fc.constantFrom('SKILL.md', 'skills/a/SKILL.md', 'skills/b/skill.md', 'skills/c', 'commands/sub'),
  fc
    .tuple(
      fc.constantFrom('commands', 'agents'),
      fc.constantFrom('', 'x/', 'x/y/'),
      fc.constantFrom('a', 'b'),
    )
    .map(([root, folder, name]) => `${root}/${folder}${name}.md`),
);
const content = fc.constantFrom(
  md(),
  md('name: a'),
  md('name: b', 'maxTurns: 0', 'invocable: flase'),
  md('disallowed-tools: Bash'),
  'No header',
  BROKEN,
  Buffer.from([0xff]),
  link('nowhere'),
  link('../agents/a.md'),
  link('../agents'),
  link('/'),
);
const manifest = fc.constantFrom(
  '{}',
  '{',
  '{"skills": ".", "agents": ["./agents/x", "./commands/a.md"]}',
  '{"commands": {"a": {"content": "Text"}, "c": {"source": "./agents/b.md"}}}',
);
const options = fc.record(
  {
    strict: fc.boolean(),
    depth: fc.nat(2),
    naming: fc.constantFrom('header', 'path'),
    maxFiles: fc.nat(12),
    maxFileBytes: fc.nat(60),
    maxTotalBytes: fc.nat(200),
  },
  { requiredKeys: [] },
);

function inMemory(base, files) {
  const { fs } = memfs();
  for (const [path, content] of Object.entries(files)) {
    const file = join(base, path);
    fs.mkdirSync(dirname(file), { recursive: true });
    if (typeof content === 'object' && 'link' in content) fs.symlinkSync(content.link, file);
    else fs.writeFileSync(file, content);
  }
  return fs;
}

/** An error keeps its diagnostics private, so a plain comparison would pass over them. */
const spelledOut = (result) =>
  JSON.stringify(result, (key, value) => (key === 'error' ? value.diagnostics : value), 1);

test('a loader gives the same asynchronously, synchronously, and from a file system in memory', async () => {
  const definitions = fc.dictionary(path, content, { size: 'medium', maxKeys: 12 });
  await check(
    fc.asyncProperty(definitions, manifest, options, async (definitions, manifest, options) => {
      const files = { ...definitions, [MANIFEST]: manifest };
      const base = tree(files);
      const fs = inMemory(base, files);
      const roots = [
        { path: join(base, 'skills'), layout: 'skills' },
        { path: join(base, 'commands'), layout: 'commands' },
        { path: join(base, 'agents'), layout: 'commands' },
      ];
      const given = { ...options, path: base, roots, onRefusal() {} };
      for (const [load, loadSync] of LOADERS) {
        const expected = spelledOut(await load(given));
        expect(spelledOut(loadSync(given))).toBe(expected);
        expect(spelledOut(loadSync({ ...given, fs }))).toBe(expected);
      }
    }),
    { numRuns: 100 },
  );
});
