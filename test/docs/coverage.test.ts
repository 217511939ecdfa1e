import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { checkFrontmatter, D, profiles } from '../../src/index.js';
import { GATE_RULES } from '../../src/rules/gate.js';
import { RULES } from '../../src/rules/registry.js';
import { exportsOf, pages } from './pages.js';

const missingFrom = (page, names) => names.filter((name) => !new RegExp(`\`${name}(?![\\w-])`).test(page));

test('every export is in the API reference, and every combinator on the page of profiles', () => {
  const names = [...exportsOf('src/index.ts'), ...exportsOf('src/node/index.ts')];
  expect(missingFrom(pages['docs/api.md'], names)).toEqual([]);
  expect(
    missingFrom(
      pages['docs/profiles.md'],
      Object.keys(D).map((name) => `D.${name}`),
    ),
  ).toEqual([]);
});

const DOCUMENTED_ELSEWHERE = ['skill', 'bundle-skill', 'agent', 'claude-plugin-agent'];

test.each(Object.keys(profiles).filter((name) => !DOCUMENTED_ELSEWHERE.includes(name)))(
  'every key of %s is in its section',
  (name) => {
    const sections = (pages['docs/profiles.md'] + pages['docs/specification.md']).split(/\n#+ /);
    const section = sections.find((text) => text.startsWith(`${name}\n`));
    expect(missingFrom(section, [...fieldsOf(profiles[name]).keys()])).toEqual([]);
  },
);

test.each([
  ['decode', 'docs/cli.md'],
  ['check', 'docs/cli.md'],
  ['gate', 'docs/gate.md'],
])('every option of %s is in %s', (name, path) => {
  const { options } = createProgram().commands.find((command) => command.name() === name);
  expect(
    missingFrom(
      pages[path],
      options.map(({ long }) => long),
    ),
  ).toEqual([]);
});

const rows = pages['docs/diagnostics.md'].match(/^\| `.*/gm).map((row) => {
  const cells = row
    .split('|')
    .slice(1, -1)
    .map((cell) => cell.trim());
  const unquoted = (cell) => /^`(.*)`$/.exec(cell)?.[1];
  return {
    code: unquoted(cells[0]),
    profile: cells[3] ? unquoted(cells[1]) : 'skill',
    example: unquoted(cells.at(-2)),
    level: /^(Error|Warning|Off)\b/.exec(cells.at(-1))?.[1].toLowerCase(),
  };
});

test('every diagnostic code has a row', () => {
  const codes = readFileSync('src/core/diagnostics/diagnostic.ts', 'utf8').match(/(?<=\| ')[a-z-]+/g);
  expect(rows.map(({ code }) => code).sort()).toEqual(codes.sort());
});

test('the rows are the rules of the registry', () => {
  expect(rows.map(({ code }) => code).sort()).toEqual([...RULES.keys()].sort());
});

test("a row gives its rule's level, unless that is an error or the rule is the gate's", () => {
  const wrong = rows.filter(({ code, level }) => {
    const rule = RULES.get(code);
    return level ? level !== rule.level : rule.level !== 'error' && !GATE_RULES.includes(rule);
  });
  expect(wrong).toEqual([]);
});

test.each(rows.filter(({ example }) => example))(
  'the example of $code gives it',
  ({ code, profile, example }) => {
    const text = example.replaceAll('⏎', '\n');
    const content = /^---|---$/.test(text) ? text : `---\n${text}\n---\n`;
    expect(checkFrontmatter({ source: 'a.md', content, profile }).map((finding) => finding.code)).toEqual([
      code,
    ]);
  },
);

test('every link between pages leads to a file, and to a heading in it', () => {
  const anchors = (path) =>
    readFileSync(path, 'utf8')
      .match(/(?<=^#+ ).*/gm)
      .map((heading) => heading.toLowerCase().replaceAll(' ', '-'));
  const broken = Object.entries(pages).flatMap(([path, page]) =>
    (page.match(/(?<=\]\()(?!https:)[^)]+/g) ?? []).filter((target) => {
      const [file, anchor] = target.split('#');
      const linked = file === '' ? path : join(dirname(path), file);
      return !existsSync(linked) || (anchor !== undefined && !anchors(linked).includes(anchor));
    }),
  );
  expect(broken).toEqual([]);
});
