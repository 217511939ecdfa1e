import { findEmptyDenials } from '../core/near-miss/denials.js';
import { denying } from '../hosts/claude/examples.js';
import { matchOf } from '../hosts/places.js';
import type { Rule } from '../hosts/rule.js';

export const deniesNothing: Rule = {
  level: 'error',
  summary: 'A denial matches no tool',
  help: "A host compares names exactly, so curly quotes, a semicolon, a wrong capital, a typo or a wildcard that the list does not take leave the tool available. Write the tool's name as the host has it. Where a host's tools are not known, only impossible characters are found. A retired name and a server's tool are no near miss.",
  expected: 'the name of a tool',
  when: (reading) => findEmptyDenials(reading).map(matchOf),
  examples: () => ({ bad: denying('bash'), good: denying('Bash') }),
};
