import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildYaml } from './src/core/header/yaml/build.mjs';

/** What a program may import without wanting the checker. */
const PARTS = [
  'decode',
  'combinators',
  'core/diagnostics/error',
  'schema/define-profile',
  'schema/from-json-schema',
  'schema/to-json-schema',
  'core/header/quote',
];

/** The examples in a row of facts are for the tests. As dead code they stay out of every bundle, with their helpers. */
const withoutExamples = {
  name: 'without-examples',
  setup: ({ onLoad }) =>
    onLoad({ filter: /src[\\/](hosts|rules)[\\/].*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll(/\bexamples: \(\) =>/g, 'examples: void 0 &&'),
      loader: 'ts',
    })),
};

const shared = {
  bundle: true,
  target: 'es2023',
  platform: 'neutral',
  mainFields: ['module', 'main'],
  external: ['node:*'],
  metafile: true,
  logLevel: 'warning',
  plugins: [withoutExamples],
};

/** Leaves `D` a real namespace. Inlined, it is built by a call, which keeps every combinator in a user's bundle. */
const namespaceOfCombinators = {
  name: 'namespace-of-combinators',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/core\/decoders\/index\.js$/ }, () => ({
      path: './combinators.js',
      external: true,
    })),
};

// The fuzzer's files and the language server are each as large as the rest of the command, and would slow every start.
const largePartsApart = {
  name: 'large-parts-apart',
  setup: ({ onResolve }) => {
    onResolve({ filter: /generators\/trials\.js$/ }, () => ({ path: './trials.js', external: true }));
    onResolve({ filter: /lsp\/main\.js$/ }, () => ({ path: './lsp.cjs', external: true }));
  },
};

// The declarations belong to build-types.mjs, which is too slow to run before every test.
mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) if (name !== 'types') rmSync(`dist/${name}`, { recursive: true });

const yaml = await buildYaml();

const bundles = await Promise.all([
  // One build, so that the entries share one copy of the core, and each knows the others' profiles.
  build({
    ...shared,
    entryPoints: {
      index: 'src/index.ts',
      decode: 'src/decode-entry.ts',
      node: 'src/node/index.ts',
      arbitraries: 'property-tests/generators/index.ts',
      combinators: 'src/core/decoders/index.ts',
      // Not exported. Each puts its code in chunks apart, so that a user's bundler can drop the others whole.
      ...Object.fromEntries(PARTS.map((path) => [`parts/${path}`, `src/${path}.ts`])),
      // A second entry to the same code moves the rest out of index.js, which then only re-exports.
      'parts/rest': 'src/index.ts',
    },
    // The arbitraries run on the user's own fast-check.
    external: [...shared.external, 'fast-check'],
    plugins: [...shared.plugins, namespaceOfCombinators],
    outdir: 'dist',
    format: 'esm',
    splitting: true,
  }),
  // One CommonJS file starts faster than modules do, and still runs a command's code only when it is imported.
  build({
    ...shared,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli/main.cjs',
    platform: 'node',
    format: 'cjs',
    minify: true,
    plugins: [...shared.plugins, largePartsApart],
    define: { 'import.meta.url': 'moduleUrl' },
    banner: { js: "'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__filename);" },
  }),
  build({
    ...shared,
    entryPoints: ['property-tests/generators/trials.ts'],
    outdir: 'dist/cli',
    format: 'esm',
    minify: true,
  }),
  build({
    ...shared,
    // Only the Action runs `approval`, so the command itself has no code that uses the network.
    entryPoints: { lsp: 'src/lsp/main.ts', approval: 'src/ci/approval-main.ts' },
    outdir: 'dist/cli',
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    format: 'cjs',
    minify: true,
  }),
]);

writeFileSync(
  'dist/config.schema.json',
  execFileSync(process.execPath, ['dist/cli/main.cjs', 'schema', 'config']),
);

const inputs = [yaml, ...bundles].flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = new Set(
  inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
);
const notices = [...packages].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${licence}`, 'utf8').trim()}\n`;
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'='.repeat(80)}\n\n`));
