import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { cli, MAIN } from '../support/cli.js';
import { repository } from '../support/repository.js';
import { BROKEN, tree } from '../support/tree.js';
import { codeBlocks, pages } from './pages.js';

const inExamples = { cwd: 'docs/examples', encoding: 'utf8' };

const blocks = Object.entries(pages).flatMap(([path, page]) =>
  codeBlocks(page).map((block, index, all) => ({ ...block, path, index, next: all[index + 1] })),
);
const inLanguage = (...languages) => blocks.filter(({ language }) => languages.includes(language));

test.each(inLanguage('js', 'ts'))('$path, block $index, prints the block below it', ({ code, next }) => {
  const input = transformSync(code, { loader: 'ts' }).code;
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], { ...inExamples, input });
  expect({ stdout, stderr }).toEqual({ stdout: next.code, stderr: '' });
});

test.each(inLanguage('console'))('$path, block $index, is what its command prints', ({ code }) => {
  const [, command, output] = /^\$ (.*?)\n(.*)/s.exec(code);
  const script = command.replace(/^frontmatter-decoder/, 'node "$0"');
  const { stdout, stderr } = spawnSync('sh', ['-c', script, MAIN], inExamples);
  expect({ stdout, stderr }).toEqual({ stdout: output, stderr: '' });
});

test("the README's first command checks the example files", () => {
  const [, args] = /^npm ci && node dist\/cli\/main.cjs (.*?)( +#.*)?$/m.exec(pages['README.md']);
  expect(cli('.', args.split(' '))).toMatchObject({ status: 0, stdout: 'Checked 4 files: no problems.\n' });
});

test("the guide's verdict is what the gate prints", () => {
  const path = '.claude/agents/researcher.md';
  const agent = readFileSync('docs/examples/sound/agents/researcher.md', 'utf8');
  const repo = repository({ [path]: agent }, null);
  repo.commit({ [path]: agent.replace('Grep', 'Grep, Bash') });
  const { code } = codeBlocks(pages['docs/guide.md']).find((block) => block.code.includes('Verdict'));
  expect(repo.run('--base', 'main').stdout).toContain(code.trimEnd());
});

describe("the command line's page", () => {
  const block = (wanted) => codeBlocks(pages['docs/cli.md']).find(({ language }) => language === wanted).code;

  test('has a config that works', () => {
    const base = tree({ 'frontmatter.config.json': block('json'), 'team/a.md': BROKEN });
    expect(cli(base, ['check']).stdout).toMatch(/^team\/a.md:.*yaml-syntax/);
  });
});
