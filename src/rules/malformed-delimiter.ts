import { findMalformedDelimiter } from '../core/near-miss/delimiter.js';
import { outcomesOfBrokenHeader } from '../hosts/broken-headers.js';
import { definition, SKILL, skillWith } from '../hosts/claude/examples.js';
import { matchOf } from '../hosts/places.js';
import type { Rule } from '../hosts/rule.js';
import { fixOpener } from './fixes/delimiters.js';

export const malformedDelimiter: Rule = {
  level: 'error',
  summary: 'A header was meant, but its delimiters are wrong',
  help: 'A host finds the header only between two lines of exactly three dashes at the very top, and never reads a second header. As it stands, it takes these keys for prose and applies none of them. A language after the dashes, as in `---js`, makes some hosts run the header as code. `--fix` removes blank lines above the opening dashes, and spaces after them.',
  isHostIndependent: true,
  supersedes: ['missing-field', 'no-header', 'not-loaded'],
  when: ({ source, fields, role }) =>
    (source.format === 'frontmatter' ? findMalformedDelimiter(source, fields) : []).map((fault) => ({
      ...matchOf(fault),
      outcomes: outcomesOfBrokenHeader(source, role.reader.onBrokenHeader),
    })),
  fix: fixOpener,
  examples: () => ({
    bad: { [SKILL]: `\n${definition('disallowed-tools: Bash')}` },
    good: skillWith('disallowed-tools: Bash'),
  }),
};
