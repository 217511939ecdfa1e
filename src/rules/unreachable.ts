import type { Rule } from './rule.js';

export const unreachable: Rule = {
  code: 'unreachable',
  level: 'warning',
  summary: 'Nobody can invoke this definition',
  help: 'One key bars the user and another bars the model, so the definition never runs. Remove one of the two.',
};
