import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadCases } from '../../src/conformance/cases.js';
import { conformance, report } from './cli.js';

// Without the padding that lines up a table.
const page = readFileSync('docs/conformance.md', 'utf8').replace(/ +/g, ' ');

test('the documented number of cases is true', () => {
  expect(page).toContain(`has ${loadCases().length} cases`);
  expect(readFileSync('README.md', 'utf8')).toContain(`its ${loadCases().length} [conformance cases]`);
});

test.each(['1', '2', '3'])("the documented score of gray-matter's adapter at level %s is true", (level) => {
  const adapter = [process.execPath, 'docs/examples/gray-matter-adapter.mjs'];
  const { passed, failures } = report(['--level', level], adapter);
  const open = failures.filter(({ reason }) => reason.startsWith('fails open')).length;
  expect(page).toContain(`| ${level} | ${passed} | ${open} | ${failures.length - open} |`);
});

test("the specification's example exchange is what the reference says", () => {
  const specification = readFileSync('docs/specification.md', 'utf8');
  const [requests, replies] = [/(?<=^→ ).*/gm, /(?<=^← ).*/gm].map((arrow) => specification.match(arrow));
  const { stdout } = conformance(['serve'], requests.join('\n'));
  const parse = (line) => JSON.parse(line);
  expect(stdout.trimEnd().split('\n').map(parse)).toEqual(replies.map(parse));
});
