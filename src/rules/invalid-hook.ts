import type { Rule } from './rule.js';

export const invalidHook: Rule = {
  code: 'invalid-hook',
  level: 'error',
  summary: 'A hook is in a shape that the host drops',
  help: 'The hook never runs, so whatever it was to block goes ahead. One malformed hook can cost the file all of its others. Spell the event as the host does, and give each group an inner list of handlers.',
};
