import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { findingsAsText } from '../../src/cli/report/text.js';
import { checkAll, toReport } from '../../src/engine/check.js';
import { Policy } from '../../src/engine/policy.js';
import { wholeProject } from '../../src/engine/project.js';
import { withExcerpts } from '../../src/report/excerpt.js';
import { memoryTree } from '../../src/trees/memory.js';
import { cli, cliOnTerminal } from '../support/cli.js';
import { md, tree } from '../support/tree.js';

const agent = (...lines) => ({ '.claude/agents/a.md': md('name: a', 'description: b', ...lines) });

function text(files, { width, annotate = withExcerpts } = {}) {
  const { findings } = toReport(
    checkAll(wholeProject(memoryTree(files).tree, new Policy({}, '/')), { annotate }),
  );
  return findingsAsText(findings, width).map(stripVTControlCharacters);
}

const frames = (lines) => lines.filter((line) => /^[ \d]+\|/.test(line));

test('findings that differ only in their column are one, which names or marks each place', () => {
  const files = agent('tools: Teleport, Read, Juggle');
  expect(text(files, { annotate: null })).toEqual([
    expect.stringMatching(/^\.claude\/agents\/a\.md:4:8 .*\(At columns 8 and 24\.\)$/),
    expect.any(String),
  ]);
  expect(frames(text(files))).toEqual([
    '  4 | tools: Teleport, Read, Juggle',
    '    |        ^^^^^^^^        ^^^^^^',
  ]);
});

test('on a terminal a file has one heading, and a message stands once for all of its lines', () => {
  const lines = text(agent('tools:', '- Read', '- Teleport', '#', '#', '#', '- Juggle'), { width: 40 });
  expect(lines.slice(0, 2)).toEqual([
    '.claude/agents/a.md',
    expect.stringMatching(/\[unknown-tool\] at 6:3 and 1 more place$/),
  ]);
  expect(frames(lines)).toEqual([
    '     6 | - Teleport',
    '       |   ^^^^^^^^',
    '    10 | - Juggle',
    '       |   ^^^^^^',
  ]);
});

test.each([40, 57, 80])(
  'at the width %i, every place in a long line is marked in a row that fits',
  (width) => {
    const names = ['Teleport', 'Juggle', 'Levitate'];
    const rows = frames(text(agent(`tools: ${names.join(`, ${'Read, '.repeat(12)}`)}`), { width }));
    const marked = rows.flatMap((row, index) =>
      Array.from(row.matchAll(/\^+/g), (run) => rows[index - 1].substr(run.index, run[0].length)),
    );
    expect(marked).toEqual(names);
    expect(rows.filter((row) => row.length > width)).toEqual([]);
  },
);

test('a line is escaped, and a tab does not shift its carets', () => {
  expect(frames(text(agent('tools: [Read,\t"\u202ETeleport"]'), { width: 80 }))).toEqual([
    '    4 | tools: [Read,  "\\u202eTeleport"]',
    expect.stringMatching(/^ {6}\| {16,17}\^{14,16}$/),
  ]);
});

test("the file's own line is shown on a terminal, and in a pipe only if that is asked for", () => {
  const folder = tree(agent('tools: Read, Teleport'));
  const shows = ({ stdout }) => stdout.includes('Teleport');
  expect(shows(cliOnTerminal(folder, ['check']))).toBe(true);
  expect(shows(cliOnTerminal(folder, ['check', '--no-excerpt']))).toBe(false);
  expect(shows(cliOnTerminal(folder, ['check', '--format', 'json']))).toBe(false);
  expect(shows(cli(folder, ['check']))).toBe(false);
  expect(shows(cli(folder, ['check', '--excerpt']))).toBe(true);
});

test('on a terminal, diff shows values and lines, and the same verdict as in a pipe', () => {
  const args = ['diff', tree(agent('tools: Read')), tree(agent('tools: Read, mcp__trays'))];
  const [shown, piped] = [cliOnTerminal('.', args), cli('.', args)];
  expect(stripVTControlCharacters(shown.stdout)).toMatch(/mcp__trays.*4 \| tools: Read, mcp__trays/s);
  expect(piped.stdout).not.toContain('mcp__trays');
  expect(cliOnTerminal('.', [...args, '--no-excerpt']).stdout).not.toContain('mcp__trays');
  expect([shown.status, /hash \w+/.exec(shown.stdout)[0]]).toEqual([3, /hash \w+/.exec(piped.stdout)[0]]);
});

test("the config's baseline is used unless --no-baseline is given", () => {
  const folder = tree({
    ...agent('maxTurns: many'),
    '.git/HEAD': '',
    'frontmatter.config.json': '{"baseline": "known.json"}',
  });
  expect(cli(folder, ['check']).status).toBe(2);
  expect(cli(folder, ['check', '--update-baseline']).status).toBe(0);
  expect(cli(`${folder}/.claude`, ['check', '--strict']).status).toBe(0);
  expect(cli(folder, ['check', '--strict', '--no-baseline']).status).toBe(1);
});

test('on a terminal, files that are misplaced in the same way share one finding, and each is named', () => {
  const lines = text({ '.cursor/rules/a.md': md('a: 1'), '.cursor/rules/b.md': md('a: 2') }, { width: 80 });
  expect(lines.filter((line) => line.includes('[not-loaded]'))).toHaveLength(1);
  expect(lines.slice(-2)).toEqual(['  The same in:', '    .cursor/rules/b.md']);
});
