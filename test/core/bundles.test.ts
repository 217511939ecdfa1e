// What a user's bundler takes from the built package.
import { readdirSync, readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

const NOT_DECODING = /^src\/(engine|rules|schema|write)\//;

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
  const sources = chunks
    .flatMap((path) => JSON.parse(readFileSync(`${path}.map`, 'utf8')).sources)
    .map((path) => path.replace('../', ''));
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

test('no bundle holds the examples of the facts', () => {
  const scripts = readdirSync('dist', { recursive: true }).filter((path) => /\.c?js$/.test(path));
  expect(readFileSync('src/hosts/claude/examples.ts', 'utf8')).toContain('touch forbidden');
  expect(scripts.filter((path) => readFileSync(`dist/${path}`, 'utf8').includes('touch forbidden'))).toEqual(
    [],
  );
});

test('the error classes keep their names', async () => {
  const all = await import('frontmatter-decoder');
  for (const name of ['FrontmatterDecodeError', 'SchemaError', 'UsageError'])
    expect(all[name].name).toBe(name);
});
