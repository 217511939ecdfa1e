import { expect, test } from 'vitest';
import { loadCases } from '../../src/conformance/cases.js';
import { compare } from '../../src/conformance/compare.js';
import { decodeFrontmatter } from '../../src/index.js';

for (const { id, profile, content, expect: expected } of loadCases()) {
  test(id, () => {
    const result = decodeFrontmatter({ source: id, content, profile });
    expect(compare(expected, result, 3)?.reason).toBeUndefined();
  });
}
