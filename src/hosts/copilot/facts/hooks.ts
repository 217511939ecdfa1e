// The hooks that Copilot CLI drops or never runs. It says so only in its log.
import { childOf } from '../../../core/header/tree.js';
import type { Fact } from '../../fact.js';
import { guardIn, MALFORMED_HOOK, MISSPELLED_EVENT, UNKNOWN_EVENT } from '../../hooks/events.js';
import { IDLE_MATCHER } from '../../hooks/matchers.js';
import { atHook } from '../../hooks/read.js';
import { SCRIPT_IS_MISSING } from '../../hooks/scripts.js';
import { BYTE_ORDER_MARK, NO_HOOKS } from '../../mistakes.js';
import { atFile, atKey, atValue } from '../../places.js';
import { nodeAt } from '../../reader.js';
import { GUARD, guard, guardBeside, HOOKS, inProject, isGuarded, RUN } from '../examples.js';
import { events } from '../hooks.js';
import { CLI } from '../programs.js';
import { claudeSettings, hooksFile, misplacedHooks, pluginHooks, settings } from '../settings.js';

const WITH_HOOKS = [hooksFile, pluginHooks, settings, claudeSettings];

const SEEN = { seen: RUN, program: CLI };

export const hookFacts: readonly Fact[] = [
  {
    id: 'hooks-file-is-strict-json',
    seen: RUN,
    code: 'invalid-hook',
    effect: 'loses-file',
    message: 'A comment or a trailing comma costs every hook in the file.',
    examples: () => ({
      bad: { [HOOKS]: `{ "hooks": { "preToolUse": [${JSON.stringify(GUARD)}], } }` },
      good: {
        '.github/hooks/team/guard.json': { hooks: { preToolUse: [GUARD] } },
        '.github/hooks/team/package.json': { version: '1.0.0' },
      },
      trial: isGuarded(),
    }),
  },
  {
    id: 'byte-order-mark-voids-hooks',
    ...SEEN,
    in: WITH_HOOKS,
    ...BYTE_ORDER_MARK,
    happens: NO_HOOKS,
    when: (reading) => (nodeAt(reading, 'hooks') ? BYTE_ORDER_MARK.when(reading) : []),
    examples: () => ({
      bad: { [HOOKS]: `\uFEFF${JSON.stringify(guard()[HOOKS])}` },
      good: guard(),
      trial: isGuarded(),
    }),
  },
  {
    id: 'version-is-one',
    ...SEEN,
    in: [hooksFile, pluginHooks],
    code: 'invalid-hook',
    effect: 'loses-file',
    happens: NO_HOOKS,
    when: atValue(
      'version',
      (node, reading) => nodeAt(reading, 'hooks') && (node.kind !== 'scalar' || node.value !== 1),
    ),
    message: '"version" must be the number 1.',
    remedy: 'Write 1 without quotes, or remove the key.',
    examples: () => ({
      bad: ['1', 2].map((version) => ({ [HOOKS]: { version, hooks: { preToolUse: [GUARD] } } })),
      good: guard(),
      trial: isGuarded(),
    }),
  },
  {
    id: 'events-stand-under-hooks',
    ...SEEN,
    in: [hooksFile, pluginHooks],
    code: 'invalid-hook',
    effect: 'loses-file',
    when: atKey(events.all, ({ kind }) => kind === 'list'),
    message: 'These hooks never run, because the event does not stand under "hooks".',
    remedy: 'Wrap the events in { "hooks": { … } }.',
    examples: () => ({
      bad: { [HOOKS]: { version: 1, preToolUse: [GUARD] } },
      good: guard(),
      trial: isGuarded(),
    }),
  },
  {
    id: 'hooks-lie-in-their-folder',
    ...SEEN,
    in: [misplacedHooks],
    code: 'not-loaded',
    effect: 'loses-restriction',
    when: atFile((reading) => {
      const hooks = nodeAt(reading, 'hooks');
      return hooks && (guardIn(hooks, events.guards) !== undefined || { effect: 'may-lose-file' });
    }),
    message: 'These hooks never run, because Copilot looks for them in the folder .github/hooks.',
    remedy: 'Move the file there.',
    examples: () => ({
      bad: { '.github/hooks.json': { hooks: { preToolUse: [GUARD] } } },
      good: guard(),
      trial: isGuarded(),
    }),
  },
  {
    id: 'malformed-hook-is-skipped',
    ...SEEN,
    in: [hooksFile],
    ...MALFORMED_HOOK,
    examples: () => ({
      bad: [
        { timeoutSec: '30' },
        { timeout: 0 },
        { matcher: '' },
        { type: 'prompt' },
        { env: { LEVEL: 1 } },
        { exec: 'sh' },
      ].map((keys) => guard(keys)),
      good: {
        [HOOKS]: { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ ...GUARD, timeout: 1.5 }] }] } },
      },
      trial: isGuarded(),
    }),
  },
  {
    id: 'malformed-hook-voids-settings',
    ...SEEN,
    in: [settings, claudeSettings, pluginHooks],
    ...MALFORMED_HOOK,
    effect: 'loses-file',
    message: 'In settings and in a plugin, one hook that it does not take costs all the others.',
    examples: () => ({
      bad: [
        guardBeside('.claude/settings.json', { Stop: [{ type: 'prompt', prompt: 'Is it done?' }] }),
        guardBeside('.github/copilot/settings.json', { PostToolUse: [{ matcher: '', hooks: [GUARD] }] }),
        guardBeside('kit/hooks/hooks.json', {
          Stop: [{ hooks: [{ type: 'agent', prompt: 'Is it done?' }] }],
        }),
      ],
      good: guardBeside('.claude/settings.json', { Stop: [{ matcher: '', command: 'true' }] }),
      trial: isGuarded({ plugin: 'kit' }),
    }),
  },
  {
    id: 'misspelled-event',
    ...SEEN,
    in: WITH_HOOKS,
    ...MISSPELLED_EVENT,
    examples: () => ({ bad: guard({}, 'pre_tool_use'), good: guard({}, 'PreToolUse'), trial: isGuarded() }),
  },
  {
    id: 'unknown-event',
    ...SEEN,
    in: WITH_HOOKS,
    ...UNKNOWN_EVENT,
    examples: () => ({ bad: guard({}, 'BeforeTool'), good: guard(), trial: isGuarded() }),
  },
  {
    id: 'matcher-fits-no-name',
    ...SEEN,
    in: WITH_HOOKS,
    ...IDLE_MATCHER,
    message:
      "Under preToolUse, a matcher must fit all of one of its own tools' names. Only PreToolUse takes Claude Code's, and a star.",
    examples: () => ({
      bad: [
        ...['Bash', 'shell', '*'].map((matcher) => guard({ matcher })),
        guard({ matcher: 'Bash(touch:*)' }, 'PreToolUse'),
      ],
      good: guard({ matcher: 'ba.*|edit' }),
      trial: isGuarded(),
    }),
  },
  {
    id: 'guard-without-script-refuses-all',
    ...SEEN,
    in: [hooksFile, settings],
    ...SCRIPT_IS_MISSING,
    message: 'A guard whose script is missing refuses every call.',
    examples: () => ({
      bad: guard({ command: './guard.sh' }),
      good: { ...guard({ command: './guard.sh' }), 'guard.sh': `#!/bin/sh\n${GUARD.command}\n` },
      trial: isGuarded(),
    }),
  },
  {
    id: 'guard-needs-bash',
    ...SEEN,
    in: [hooksFile, pluginHooks, settings],
    code: 'broken-hook',
    effect: 'may-lose-file',
    when: atHook('powershell', ({ isGuard, handler }) => {
      const runsElsewhere = ['bash', 'command', 'linux', 'osx', 'exec'].some((key) => key in handler);
      return isGuard && !runsElsewhere && ('powershell' in handler || 'windows' in handler);
    }),
    message:
      'This guard has a command only for Windows, so on Linux without PowerShell it refuses every call.',
    remedy: 'Add one under "bash".',
    examples: () => ({
      bad: guard({ command: undefined, powershell: 'exit 0' }),
      good: guard({ command: undefined, powershell: 'exit 0', bash: GUARD.command }),
      trial: isGuarded(),
    }),
  },
  {
    id: 'claudes-denials-are-ignored',
    summary: 'Copilot CLI runs the hooks in .claude/settings.json, but ignores its denials.',
    ...SEEN,
    in: [claudeSettings],
    code: 'ignored-field',
    effect: 'may-lose-restriction',
    when: atValue('permissions', (permissions) => {
      const at = childOf(permissions, 'deny');
      return at?.kind === 'list' && at.items.length > 0 && { at, field: 'permissions.deny' };
    }),
    message: `${CLI} runs the hooks in this file, but ignores these denials.`,
    remedy: 'If they matter there, add a PreToolUse hook, or start it with --deny-tool.',
    examples: () => ({
      bad: { '.claude/settings.json': { permissions: { deny: ['Bash(touch:*)'] } } },
      good: { '.claude/settings.json': { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [GUARD] }] } } },
      trial: inProject({ forbiddenRan: false }),
    }),
  },
];
