import type { Rule } from './rule.js';

export const ignoredField: Rule = {
  code: 'ignored-field',
  level: 'warning',
  summary: 'The host disregards this key here',
  help: 'The key has no effect in this place, so what it would restrict is not restricted. Remove it, or move the definition to where the key counts.',
};
