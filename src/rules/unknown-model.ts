import type { Rule } from './rule.js';

export const unknownModel: Rule = {
  code: 'unknown-model',
  level: 'warning',
  summary: 'The model is neither an alias nor a known kind of ID',
  help: 'The host passes the name on as it is, and the request fails if no such model exists. Check the spelling. Turn this rule off if a gateway gives your models other names.',
};
