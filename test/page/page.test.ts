// What can be tested of the page without a browser. `npm run test:page` does the rest.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hosts, listAuthority } from '../../src/index.js';
import { SAMPLE_PATHS } from '../../src/page/samples.js';
import { cli } from '../support/cli.js';
import { md, tree } from '../support/tree.js';

test.each(Object.entries(SAMPLE_PATHS))('a host reads a file as %s at %s', (profile, path) => {
  const files = {
    [path]: md(`name: ${path.includes('deploy') ? 'deploy' : 'reviewer'}`, 'description: Helps'),
  };
  const read = hosts.flatMap(({ name }) => listAuthority(files, { preset: name }).definitions);
  expect(read.map((definition) => definition.profile)).toContain(profile);
});

test('playground replaces its own page, and no other file', () => {
  const root = tree({ 'index.html': 'Mine' });
  expect([cli(root, ['playground']).status, cli(root, ['playground']).status]).toEqual([0, 0]);
  expect(readFileSync(join(root, 'playground.html'), 'utf8')).toContain("default-src 'none'");
  expect(cli(root, ['playground', 'index.html']).status).toBe(2);
  expect(readFileSync(join(root, 'index.html'), 'utf8')).toBe('Mine');
});
