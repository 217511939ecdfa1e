import { guard } from '../hosts/claude/examples.js';
import { atCommand } from '../hosts/hooks/commands.js';
import { NOT_ALL_CHECKED } from '../hosts/mistakes.js';
import type { Rule } from '../hosts/rule.js';

/** The hosts' facts find the broken ones. This only keeps "no problems" from covering a guard that none looked at. */
export const brokenHook: Rule = {
  level: 'warning',
  summary: "A hook's command cannot start, or cannot block",
  help: 'A guard is a hook that can block a call, such as one for PreToolUse. In most hosts the call goes ahead if the guard fails. It is an error if a guard is one simple call of a script that certainly cannot start. It is a warning if a guard fails only sometimes, as with a relative path, and if the hook is no guard. What a script or a longer command does is not analysed.',
  expected: 'a command that starts wherever the host runs it',
  when: atCommand(({ isGuard, line }) => isGuard && !line && NOT_ALL_CHECKED),
  examples: () => ({ bad: guard({ command: '$('.repeat(8000) }), good: guard() }),
};
