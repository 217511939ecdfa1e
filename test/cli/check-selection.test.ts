import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, report } from '../support/cli.js';
import { BROKEN, filled, link, makeFifo, md, tree } from '../support/tree.js';

const CONFIG = 'frontmatter.config.json';

/** Each profile refuses a different field of this file, which shows the one that it was given. */
const TELLTALE = md('name: a', 'description: b', 'invocable: 2', 'shell: 2', 'signal: 2', 'color: 2');

const sources = ({ findings }) => findings.map(({ source }) => source);
const check = (cwd, ...args) => report(cwd, ['check', ...args]);

describe('paths', () => {
  test('a folder is walked through dot-folders, past .git, node_modules and what git ignores', () => {
    const base = tree({
      ...filled(BROKEN, '.claude/a.md', 'B.MD', 'c.txt', '.git/d.md', 'x/node_modules/e.md'),
      ...filled(BROKEN, 'build/f.md', 'x/g.draft.md', 'x/keep.draft.md', 'local.md'),
      '.gitignore': '\uFEFFbuild/\r\n*.draft.md\r\n',
      'x/.gitignore': '!keep.draft.md',
      '.git/info/exclude': 'local.md',
    });
    const checked = (cwd, ...paths) => sources(check(join(base, cwd), '--profile', 'agent', ...paths));
    expect(checked('.')).toEqual(['.claude/a.md', 'B.MD', 'x/keep.draft.md']);
    expect(checked('x')).toEqual(['keep.draft.md']);
    expect(checked('.', 'build', 'local.md', 'c.txt')).toEqual(['build/f.md', 'c.txt', 'local.md']);
  });

  test('globs, names that look like globs, and paths outside the working directory', () => {
    const base = tree(filled(BROKEN, 'w/a/x.md', 'w/a/b/y.md', 'w/[id].md', 'w/i.md', 'other/agents/z.md'));
    const cwd = join(base, 'w');
    expect(sources(check(cwd, '--profile', 'agent', 'a/*.md', '[id].md'))).toEqual(['[id].md', 'a/x.md']);
    expect(sources(check(cwd, '--profile', 'agent', '**/y.md', './a/b', 'a/b/y.md'))).toEqual(['a/b/y.md']);
    expect(sources(check(cwd, '--preset', 'robota', join(base, 'other')))).toEqual(['../other/agents/z.md']);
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
    expect(check(join(base, 'w'), '--profile', 'agent')).toMatchObject({
      status: 1,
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

  test('a link below a linked folder is followed on each path that leads to it', () => {
    const base = tree({ 'common/sub': link('../real'), 'x/agents': link('../common'), 'real/a.md': BROKEN });
    expect(check(base, '--preset', 'robota').found).toEqual(['x/agents/sub/a.md yaml-syntax']);
  });

  test('links that loop are left, and links that multiply paths without end are an error', () => {
    const loop = tree({ 'a/to-b': link('../b'), 'b/to-a': link('../a'), 'b/up': link('..'), 'a/x.md': md() });
    expect(check(loop, '--profile', 'agent')).toMatchObject({
      status: 0,
      files: 1,
      stderr: expect.stringContaining('b/up links to a folder that holds it'),
    });
    const links = Array.from({ length: 6 }, (_, n) =>
      [...'abcdefgh'].map((name) => [`${n}/${name}`, link(`../${n + 1}`)]),
    );
    const leaves = Array.from({ length: 50 }, (_, n) => [`6/${n}.txt`, '']);
    const maze = tree(Object.fromEntries([...links.flat(), ...leaves]));
    expect(check(maze, '--profile', 'agent').found).toEqual(['. limit-exceeded']);
  });

  test('a named file that gets no profile is not passed over in silence', () => {
    const base = tree({ 'agents/a.md': md(), 'b.md': BROKEN });
    expect(check(base, '--preset', 'robota', 'agents', 'b.md').stderr).toContain('b.md is not checked');
  });

  test('a linked folder gives its files the profile of the path through it', () => {
    const base = tree({ '.claude/agents': link('../team'), 'team/a.md': TELLTALE });
    expect(check(base, '--preset', 'robota').found).toEqual(['.claude/agents/a.md invalid-type signal']);
  });
});

describe('presets', () => {
  const LAYOUT = filled(TELLTALE, 'agents/a/skill.md', 'p/Commands/x/c.md', 'p/agents/g.md', 'p/other.md');

  test.each([
    ['robota', ['invocable', 'invocable', 'signal']],
    ['claude', ['shell', 'shell', 'color']],
  ])('%s gives the first match, in any letter case, README.md aside', (preset, fields) => {
    const { findings } = check(tree({ ...LAYOUT, 'p/agents/README.md': BROKEN }), '--preset', preset);
    const errors = findings.filter(({ severity }) => severity === 'error');
    expect(errors.map(({ source, field }) => [source, field])).toEqual(
      ['agents/a/skill.md', 'p/Commands/x/c.md', 'p/agents/g.md'].map((path, n) => [path, fields[n]]),
    );
  });

  test("agentskills takes SKILL.md alone, and holds the name to its folder's", () => {
    const skill = md('name: pdf', 'description: a');
    const base = tree({ 'pdf/SKILL.md': skill, 'docx/SKILL.md': skill, 'agents/a.md': BROKEN });
    expect(check(base, '--preset', 'agentskills').found).toEqual(['docx/SKILL.md name-mismatch name']);
    expect(check(join(base, 'pdf'), '--preset', 'agentskills').status).toBe(0);
  });

  test('a skill linked under another name is checked again only where the name matters', () => {
    const base = tree({ 'pdf/SKILL.md': md('name: pdf', 'description: a'), docx: link('pdf') });
    expect(check(base, '--preset', 'agentskills')).toMatchObject({
      files: 2,
      found: ['docx/SKILL.md name-mismatch name'],
    });
    expect(check(base, '--preset', 'claude')).toMatchObject({ files: 1, found: [] });
  });

  test('an optional entry skips notes, but not a near miss', () => {
    const base = tree({ 'agents/notes.md': '# Notes', 'agents/hidden.md': `\n${md('tools: Read')}` });
    const { files, found } = check(base, '--preset', 'claude');
    expect(files).toBe(1);
    expect(found).toContain('agents/hidden.md malformed-delimiter');
  });
});

describe('the config', () => {
  test('its files come before its preset, and its ignore before both', () => {
    const config = {
      preset: 'robota',
      files: [{ glob: 'agents/claude/**', profile: 'claude-agent' }],
      ignore: ['agents/old'],
    };
    const files = filled(TELLTALE, 'agents/a.md', 'agents/claude/b.md', 'agents/old/c.md');
    const expected = ['agents/a.md invalid-type signal', 'agents/claude/b.md invalid-type color'];
    expect(check(tree({ ...files, [CONFIG]: `\uFEFF${JSON.stringify(config)}` })).found).toEqual(expected);
    const elsewhere = tree({ ...files, [CONFIG]: 'broken', 'ci/own.json': JSON.stringify(config) });
    expect(check(elsewhere, '--config', 'ci/own.json').found).toEqual(expected);
  });

  test.each(['app/(team)/*.md', 'app/@(*team*|other)/*.md'])('the glob %s matches', (glob) => {
    const config = JSON.stringify({ files: [{ glob, profile: 'agent' }] });
    expect(check(tree({ [CONFIG]: config, 'app/(team)/a.md': md() })).files).toBe(1);
  });

  test.each([
    [undefined, [], 0, ['warning']],
    [undefined, ['--strict'], 1, ['warning']],
    ['error', [], 1, ['error']],
    ['off', ['--strict'], 0, []],
  ])('a warning with the rule %s and %j exits with %i', (level, flags, status, severities) => {
    const config = JSON.stringify({ preset: 'robota', rules: { 'comment-in-value': level } });
    const result = check(tree({ [CONFIG]: config, 'agents/a.md': md('name: issue #12') }), ...flags);
    expect([result.status, result.findings.map(({ severity }) => severity)]).toEqual([status, severities]);
  });

  test.each([
    ['{\n  "preset": "claude",\n}', /:3:1 .*valid JSON/],
    ['{"preset": "claud"}', /:1:12 .*preset: expected one of "robota"/],
    ['{"presets": "claude"}', /:1:2 .*only the keys preset, files/],
    ['{"files": [{"glob": "*.md"}]}', /:1:12 .*files.profile/],
    ['{"files": [{"glob": "*.md", "profile": "./code.js"}]}', /:1:40 .*files.profile/],
    ['{"files": [{"glob": "agents/", "profile": "agent"}]}', /:1:21 .*a glob of files/],
    ['{"ignore": ["!keep"]}', /:1:13 .*does not start with !/],
    ['{"rules": {"yaml-syntax": "off"}}', /:1:12 .*only the keys misspelled-field/],
    ['{"preset": "claude", "preset": "robota"}', /:1:22 .*each key only once/],
  ])('a mistake in %j gets its place and cause', (config, message) => {
    const { status, stderr } = cli(tree({ [CONFIG]: config, 'a.md': md() }), ['check', '--profile', 'skill']);
    expect(status).toBe(2);
    expect(stderr).toMatch(message);
  });
});
