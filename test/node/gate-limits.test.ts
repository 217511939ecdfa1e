// Small repositories that stand for very many paths or bytes, under a heap of 256 MB.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { review } from '../engine/compare/support.js';
import { report } from '../support/cli.js';
import { repository } from '../support/repository.js';
import { filled, link, md } from '../support/tree.js';

const gate = ({ root }, head = 'HEAD') =>
  report(root, ['gate', '--base', 'main', '--head', head], {
    env: { PATH: process.env.PATH, NODE_OPTIONS: '--max-old-space-size=256' },
  });

/** A commit that adds `folder`, with so many entries at each level that each is the same object. */
function nested(repo, folder, widths) {
  const write = (args, input) =>
    execFileSync('git', args, { cwd: repo.root, input, encoding: 'utf8' }).trim();
  let entry = `100644 blob ${write(['hash-object', '-w', '--stdin'], md())}`;
  for (const width of widths) {
    const lines = Array.from({ length: width }, (_, n) => `${entry}\t${String(n).padStart(60, 'X')}.md\n`);
    entry = `040000 tree ${write(['mktree'], lines.join(''))}`;
  }
  const top = write(['mktree'], `${repo.git('ls-tree', 'main')}\n${entry}\t${folder}\n`);
  return repo.git('commit-tree', '-p', 'main', '-m', 'Nested', top);
}

test.each([
  { widths: [100, 100, 100], folder: 'docs', limit: '500,000 paths' },
  { widths: [100, 100, 49], folder: 'docs', limit: '100,000 changed paths' },
  { widths: [100, 100, 9], folder: 'agents', limit: '5,000 changed definitions' },
])('trees of $widths in $folder are past the limit of $limit', ({ widths, folder, limit }) => {
  const repo = repository({});
  const { findings, ...rest } = gate(repo, nested(repo, folder, widths));
  expect(rest).toMatchObject(review('. limit-exceeded'));
  expect(findings[0].expected).toContain(limit);
});

test('a change of just under 100,000 paths is judged', () => {
  const repo = repository({});
  expect(gate(repo, nested(repo, 'docs', [100, 111, 9])).verdict).toBe('pass');
});

test('200 links to one file of 4 MiB give one finding', () => {
  const large = (tools) => ({ 'store.txt': md(`tools: ${tools}`).padEnd(4 * 2 ** 20, 'x') });
  const paths = Array.from({ length: 200 }, (_, n) => `agents/${n}.md`);
  const repo = repository({ ...large('Read'), ...filled(link('../store.txt'), ...paths) });
  repo.commit(large('Bash'));
  expect(gate(repo)).toMatchObject(review('store.txt authority-widened tools'));
});
