// Writes patched.js, the one copy of yaml that the source imports. So the bundles, Vitest and tsx all run the
// same code, and node_modules stays as it was installed.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { PATCHES } from './patches.mjs';

/** Gives esbuild's result, whose metafile names what went in. */
export async function buildYaml(patches = PATCHES) {
  const originals = [];
  const patchOnLoad = ({ path }) => {
    const original = readFileSync(path, 'utf8');
    originals.push(original);
    return {
      contents: patches.reduce((code, { find, replace }) => code.split(find).join(replace), original),
    };
  };
  const result = await build({
    stdin: {
      contents: readFileSync(`${import.meta.dirname}/patched.d.ts`),
      loader: 'ts',
      resolveDir: import.meta.dirname,
    },
    write: false,
    bundle: true,
    format: 'esm',
    metafile: true,
    plugins: [{ name: 'patch', setup: (bundler) => bundler.onLoad({ filter: /\.js$/ }, patchOnLoad) }],
  });
  for (const { find, count = 1 } of patches) {
    const found = originals.join('').split(find).length - 1;
    if (found !== count) throw new Error(`A patch of yaml applies ${found} times, not ${count}: ${find}`);
  }
  // A rename, since a test run may be reading the file.
  const draft = `${import.meta.dirname}/patched.${process.pid}.js`;
  writeFileSync(draft, result.outputFiles[0].contents);
  renameSync(draft, `${import.meta.dirname}/patched.js`);
  return result;
}
