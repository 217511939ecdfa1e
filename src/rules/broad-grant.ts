import { actionFor } from '../authority/ordered-rules.js';
import { judgeItems } from '../core/near-miss/tool-lists.js';
import { capabilitiesOf } from '../hosts/capabilities.js';
import { agentWith, skillWith } from '../hosts/claude/examples.js';
import type { Match } from '../hosts/fact.js';
import type { Rule } from '../hosts/rule.js';

/** Nothing but wildcards, or another shell with any arguments. */
const ANY_COMMAND = /^(\*+|(\S*\/)?(bash|sh|zsh|pwsh|powershell|eval)( -c)?[ :]?\*)$/;

const WHOLE_SHELL = {
  message: 'Any command runs without a prompt.',
  remedy: 'Grant only the commands that are needed.',
};

export const broadGrant: Rule = {
  level: 'off',
  summary: 'A whole shell is pre-approved, or permission checks are bypassed',
  help: 'Any command then runs without a prompt. Grant the commands that are needed, as in `Bash(git status)`. This is a matter of policy, so the rule is off until the config turns it on.',
  expected: 'a rule for the commands that are needed',
  when: (reading) => {
    const shells = reading.role.host?.tools?.shell ?? [];
    const inLists = judgeItems(reading, ({ tool, specifier = '*' }, { grants }) =>
      grants && shells.includes(tool) && ANY_COMMAND.test(specifier) ? WHOLE_SHELL : undefined,
    );
    const others = capabilitiesOf(reading).flatMap((capability): Match[] => {
      const { at, field } = capability;
      if (capability.kind === 'mode' && capability.value === 'bypassPermissions') {
        const message = 'With bypassPermissions, every tool runs without a prompt.';
        return [
          { at, field, expected: 'a mode that checks permissions', message, remedy: 'Choose another mode.' },
        ];
      }
      const allowsAll =
        capability.kind === 'rules' &&
        shells.some((shell) => actionFor(capability.rules, shell, '*') === 'allow');
      return allowsAll ? [{ at, field, ...WHOLE_SHELL }] : [];
    });
    return [...inLists, ...others];
  },
  examples: () => ({
    bad: [skillWith('allowed-tools: Bash(sh *)'), agentWith('permissionMode: bypassPermissions')],
    good: skillWith('allowed-tools: Bash(git status)'),
  }),
};
