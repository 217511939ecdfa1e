import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildYaml } from './src/core/header/yaml/build.mjs';
import { buildPage } from './src/page/build.mjs';

/**
 * The library is built in layers, each of which becomes one file. Few files load fast, and a user's bundler can still
 * drop the layers above the one that it needs.
 */
const LAYERS = [
  ['src/core/header/quote.ts'],
  ['src/decode-entry.ts'],
  ['src/schema/from-json-schema.ts', 'src/schema/to-json-schema.ts'],
  ['src/index.ts'],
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
  minify: true,
  logLevel: 'warning',
  plugins: [withoutExamples],
};

/** esbuild puts code in one file if the same entries reach it, so each entry is made to reach all of the layers below it. */
const inLayers = {
  name: 'in-layers',
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /^layer:/ }, ({ path }) => ({ path, namespace: 'layer' }));
    onLoad({ filter: /^/, namespace: 'layer' }, ({ path }) => {
      const [, count, entry] = path.split(':');
      const below = LAYERS.slice(0, Number(count))
        .flat()
        .map((file) => `export {} from './${file}';`);
      return { contents: [...below, entry && `export * from './${entry}';`].join('\n'), resolveDir: '.' };
    });
  },
};

/** Large parsers that most runs of the command never call. Each is a file of its own, which is read on first use. */
const LAZY = { unbash: 'unbash', regexpp: '@eslint-community/regexpp', toml: 'toml-eslint-parser' };

// The fuzzer's files and the language server are each as large as the rest of the command, and would slow every start.
const largePartsApart = {
  name: 'large-parts-apart',
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /generators\/trials\.js$/ }, () => ({ path: './trials.js', external: true }));
    onResolve({ filter: /lsp\/main\.js$/ }, () => ({ path: './lsp.cjs', external: true }));
    for (const [file, name] of Object.entries(LAZY)) {
      onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: file, namespace: 'lazy' }));
    }
    onResolve({ filter: /^/, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /^/, namespace: 'lazy' }, async ({ path }) => {
      const names = Object.keys(await import(LAZY[path]));
      const getters = names.map((name) => `get ${name}() { return load().${name}; }`);
      return {
        contents: `let all; const load = () => (all ??= require('./${path}.cjs')); module.exports = { ${getters} };`,
      };
    });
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
      index: 'layer:4:src/index.ts',
      decode: 'layer:2:src/decode-entry.ts',
      node: 'layer:4:src/node/index.ts',
      arbitraries: 'layer:2:property-tests/generators/index.ts',
      // Nothing imports these two. They only keep their layers apart.
      'layers/quote': 'layer:1:src/core/header/quote.ts',
      'layers/schema': 'layer:3:src/schema/to-json-schema.ts',
    },
    // The arbitraries run on the user's own fast-check.
    external: [...shared.external, 'fast-check'],
    plugins: [...shared.plugins, inLayers],
    outdir: 'dist',
    format: 'esm',
    splitting: true,
    sourcemap: true,
  }),
  // One CommonJS file starts faster than modules do, and still runs a command's code only when it is imported.
  build({
    ...shared,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli/program.cjs',
    platform: 'node',
    format: 'cjs',
    plugins: [...shared.plugins, largePartsApart],
    define: { 'import.meta.url': 'moduleUrl' },
    banner: { js: "'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__filename);" },
  }),
  build({
    ...shared,
    entryPoints: ['property-tests/generators/trials.ts'],
    outdir: 'dist/cli',
    format: 'esm',
  }),
  build({
    ...shared,
    // Only the Action runs `approval`, so the command itself has no code that uses the network.
    entryPoints: { lsp: 'src/lsp/main.ts', approval: 'src/ci/approval-main.ts', ...LAZY },
    outdir: 'dist/cli',
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    format: 'cjs',
  }),
]);

// Node's compile cache, from 22.8 on, serves only the files that are loaded after it is turned on.
const LAUNCHER = `#!/usr/bin/env node
require('node:module').enableCompileCache?.();
require('./program.cjs');
`;
writeFileSync('dist/cli/main.cjs', LAUNCHER, { mode: 0o755 });

writeFileSync(
  'dist/config.schema.json',
  execFileSync(process.execPath, ['dist/cli/main.cjs', 'schema', 'config']),
);

rmSync('dist/layers', { recursive: true });

writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf(bundles));
await buildPage(shared, noticesOf);

/** The licences of yaml and of the packages in these bundles. */
function noticesOf(results) {
  const inputs = [yaml, ...results].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = new Set(
    inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const notices = [...packages].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `${name} ${version}\n\n${readFileSync(`${folder}/${licence}`, 'utf8').trim()}\n`;
  });
  return notices.join(`\n${'='.repeat(80)}\n\n`);
}
