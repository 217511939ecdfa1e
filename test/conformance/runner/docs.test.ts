import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadCases } from '../../../src/conformance/cases.js';
import { compare } from '../../../src/conformance/compare.js';
import { reference } from '../../../src/conformance/reference.js';
import { scoreOf } from '../../../src/conformance/score.js';
import { fieldsOf } from '../../../src/core/decoders/profile.js';
import { profiles } from '../../../src/hosts/profiles.js';
import { SUITES } from '../../../src/hosts/suites.js';
import { cli } from '../../support/cli.js';
import { report } from './cli.js';

// Without the padding that lines up a table.
const page = readFileSync('docs/conformance.md', 'utf8').replace(/ +/g, ' ');

test.each(Object.keys(SUITES))('the documented numbers of cases in %s are true', (suite) => {
  const { accept, refuse } = scoreOf(loadCases(suite), new Set());
  const names = SUITES[suite].map((profile) => `\`${profile}\``).join(', ');
  expect(page).toContain(`| ${names} | ${accept.total} | ${refuse.total} |`);
});

test.each(['gray-matter', 'front-matter'])('the documented row of %s is true', async (name) => {
  const adapter = `docs/examples/${name}-adapter.mjs`;
  const [, , version, , ...cells] = new RegExp(`^\\| \\[${name}\\].*`, 'm').exec(page)[0].split(/ ?\| ?/);
  expect(version).toBe(JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).version);

  const { accept, refuse } = await report(
    ['--suite', 'structure', '--level', '1'],
    [process.execPath, adapter],
  );
  const shares = [accept, refuse].map(({ passed, total }) => Math.floor((100 * passed) / total) / 100);
  expect(cells.slice(0, 2).map(Number)).toEqual(shares);

  const request = { id: 'a', profile: 'structure', content: cells[2].slice(1, -1).replaceAll('⏎', '\n') };
  const reply = JSON.parse(execFileSync(process.execPath, [adapter], { input: JSON.stringify(request) }));
  expect(compare(reference(request), reply, 1).symptom).toBe('loses a restriction');
});

test.each(
  Object.values(SUITES)
    .flat()
    .filter((name) => name !== 'structure'),
)('the specification names every key of %s', (name) => {
  const fields = readFileSync('docs/specification.md', 'utf8').split(/^## (?:Fields|Positions)$/m)[1];
  const keys = [...fieldsOf(profiles[name]).keys()];
  expect(keys.filter((key) => !fields.includes(`\`${key}\``))).toEqual([]);
});

test("the specification's example exchange is what the reference says", () => {
  const specification = readFileSync('docs/specification.md', 'utf8');
  const [requests, replies] = [/(?<=^→ ).*/gm, /(?<=^← ).*/gm].map((arrow) => specification.match(arrow));
  const { stdout } = cli('.', ['conformance', 'serve'], { input: requests.join('\n') });
  const parse = (line) => JSON.parse(line);
  expect(stdout.trimEnd().split('\n').map(parse)).toEqual(replies.map(parse));
});
