import type { Rule } from './rule.js';

export const broadGrant: Rule = {
  code: 'broad-grant',
  level: 'off',
  summary: 'A whole shell is pre-approved, or permission checks are bypassed',
  help: 'Any command then runs without a prompt. Grant the commands that are needed, as in `Bash(git status)`. This is a matter of policy, so the rule is off until the config turns it on.',
};
