import type { Rule } from './rule.js';

export const ineffectiveRule: Rule = {
  code: 'ineffective-rule',
  level: 'warning',
  summary: 'A tool rule does not do what it says',
  help: 'The host accepts the rule, but never consults it, never matches it, or takes it for the whole tool. The message says which.',
};
