import { defineConfig } from 'vitest/config';
import { buildYaml } from './src/core/header/yaml/build.mjs';

await buildYaml();

// The tests start Node very often and use no network, and this variable makes each start read a file of certificates.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts', 'property-tests/**/*.test.ts'],
    // Many tests start real processes, which is slow on a busy machine.
    testTimeout: 60_000,
    maxWorkers: '100%',
    // The properties make much short-lived garbage, which a larger young generation collects in fewer passes.
    execArgv: ['--min-semi-space-size=32', '--max-semi-space-size=64'],
    // Loading the source anew for each file would take longer than most files' tests do.
    isolate: false,
    // Node loads it faster than Vitest would.
    server: { deps: { external: [/yaml\/patched\.js$/] } },
  },
});
