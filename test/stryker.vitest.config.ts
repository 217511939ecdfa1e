import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import base from '../vitest.config.js';

/** The test files that have killed a mutant, the latest last. */
const killers: string[] = [];

const recordKillers = {
  onTestCaseResult(testCase) {
    if (testCase.result().state === 'failed') killers.push(testCase.module.moduleId);
  },
};

/** A run stops at its first failure, and a file that killed one mutant is likely to kill the next. */
class LatestKillerFirst extends BaseSequencer {
  override async sort(files) {
    const rank = ({ moduleId }) => killers.lastIndexOf(moduleId);
    return files.toSorted((a, b) => rank(b) - rank(a) || a.moduleId.localeCompare(b.moduleId));
  }
}

export default defineConfig({
  test: {
    // Only tests that import from src/ can see a mutant. Those that start a process run dist/.
    include: ['test/{decode,check,write}/*.test.ts', 'property-tests/gate/*.test.ts'],
    exclude: ['test/decode/process.test.ts', 'test/write/templating.test.ts'],
    testTimeout: 60_000,
    server: base.test?.server,
    isolate: false,
    reporters: [recordKillers],
    sequence: { sequencer: LatestKillerFirst },
  },
});
