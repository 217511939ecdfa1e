import { expect, test } from 'vitest';

// The profiles are built as the entry loads. It is imported inside the test because Stryker does not
// count a test file that cannot load as a failure.
test('the entry loads, with a decoder that works', async () => {
  const { decodeFrontmatter } = await import('../../src/index.js');
  const result = decodeFrontmatter({ source: 'a.md', content: '---\nname: a\n---\n', profile: 'skill' });
  expect(result.metadata).toStrictEqual({ name: 'a' });
});
