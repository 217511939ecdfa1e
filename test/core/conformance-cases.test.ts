import { describe, expect, test } from 'vitest';
import { loadCases } from '../../src/conformance/cases.js';
import { compare } from '../../src/conformance/compare.js';
import { reference } from '../../src/conformance/reference.js';
import { SUITES } from '../../src/hosts/suites.js';

describe.each(Object.keys(SUITES))('%s', (suite) => {
  for (const { id, expect: expected, ...input } of loadCases(suite)) {
    test(id, () => {
      expect(compare(expected, reference(input), 3)?.reason).toBeUndefined();
    });
  }
});
