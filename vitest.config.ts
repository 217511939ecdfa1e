import { defineConfig } from 'vitest/config';
import { buildYaml } from './src/header/yaml/build.mjs';

await buildYaml();

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts', 'property-tests/**/*.test.ts'],
    // Many tests start real processes, which is slow on a busy machine.
    testTimeout: 60_000,
    maxWorkers: '100%',
    // Node loads it faster than Vitest would.
    server: { deps: { external: [/yaml\/patched\.js$/] } },
  },
});
