import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkAll } from '../../src/engine/check.js';
import { Baseline } from '../../src/node/baseline.js';
import { openProject } from '../../src/node/project.js';
import { BROKEN, filled, link, md, tree, writeTree } from '../support/tree.js';

const A = '.claude/agents/a.md';
const B = '.claude/agents/b.md';
const C = '.claude/agents/c.md';
const MANIFEST = 'plugin/.claude-plugin/plugin.json';

const agent = (name, ...lines) => md(`name: ${name}`, 'description: SECRET', ...lines);
const latin1 = (text) => Buffer.from(text, 'latin1');

function project(files) {
  const cwd = tree(files);
  const path = join(cwd, 'baseline.json');
  const run = (action, paths) => {
    const opened = openProject({ cwd, paths });
    return new Baseline(path, action === 'update')[action](opened, checkAll(opened));
  };
  return {
    update: (...paths) => run('update', paths.length > 0 ? paths : ['.']),
    text: () => readFileSync(path, 'utf8'),
    write: (changes) => writeTree(cwd, changes),
    shown: () =>
      run('apply', ['.']).checked.flatMap(({ findings }) =>
        findings.map(({ source, code }) => `${source} ${code}`),
      ),
  };
}

function recorded(files) {
  const made = project(files);
  made.update();
  expect(Object.keys(JSON.parse(made.text()).files)).not.toEqual([]);
  expect(made.shown()).toEqual([]);
  return made;
}

const keysOf = (made) => Object.keys(JSON.parse(made.text()).files);

/** Each has one finding of its code, and the same one after NEW is replaced. */
const OLD_ERRORS = [
  ['yaml-syntax', A, md('description: a: b', 'model: NEW')],
  ['invalid-value', A, agent('a', 'maxTurns: 0', '# NEW')],
  ['malformed-delimiter', A, `\n${agent('a', 'x: NEW')}`],
  ['malformed-delimiter', A, `---\n${agent('a', 'x: NEW')}`],
  ['unterminated', A, '---\nname: a\n\nx: NEW\n'],
  ['limit-exceeded', A, agent('a', `x: ${'y'.repeat(70_000)} NEW`)],
  ['invalid-encoding', A, agent('caf\xE9', 'x: NEW')],
  ['invalid-manifest', MANIFEST, '{\n"name": "NEW",\n}\n'],
];

describe.each(OLD_ERRORS)('an old %s', (code, path, text) => {
  test('hides no change to the header', () => {
    const made = recorded({ [path]: latin1(text) });
    made.write({ [path]: latin1(text.replace('NEW', 'OTHER')) });
    expect(made.shown()).toContain(`${path} ${code}`);
  });

  test('stays hidden with CRLF and a byte order mark', () => {
    const made = recorded({ [path]: latin1(text) });
    made.write({ [path]: latin1(`\xEF\xBB\xBF${text.replaceAll('\n', '\r\n')}`) });
    expect(made.shown()).toEqual([]);
  });
});

test.each([BROKEN, agent('a', 'maxTurns: 0'), 'Body\n'])('the body of %j is free to change', (text) => {
  const path = '.claude/skills/a/SKILL.md';
  const made = recorded({ [path]: text, [A]: text });
  made.write(filled(text.replace('Body', 'Other\n\nwords'), path, A));
  expect(made.shown()).toEqual([]);
});

test('keys that are put below a broken header do not hide behind it', () => {
  const made = recorded({ [A]: BROKEN });
  made.write({ [A]: BROKEN.replace('Body', 'disallowedTools: Bash\n---\nBody') });
  expect(made.shown()).toEqual([`${A} yaml-syntax`]);
});

test('a copy of a recorded file is new', () => {
  const made = recorded({ [A]: BROKEN });
  made.write({ [B]: BROKEN });
  expect(made.shown()).toEqual([`${B} yaml-syntax`]);
});

test('a link that leads nowhere is recorded by its target, and a file too large not at all', () => {
  const made = recorded({ [A]: link('gone.md') });
  made.write({ [A]: link('other.md') });
  expect(made.shown()).toEqual([`${A} unreadable`]);
  made.write({ [A]: null, [B]: 'x'.repeat(5_000_000) });
  made.update();
  expect(made.shown()).toEqual([`${B} limit-exceeded`]);
});

test('a kind that has grown is shown whole', () => {
  const made = recorded({ [A]: agent('a', 'tools: [1, 2]', 'maxTurns: 0') });
  made.write({ 'baseline.json': made.text().replace(/: 2\b/, ': 1') });
  expect(made.shown()).toEqual([`${A} invalid-type`, `${A} invalid-type`]);
});

describe('a file with more findings than are reported', () => {
  const flood = (last) => agent('a', `tools: [${'1, '.repeat(150)}${last}]`);

  test('hides no mistake past the last that is reported', () => {
    const made = recorded({ [A]: flood('Read') });
    made.write({ [A]: flood('1') });
    expect(made.shown()).toHaveLength(100);
  });

  test('hides no new duplicate', () => {
    const made = recorded({ [A]: flood('Read') });
    made.write({ [B]: agent('a') });
    expect(made.shown()).toEqual([`${B} duplicate-name`]);
  });
});

test('a third holder of a name shows beside two that are recorded', () => {
  const made = recorded(filled(agent('a'), B, C));
  made.write({ [A]: agent('a') });
  expect(made.shown()).toEqual([`${B} duplicate-name`]);
});

describe('an update', () => {
  test('writes sorted JSON with no text of a file', () => {
    const made = recorded({ [B]: agent('SECRET', 'tools: [1]', 'SECRET: 1', 'maxTurns: 0'), [A]: BROKEN });
    const { files, version } = JSON.parse(made.text());
    expect(version).toBe(1);
    expect(Object.keys(files)).toEqual([A, B]);
    expect(Object.keys(files[B].findings)).toEqual(Object.keys(files[B].findings).sort());
    expect(made.text()).not.toContain('SECRET');
  });

  test('drops what is fixed or gone', () => {
    const made = recorded({ ...filled(BROKEN, A, B, C), [MANIFEST]: '{' });
    made.write({ [A]: agent('a'), [B]: null, [MANIFEST]: '{"name": "a"}' });
    made.update();
    expect(keysOf(made)).toEqual([C]);
  });

  test.each([A, '.claude/*/a.*'])(
    'of %s keeps the other entries, and records nothing new of them',
    (path) => {
      const made = recorded(filled(BROKEN, A, B, C));
      made.write({ [A]: agent('a'), [C]: md('x: [') });
      made.update(path);
      expect(keysOf(made)).toEqual([B, C]);
      expect(made.shown()).toEqual([`${C} yaml-syntax`]);
    },
  );

  test('of one duplicate keeps its finding, until the other is seen to be gone', () => {
    const made = recorded(filled(agent('a'), A, B));
    made.update(B);
    expect(made.shown()).toEqual([]);
    made.write({ [B]: agent('b') });
    made.update();
    expect(keysOf(made)).toEqual([]);
  });
});

test.each([
  ['', 'valid JSON'],
  ['<<<<<<< ours\n{}', 'a merge conflict'],
  ['[]', '"files"'],
  ['{"files": {}}', 'version'],
  ['{"version": 1}', 'files'],
  ['{"version": 0, "files": {}}', '"version": 1'],
  ['{"version": 2, "entries": []}', 'version 2, which is newer'],
  ['{"version": 1, "files": {"a.md": {"findings": {}, "header": "*"}}}', 'SHA-256'],
  [link('gone.json'), 'cannot be used'],
])('the baseline %j is refused, also in an update', (content, reason) => {
  const made = project({ [A]: BROKEN, 'baseline.json': content });
  expect(made.shown).toThrow(reason);
  expect(made.update).toThrow(reason);
});

test('a baseline of version 1 opens, and hides what it hid', () => {
  const files = JSON.parse(readFileSync('test/compatibility/baseline-1.files.json', 'utf8'));
  const baseline = readFileSync('test/compatibility/baseline-1.json', 'utf8');
  const made = project({ ...files, 'baseline.json': '{"version": 1, "files": {}}' });
  expect(new Set(made.shown().map((line) => line.split(' ')[0]))).toEqual(new Set(Object.keys(files)));
  made.write({ 'baseline.json': `\uFEFF${baseline.replaceAll('\n', '\r\n')}` });
  expect(made.shown()).toEqual([]);
});
