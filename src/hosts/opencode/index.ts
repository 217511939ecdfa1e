import { actionFor, EDITING_TOOLS, ruleNameOf } from '../../authority/ordered-rules.js';
import { FILE_START } from '../../core/diagnostics/fault.js';
import { allBut } from '../broken-headers.js';
import { DROPPED, dashesStartingLine, textReadAsDate } from '../checks.js';
import type { Host, Root } from '../host.js';
import { byHeaderOr, byPath } from '../naming.js';
import type { Check, IgnoredKeys, Metadata, Reader } from '../reader.js';
import { anySkill, IGNORES_EVERY_RESTRICTION, OUTSIDE_A_FOLDER, skillRoots } from '../skills.js';
import { ANY_FILE, PACKAGE_FILE, unread } from '../unread.js';
import { permissionRules, restrictionsUnder } from './permissions.js';
import { opencodeAgent, opencodeCommand, opencodeSkill } from './profiles.js';

const FATAL = 'the whole configuration fails to load';

/** Each restriction is held against every rule, so this check stops at a header that no person wrote. */
const MAX_WEIGHED_CHARACTERS = 8192;

const STRICTNESS = ['allow', 'ask', 'deny'];

const undoneRestrictions: Check = ({ values, sections: [section] }) => {
  const rules = permissionRules(values);
  const characters = rules.reduce((sum, { name, pattern }) => sum + name.length + pattern.length, 0);
  if (!section || characters > MAX_WEIGHED_CHARACTERS) return [];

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

const agent: Reader = {
  ...shared,
  profile: opencodeAgent,
  effective: effectiveAgent,
  onBrokenHeader: [{ program: 'OpenCode', 
loads: REPAIRED, losesKeys: allBut(...REPAIRED),
// If it can quote a value or change a line end, it tries again, and gives the file up when that fails too.
dropsInstead: /\r|^\w+: *[^\s"'].*:/m }],
  ignoredKeys: [replacedByBody('prompt')],
  ignores: { tools: { hint: 'Deny the tools under "permission".', isFix: true } },
  checks: [dashesStartingLine, textReadAsDate(FATAL), undoneRestrictions],
};

const command: Reader = {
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

const undescribed: Check = ({ source, values, failedKeys }) =>
  source.header && !values.description && !failedKeys.includes('description')
    ? [
        {
          code: 'not-loaded',
          at: FILE_START,
          message: 'The skill has no description.',
          hint: 'Add one.',
          outcomes: [{ host: 'OpenCode', happens: 'the model is never offered it' }],
          loses: 'file',
          severity: 'warning',
        },
      ]
    : [];

const skill: Reader = {
  profile: opencodeSkill,
  onRefusal: { happens: DROPPED },
  onBrokenHeader: [{ program: 'OpenCode', loads: REPAIRED, drops: allBut(...REPAIRED) }],
  ignores: {
    ...IGNORES_EVERY_RESTRICTION,
    modelInvocation: { hint: 'In OpenCode, only "permission.skill" in its config can hide a skill.' },
  },
  checks: [dashesStartingLine, textReadAsDate(DROPPED), undescribed],
};

const nameOf = byHeaderOr(byPath('/'));

/** Each folder may be named in the singular or the plural. */
const roots: readonly Root[] = [
  { path: '.opencode/agent', kind: 'agent' as const, reader: agent, holds: /\.md$/, nameOf },
  { path: '.opencode/mode', kind: 'agent' as const, reader: agent, holds: /^[^/]*\.md$/, nameOf },
  { path: '.opencode/command', kind: 'command' as const, reader: command, holds: /\.md$/, nameOf },
  ...skillRoots(skill, ['.opencode/skill'], OUTSIDE_A_FOLDER),
  ...['plugin', 'tool'].map((name) =>
    unread(`.opencode/${name}`, 'is code that OpenCode runs', ANY_FILE, { isProgram: true }),
  ),
].flatMap((root) => [root, { ...root, path: `${root.path}s` }]);

export const opencode: Host<'opencode'> = {
  name: 'opencode',
  title: 'OpenCode',
  version: '1.19.6',
  sources: ['Read: the loader in 1.19.6.', 'Run: 1.19.6, offline against a mock, on 2026-12-29.'],
  readers: [agent, command, skill],
  folders: ['.opencode'],
  roots: [
    ...roots,
    ...skillRoots(skill, ['.agents/skills', '.claude/skills'], OUTSIDE_A_FOLDER),
    { path: '.opencode/package.json', kind: 'unread', reader: PACKAGE_FILE },
  ],
  files: ['opencode.json', 'opencode.jsonc'].map((path) =>
    unread(path, 'sets permissions, agents, servers and plugins'),
  ),
  fallbacks: [anySkill(skill)],
  tools: { shell: ['bash'], edit: ['edit'] },
};
