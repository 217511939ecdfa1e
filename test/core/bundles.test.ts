// What a user's bundler takes from the built package.
import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

const NOT_DECODING = /^src\/(engine|rules|schema|write(?!\/quote))\//;

async function bundleOf(name) {
  const { outputFiles, metafile } = buildSync({
    stdin: { contents: `export { ${name} } from 'frontmatter-decoder';`, resolveDir: '.' },
    bundle: true,
    write: false,
    format: 'esm',
    metafile: true,
    logLevel: 'error',
  });
  const [{ text, contents }] = outputFiles;
  const chunks = Object.keys(Object.values(metafile.outputs)[0].inputs).filter((path) => path !== '<stdin>');
  // In a chunk, a comment names each source file above its code.
  const sources = chunks.flatMap((path) => readFileSync(path, 'utf8').match(/(?<=^\/\/ )src\/.*/gm) ?? []);
  const module = await import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`);
  return { bytes: contents.length, sources, run: module[name] };
}

test('a bundle of yamlSafe is under 5 KB', async () => {
  const { bytes, run } = await bundleOf('yamlSafe');
  expect(bytes).toBeLessThan(5000);
  expect(run('a: \x7F')).toBe('"a: \\u007f"');
});

test("a bundle of decodeFrontmatter holds none of the checker's, the writers' or the schema code", async () => {
  const { sources, run } = await bundleOf('decodeFrontmatter');
  expect(sources).toContain('src/decode.ts');
  expect(sources.filter((path) => NOT_DECODING.test(path))).toEqual([]);
  const { metadata } = run({ source: 'a.md', content: '---\ntools: Read Grep\n---\n', profile: 'agent' });
  expect(metadata).toEqual({ tools: ['Read', 'Grep'] });
});

test.each(['D', 'defineProfile', 'FrontmatterDecodeError', 'toJsonSchema', 'fromJsonSchema'])(
  'a bundle of %s holds none of the checker',
  async (name) => {
    const { sources } = await bundleOf(name);
    expect(sources.filter((path) => /^src\/(engine|rules)\//.test(path))).toEqual([]);
  },
);

test.each(['checkFrontmatter', 'encodeFrontmatter', 'toJsonSchema'])('a bundle of %s does', async (name) => {
  const { sources } = await bundleOf(name);
  expect(sources.some((path) => NOT_DECODING.test(path))).toBe(true);
});
