import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { checkFrontmatter, D, profiles } from '../../src/index.js';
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
    const row = new RegExp(`^\\| \`${name}\` .*`, 'm').exec(
      sections.find((text) => text.startsWith('Skills\n')),
    );
    const section = row?.[0] ?? sections.find((text) => text.startsWith(`${name}\n`));
    expect(missingFrom(section, [...fieldsOf(profiles[name]).keys()])).toEqual([]);
  },
);

test.each([
  ['decode', 'docs/cli.md'],
  ['check', 'docs/cli.md'],
  ['list', 'docs/cli.md'],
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

const mistakes = Array.from(pages['docs/diagnostics.md'].matchAll(/^\| `(.*?)` +\| `(.*?)`/gm), (row) =>
  row.slice(1),
);

test.each(mistakes)('the mistake %s gives %s', (header, code) => {
  const content = `---\n${header.replaceAll('⏎', '\n')}\n---\n`;
  const findings = checkFrontmatter({ source: 'a.md', content, profile: 'claude-skill' });
  expect(findings.map((finding) => finding.code)).toEqual([code]);
});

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
