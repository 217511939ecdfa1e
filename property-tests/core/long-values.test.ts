// The patched yaml scans long text many characters at a time. These values are long enough for that fast path,
// and are full of the characters at which it must stop.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml-stable';
import { D, decodeFrontmatter, defineProfile } from '../../src/index.js';
import { check } from '../settings.js';

const profile = defineProfile({ name: 'any', fields: { a: D.json, b: D.json } });

const unit = fc.constantFrom(...' \t:#,]é😀', 'a', 'word', '\n  ', '\r\n  ', '\\n', '\\"', '\\\\', '\u00A0');
const prose = fc.string({ unit, maxLength: 8 }).map((end) => `a long enough start${end}`);

function readByStableYaml(header: string): unknown {
  try {
    return parse(header, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}

test.each([
  ['plain', (text: string) => text],
  ['in quotes', (text: string) => `"${text}"`],
  ['in brackets', (text: string) => `[${text}]`],
])('a long value, %s, reads as in the stable release of yaml', (_, write) => {
  const property = fc.property(prose, (text) => {
    const header = `a: ${write(text)}\nb: c\n`;
    const result = decodeFrontmatter({ source: 'a.md', content: `---\n${header}---\n`, profile });
    const theirs = readByStableYaml(header);
    // This decoder refuses a stray colon, which the stable release lets through.
    if (result.ok || !text.includes(':')) expect(result.ok ? result.metadata : undefined).toEqual(theirs);
  });
  check(property, { numRuns: 500 });
});
