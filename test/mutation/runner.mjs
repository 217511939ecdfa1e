// A test runner for Stryker. Its Vitest runner starts a worker and imports the source again for each mutant, which
// takes far longer than the tests do. This one bundles them once, and evaluates the bundle afresh for each mutant.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import picomatch from 'picomatch';
import { createCollector } from './collect.mjs';

/** Stryker's instrumented code reads the active mutant here, and counts what it reaches. */
globalThis.__stryker__ ??= {};
const stryker = globalThis.__stryker__;

const [SUCCESS, FAILED] = [0, 1];
const RECENT_KILLERS = 20;

/** A test that starts the command runs `dist/`, and so sees no mutant. */
function testFiles({ include, exclude }) {
  return ['test', 'property-tests']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
    .filter(picomatch(include, { ignore: exclude }))
    .filter((file) => !/support\/cli|\.\/repository|child_process/.test(readFileSync(file, 'utf8')));
}

/** Each call of the result has its own copy of the source, and gives the tests of a file by its index. */
async function bundle(files) {
  const { outputFiles } = await build({
    stdin: {
      contents: `module.exports = [${files.map((file) => `() => require('./${file}')`)}]`,
      resolveDir: process.cwd(),
    },
    bundle: true,
    write: false,
    platform: 'node',
    packages: 'external',
    external: ['./src/core/header/yaml/patched.js'],
    outdir: '.',
    // Stryker moves into its sandbox after esbuild has loaded.
    absWorkingDir: process.cwd(),
    // Only this module asks where it is.
    define: { 'import.meta.url': JSON.stringify(pathToFileURL('src/conformance/cases.ts')) },
  });
  const evaluate = compileFunction(outputFiles[0].text, ['module', 'require']);
  const require = createRequire(resolve('package.json'));
  return () => {
    const { vitest, collect } = createCollector();
    const module = {};
    evaluate(module, (name) => (name === 'vitest' ? vitest : require(name)));
    const collected = [];
    return (file) => {
      collected[file] ??= collect(module.exports[file]).map((test, at) => ({ ...test, id: `${file}.${at}` }));
      return collected[file];
    };
  };
}

async function failureOf(run) {
  try {
    await run();
  } catch (error) {
    return String(error);
  }
}

function createRunner(options) {
  const files = testFiles(options.inMemory);
  let load;
  /** A test that killed one mutant is likely to kill the next. The latest is first. */
  let killers = [];

  function* inOrder(testsOf, ids) {
    const wanted = ids && new Set(ids);
    const first = killers.filter((id) => wanted?.has(id) ?? true);
    const fileOf = (id) => Number.parseInt(id, 10);
    for (const id of first.slice(0, RECENT_KILLERS))
      yield* testsOf(fileOf(id)).filter((test) => test.id === id);
    for (const file of new Set([...first.map(fileOf), ...(ids?.map(fileOf) ?? files.keys())]))
      yield* testsOf(file).filter((test) => wanted?.has(test.id) ?? true);
  }

  return {
    capabilities: () => ({ reloadEnvironment: true }),

    async init() {
      // A mutant may reject a promise that no test awaits.
      process.on('unhandledRejection', () => {});
      load = await bundle(files);
    },

    async dryRun() {
      const tests = [];
      for (const [file, fileName] of files.entries()) {
        for (const { id, name, run } of load()(file)) {
          const start = performance.now();
          stryker.currentTestId = id;
          const failureMessage = await failureOf(run);
          stryker.currentTestId = undefined;
          const status = failureMessage ? FAILED : SUCCESS;
          tests.push({ id, name, fileName, status, failureMessage, timeSpentMs: performance.now() - start });
        }
      }
      return { status: 'complete', tests, mutantCoverage: stryker.mutantCoverage };
    },

    async mutantRun({ activeMutant, testFilter, hitLimit }) {
      Object.assign(stryker, { activeMutant: activeMutant.id, hitLimit, hitCount: 0 });
      let [current, nrOfTests] = [undefined, 0];
      const failureMessage = await failureOf(async () => {
        for (const { id, run } of inOrder(load(), testFilter)) {
          [current, nrOfTests] = [id, nrOfTests + 1];
          await run();
          current = undefined;
        }
      });
      if (stryker.hitCount > hitLimit) return { status: 'timeout', reason: 'Hit limit reached' };
      if (!failureMessage) return { status: 'survived', nrOfTests };
      if (current) killers = [current, ...killers.filter((id) => id !== current)];
      return { status: 'killed', killedBy: current ? [current] : [], failureMessage, nrOfTests };
    },
  };
}
createRunner.inject = ['options'];

export const strykerPlugins = [{ kind: 'TestRunner', name: 'in-memory', factory: createRunner }];
export const strykerValidationSchema = { properties: { inMemory: { type: 'object' } } };
