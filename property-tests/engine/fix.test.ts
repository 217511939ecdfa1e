import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeFrontmatter, defineProfile, fixFrontmatter } from '../../src/index.js';
import { mutant } from '../generators/mutations.js';
import { textSample } from '../generators/samples.js';
import { body, text } from '../generators/text.js';
import { check } from '../settings.js';

const noFields = defineProfile({ name: 'structure', fields: {} });
const decode = (content, profile) => decodeFrontmatter({ source: 'a.md', content, profile });
const fix = (content, profile) => fixFrontmatter({ source: 'a.md', content, profile }).content;

const line = text.map((value) => value.replace(/[\r\n]/g, ' '));
const RESTRICTIONS = ['tools: Read', 'disallowedTools: [Bash]', 'maxTurns: 3'];

/** What an author types who does not know YAML, around lines that restrict. */
const careless = fc
  .record({
    opener: fc.constantFrom('---', '---', '--- ', '\n---'),
    lines: fc
      .tuple(line, line, fc.array(fc.oneof(line, fc.constantFrom(...RESTRICTIONS)), { maxLength: 1 }))
      .chain(([name, description, more]) =>
        fc.shuffledSubarray(
          [`name: ${name}`, [`description: ${description}`, ...more].join('\n  '), ...RESTRICTIONS],
          { minLength: 2 },
        ),
      ),
    closer: fc.constantFrom('---', '---', '---\t'),
    body,
  })
  .map((parts) => ({
    ...parts,
    profile: 'agent',
    content: [parts.opener, ...parts.lines, parts.closer, parts.body].join('\n'),
  }));

test('a fix is structurally sound, leaves a good file alone, and is the last one', () => {
  check(
    fc.property(fc.oneof(careless, mutant, textSample), ({ content, profile }) => {
      const fixed = fix(content, profile);
      expect(fix(fixed, profile)).toBe(fixed);
      if (fixed === content) return;
      expect(decode(fixed, noFields)).toMatchObject({ ok: true, hasFrontmatter: true });
      expect(decode(content, profile).hasFrontmatter).not.toBe(true);
    }),
    { numRuns: 1000 },
  );
});

test('a fix alters neither the body nor a field that grants or restricts', () => {
  let fixes = 0;
  check(
    fc.property(careless, ({ content, lines, body }) => {
      const fixed = fix(content, 'agent');
      if (fixed === content) return;
      fixes++;
      expect(decode(fixed, noFields).body).toBe(body);

      const restrictions = (file) => file.split('\n').filter((line) => RESTRICTIONS.includes(line.trim()));
      expect(restrictions(fixed)).toEqual(restrictions(content));
      const meant = decode(
        `---\n${lines.filter((line) => RESTRICTIONS.includes(line)).join('\n')}\n---\n`,
        'agent',
      );
      const { ok, metadata: { name, description, ...rest } = {} } = decode(fixed, 'agent');
      if (ok) expect(rest).toEqual(meant.metadata);
    }),
    { numRuns: 1000 },
  );
  expect(fixes).toBeGreaterThan(200);
});
