// What a host keeps of a file must not keep the file's text alive. These run the built package.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const FILES = 200;
const BODY_BYTES = 100_000;

const HEADER = [
  'name: a-name-that-is-long-enough-to-be-a-view',
  `description: "${'A quoted value, built a character at a time. '.repeat(20)}"`,
  'argument-hint: [a hint in brackets, kept as typed]',
  'allowed-tools: Read, Bash(git diff --stat *)',
  'paths:\n  - src/a/long/enough/path/**',
  'metadata:\n  a-key-that-is-long-enough: |\n    A block of text that is long enough.',
].join('\n');

/** The bytes of heap that stay in use for each file, when only what `keep` gives is kept. */
function bytesHeld(keep, header) {
  const program = `
    import { decodeFrontmatter } from ${JSON.stringify(new URL('../../dist/index.js', import.meta.url))};
    const keep = (n) => {
      const bytes = Buffer.from('---\\n' + ${JSON.stringify(header)} + '\\n---\\n' + n + 'x'.repeat(${BODY_BYTES}));
      const decode = (content) => decodeFrontmatter({ source: 'a.md', content, profile: 'claude-skill' });
      return ${keep} ?? process.exit(1);
    };
    const used = () => (gc(), process.memoryUsage().heapUsed);
    keep(0);
    const before = used();
    const kept = Array.from({ length: ${FILES} }, (_, n) => keep(n));
    console.log((used() - before) / kept.length);`;
  const run = spawnSync(process.execPath, ['--expose-gc', '--input-type=module', '--eval', program]);
  expect(run.status).toBe(0);
  return Number(run.stdout);
}

test.each([
  ['the metadata of a string', 'decode(bytes.toString()).metadata', HEADER],
  ['the metadata of bytes', 'decode(bytes).metadata', HEADER],
  ['a refusal', 'decode(bytes).diagnostics', 'disable-model-invocation: neither true nor false'],
])('%s does not hold its file', (_, keep, header) => {
  expect(bytesHeld(keep, header)).toBeLessThan(BODY_BYTES / 10);
});

test('the measure sees a file that is held', () => {
  expect(bytesHeld('decode(bytes).body', HEADER)).toBeGreaterThan(BODY_BYTES * 0.9);
});
