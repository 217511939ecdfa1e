// How OpenCode reads its agents, commands and skills.

import { actionFor, EDITING_TOOLS, ruleNameOf } from '../../authority/ordered-rules.js';
import { notAllChecked } from '../../core/file-limits.js';
import { allBut } from '../broken-headers.js';
import { DROPPED, dashesStartingLine, textReadAsDate } from '../checks.js';
import type { Check, IgnoredKeys, Metadata, Reader } from '../reader.js';
import { IGNORES_EVERY_RESTRICTION, undescribed } from '../skills.js';
import { permissionRules, restrictionsUnder } from './permissions.js';
import { opencodeAgent, opencodeCommand, opencodeSkill } from './profiles.js';

const FATAL = 'the whole configuration fails to load';

/** Each restriction is held against every rule, so this check stops at a header that no person wrote. */
const MAX_WEIGHED_CHARACTERS = 8192;

const STRICTNESS = ['allow', 'ask', 'deny'];

const undoneRestrictions: Check = ({ values, sections: [section] }) => {
  const rules = permissionRules(values);
  const characters = rules.reduce((sum, { name, pattern }) => sum + name.length + pattern.length, 0);
  if (!section) return [];
  if (characters > MAX_WEIGHED_CHARACTERS)
    return [{ code: 'limit-exceeded', ...notAllChecked('This list of permissions is', section.node) }];

  return ['tools', 'permission'].flatMap((field) =>
    restrictionsUnder(section, field).flatMap(({ name, pattern, action, at }) => {
      const outcome = actionFor(rules, ruleNameOf(name), pattern) ?? 'allow';
      if (STRICTNESS.indexOf(outcome) >= STRICTNESS.indexOf(action)) return [];
      const words = EDITING_TOOLS.includes(name)
        ? {
            message: 'This agent can still write, because OpenCode asks "edit" about every tool that writes.',
            hint: 'Write "edit".',
          }
        : {
            message: `A later rule undoes this one, so the answer is "${outcome}". The last rule that matches decides.`,
            hint: 'Put wildcards first, and use "permission" alone: in "tools", write, edit and patch are one switch.',
          };
      return [{ code: 'ineffective-rule', at, field, loses: 'restriction', ...words } as const];
    }),
  );
};

function effectiveAgent(metadata: Metadata): Metadata {
  const { tools: _merged, maxSteps, steps = maxSteps, ...rest } = metadata;
  return { ...rest, ...(steps !== undefined && { steps }), permission: permissionRules(metadata) };
}

function replacedByBody(key: string): IgnoredKeys {
  return {
    keys: [key],
    because: 'because OpenCode puts the body in its place',
    hint: 'Move the text to the body.',
  };
}

const REPAIRED = ['colon', 'colonAtEnd', 'colonOverLines', 'tab', 'spaced'] as const;

const shared = {
  onRefusal: { happens: FATAL },
  models: {
    accepts: (name: string) => /^[^/\s]+\/\S/.test(name),
    hint: 'Write it as provider/model, such as anthropic/claude-sonnet-4-5, or remove the key.',
  },
};

export const agent: Reader = {
  ...shared,
  profile: opencodeAgent,
  effective: effectiveAgent,
  onBrokenHeader: [
    {
      program: 'OpenCode',
      loads: REPAIRED,
      losesKeys: allBut(...REPAIRED),
      // If it can quote a value or change a line end, it tries again, and gives the file up when that fails too.
      dropsInstead: /\r|^\w+: *[^\s"'].*:/m,
    },
  ],
  ignoredKeys: [replacedByBody('prompt')],
  ignores: { tools: { hint: 'Deny the tools under "permission".', isFix: true } },
  checks: [dashesStartingLine, textReadAsDate(FATAL), undoneRestrictions],
};

export const command: Reader = {
  ...shared,
  profile: opencodeCommand,
  bodyCommands: [/!`([^`]+)`/g],
  ignoredKeys: [
    replacedByBody('template'),
    {
      keys: [
        'allowed-tools',
        'tools',
        'permission',
        'permissions',
        'disallowedTools',
        'disallowed-tools',
        'permissionMode',
      ],
      because: 'because a command has the permissions of its "agent"',
      hint: 'Set them in that agent, and remove the key.',
    },
  ],
  checks: [dashesStartingLine, textReadAsDate(FATAL)],
};

/** Whether it heeds `user-invocable` is not known. */
const { tools, modelInvocation } = IGNORES_EVERY_RESTRICTION;

export const skill: Reader = {
  profile: opencodeSkill,
  onRefusal: { happens: DROPPED },
  onBrokenHeader: [{ program: 'OpenCode', loads: REPAIRED, drops: allBut(...REPAIRED) }],
  ignores: { tools, modelInvocation },
  checks: [dashesStartingLine, textReadAsDate(DROPPED), undescribed('OpenCode')],
};
