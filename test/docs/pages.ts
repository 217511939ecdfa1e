import { readdirSync, readFileSync } from 'node:fs';

const paths = [
  'README.md',
  'CHANGELOG.md',
  'SECURITY.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const pages = Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'utf8')]));

export function codeBlocks(page) {
  return Array.from(page.matchAll(/^```(\w*)\n(.*?)^```$/gms), ([, language, code]) => ({ language, code }));
}

/** The names that an entry exports, types included, which no import can list. */
export function exportsOf(entry) {
  const clauses = readFileSync(entry, 'utf8').match(/(?<=^export (type )?)({[^}]*}|\* as \w+)/gm);
  return clauses.flatMap((clause) => clause.match(/\w+(?=\s*(,|}|$))/g)).sort();
}
