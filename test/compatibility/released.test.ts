// What has been released, and so must go on working. Add to these lists, and never take from them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { checkFiles } from '../../src/index.js';
import { exportsOf } from '../docs/pages.js';
import { report } from '../support/cli.js';
import { repository } from '../support/repository.js';
import { BROKEN, md, tree } from '../support/tree.js';

const words = (text) => text.trim().split(/\s+/);
const including = (text) => expect.arrayContaining(words(text));

test('the exports', async () => {
  const root = await import('frontmatter-decoder');
  expect(Object.keys(root)).toEqual(
    including(`D FrontmatterDecodeError MODEL_EFFORT_VALUES checkFrontmatter decodeFrontmatter defineProfile
      encodeFrontmatter fixFrontmatter formatDiagnostic isModelEffort profiles updateFrontmatter yamlSafe`),
  );
  expect(Object.keys(root.D)).toEqual(
    including(`array boolean denyList globList hint integer json literal looseBoolean map nonEmptyString number
      record refine required scalarText scalars string stringList struct union`),
  );
  expect(Object.keys(await import('frontmatter-decoder/node'))).toEqual(
    including('inspectBundle loadAgents loadBundle loadSkills'),
  );
});

test('the types', () => {
  expect(exportsOf('src/index.ts')).toEqual(
    including(`DecodeResult Decoder Diagnostic DiagnosticCode Finding FixResult Json MetadataOf ModelEffort Profile
      ProfileName RequiredField TypeOf WriteResult`),
  );
  expect(exportsOf('src/node/index.ts')).toEqual(
    including('BundleIssue BundleResult Catalog Definition Refusal'),
  );
});

test.each([
  ['decode', '--profile --strict'],
  ['check', '--profile --preset --config --format --strict --excerpt --fix --dry-run'],
  ['gate', '--base --head --preset --format --excerpt'],
  ['conformance run', '--level --filter --timeout --format'],
])('the flags of %s', (path, flags) => {
  const command = words(path).reduce(
    (parent, name) => parent.commands.find((each) => each.name() === name),
    createProgram(),
  );
  expect(command.options.map(({ long }) => long)).toEqual(including(flags));
});

test.each([
  ...words('skill bundle-skill agent claude-skill claude-agent agentskills').map((name) => [
    '--profile',
    name,
  ]),
  ...words('robota claude agentskills').map((name) => ['--preset', name]),
])('check %s %s', (...flags) => {
  expect(report(tree({ 's/SKILL.md': md('name: s', 'description: a') }), ['check', ...flags])).toMatchObject({
    status: 0,
    files: 1,
  });
});

test('a config of version 1 opens whole', () => {
  const config = JSON.parse(readFileSync('test/compatibility/config-1.json', 'utf8'));
  const files = {
    'team/a.md': md('name: a', 'description: b', 'Tools: Read', 'maxTurns: 010'),
    'team/notes.md': 'Notes',
    'commands/c.md': md('description: Close #12'),
    'test/fixtures/SKILL.md': BROKEN,
  };
  const repo = repository(files, config);
  expect(
    report(repo.root, ['check']).findings.map(({ source, code, severity }) => [source, code, severity]),
  ).toEqual([
    ['commands/c.md', 'comment-in-value', 'warning'],
    ['team/a.md', 'misspelled-field', 'error'],
  ]);
  repo.commit({ 'frontmatter.config.json': '{}' });
  expect(repo.gate().verdict).toBe('review');
});

test('a config opens whose profile has a name that a later release built in', () => {
  const config = {
    profiles: { 'codex-skill': { schema: { required: ['team'], properties: { team: { type: 'string' } } } } },
    files: [{ glob: '*.md', profile: 'codex-skill' }],
  };
  const { findings } = checkFiles({ 'a.md': '---\nname: a\n---\n' }, { config });
  expect(findings).toMatchObject([{ code: 'missing-field', field: 'team' }]);
});
