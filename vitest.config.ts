import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts', 'property-tests/**/*.test.ts'],
    // Many tests start real processes, which is slow on a busy machine.
    testTimeout: 60_000,
    maxWorkers: '100%',
  },
});
