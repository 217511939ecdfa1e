import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { FrontmatterDecodeError } from '../../src/index.js';
import { BROKEN, filled, link, md, tree, writeTree } from '../support/tree.js';
import { agents, host } from './support.js';

test('a refusal is reported once for a path and a message, and always listed', async () => {
  const base = tree({ 'r/a.md': BROKEN });
  const heard = [];
  const load = () => agents(base, ['r'], { onRefusal: (refusal) => heard.push(refusal) });

  await load();
  expect((await load()).refused).toHaveLength(1);
  expect(heard).toMatchObject([
    { name: 'a', path: join(base, 'r/a.md'), error: expect.any(FrontmatterDecodeError) },
  ]);

  writeTree(base, { 'r/a.md': md('maxTurns: 0'), 'r/sub': link('nowhere') });
  await load();
  expect(heard.map(({ error }) => error.diagnostics[0].code)).toEqual([
    'yaml-syntax',
    'invalid-value',
    'unreadable',
  ]);
});

test('by default it is a process warning', () => {
  const load = "await loadAgents({ roots: [{ path: 'r' }] });";
  const { status, stderr } = host(tree({ 'r/a.md': md('maxTurns: 0') }), load + load);
  expect(status).toBe(0);
  expect(stderr.match(/FrontmatterDecodeWarning: r\/a.md:2:11 \[invalid-value\] maxTurns/g)).toHaveLength(1);
});

test('a logged catalog of refusals holds no text from a file, nor the target of a link', async () => {
  const base = tree({
    'r/a.md': md('maxTurns: SECRET'),
    'r/b.md': md('SECRET: 1', 'SECRET: 2'),
    'r/c.md': link('SECRET'),
    'r/d\x1B[2J.md': md('name: [SECRET'),
  });
  const { refused } = await agents(base, ['r']);
  expect(refused).toHaveLength(4);
  const logged = inspect(refused, { depth: null });
  expect(logged).not.toContain('SECRET');
  expect(logged).not.toContain('\x1B');
});

test.each([
  ['JSON', (value) => JSON.parse(JSON.stringify(value))],
  ['structuredClone', structuredClone],
])('a refusal keeps its codes and places through %s, and no text of the file', async (_, copy) => {
  const base = tree({ 'r/a.md': md('maxTurns: SECRET'), 'r/up': link('.') });
  const { refused, refusedRoots } = copy(await agents(base, ['r']));
  expect([...refused, ...refusedRoots]).toMatchObject([
    {
      diagnostics: [
        { code: 'invalid-type', source: join(base, 'r/a.md'), line: 2, column: 11, field: 'maxTurns' },
      ],
      error: { message: expect.stringContaining('a.md:2:11 [invalid-type]') },
    },
    { diagnostics: [{ code: 'unreadable', source: join(base, 'r/up') }] },
  ]);
  expect(inspect(refused, { depth: null })).not.toContain('SECRET');
});

test('far more files load than the process may hold open', () => {
  const base = tree(filled(md(), ...Array.from({ length: 600 }, (_, n) => `r/${n}/${n}.md`)));
  const code = "console.log((await loadAgents({ roots: [{ path: 'r' }] })).definitions.length)";
  expect(host(base, code, 'ulimit -n 64 &&').stdout).toBe('600\n');
});
