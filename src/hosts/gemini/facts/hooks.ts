// Hooks that Gemini CLI drops, never runs, or stops too early.
import { BLOCKS } from '../../codex/examples.js';
import type { Fact } from '../../fact.js';
import { atCommand, exitsOf } from '../../hooks/commands.js';
import { HOOK_WITHOUT_EVENT, MALFORMED_HOOK, MISSPELLED_EVENT, UNKNOWN_EVENT } from '../../hooks/events.js';
import { GUARD_EXITS_WITH_ONE } from '../../hooks/guards.js';
import { ARGS_ARE_IGNORED } from '../../hooks/ignored-args.js';
import { atMatcher, IDLE_MATCHER } from '../../hooks/matchers.js';
import { atHook, hooksOf } from '../../hooks/read.js';
import * as S from '../../hooks/scripts.js';
import { BYTE_ORDER_MARK, NO_HOOKS } from '../../mistakes.js';
import { atValue } from '../../places.js';
import { RUN } from '../evidence.js';
import { extensionWith, guardWith, inProject, inSettings, isGuarded, SETTINGS } from '../examples.js';
import { hooksFile } from '../hooks.js';
import { settings } from '../settings.js';
import { NAMES } from '../table.js';
import { SHELL } from '../tools.js';

/** No one means so few milliseconds, but it is a usual number of seconds. */
const LONGEST_IN_SECONDS = 180;

function against(...bad: readonly object[]) {
  return inSettings(bad, guardWith(), isGuarded());
}

function inExtension(...bad: readonly (object | string)[]) {
  const having = (hooks: object | string) =>
    extensionWith({}, { 'hooks/hooks.json': hooks, 'guard.sh': `#!/bin/sh\n${BLOCKS}\n` });
  return {
    bad: bad.map(having),
    good: having(guardWith({ command: `$\{extensionPath}/guard.sh` })),
    trial: isGuarded({ plugin: 'kit' }),
  };
}

const ROW = { seen: RUN, in: [settings, hooksFile] };

export const hookFacts: readonly Fact[] = [
  {
    id: 'malformed-hook',
    ...ROW,
    ...MALFORMED_HOOK,
    examples: () =>
      against(
        { hooks: { BeforeTool: [{ matcher: SHELL, type: 'command', command: BLOCKS }] } },
        guardWith({ type: undefined }),
      ),
  },
  {
    id: 'hook-without-event',
    ...ROW,
    ...HOOK_WITHOUT_EVENT,
    examples: () => against({ hooks: guardWith() }),
  },
  {
    id: 'misspelled-event',
    ...ROW,
    ...MISSPELLED_EVENT,
    examples: () => against(guardWith({}, SHELL, 'beforeTool')),
  },
  {
    id: 'unknown-event',
    ...ROW,
    ...UNKNOWN_EVENT,
    examples: () => against(guardWith({}, SHELL, 'PreToolUse')),
  },
  {
    id: 'idle-matcher',
    ...ROW,
    ...IDLE_MATCHER,
    examples: () =>
      against(guardWith({}, 'Bash'), guardWith({}, 'Edit|Write'), guardWith({}, `${SHELL}(touch)`)),
  },
  {
    id: 'trigger-is-no-pattern',
    ...ROW,
    code: 'ineffective-rule',
    effect: 'may-lose-file',
    when: atMatcher(({ text }, { key }) => {
      const values = NAMES[`matcher.${key}`];
      const remedy = `Write just one of ${values?.join(', ')}, or remove the matcher.`;
      return values && !values.includes(text.trim()) ? [{ remedy }] : [];
    }),
    message: 'These hooks never run, because at this event Gemini CLI takes the matcher for one exact value.',
    remedy: 'Write one value, or remove the matcher.',
    examples: () =>
      inSettings(
        [guardWith({ command: 'touch hooked' }, 'startup|resume', 'SessionStart')],
        guardWith({ command: 'touch hooked' }, 'startup', 'SessionStart'),
        inProject({ hookRan: true }),
      ),
  },
  {
    id: 'timeout-is-in-milliseconds',
    ...ROW,
    code: 'broken-hook',
    effect: 'may-lose-restriction',
    when: atHook(
      'timeout',
      ({ handler: { timeout }, isGuard }) =>
        typeof timeout === 'number' &&
        timeout <= LONGEST_IN_SECONDS &&
        (isGuard || { effect: 'may-lose-file' }),
    ),
    message: 'Gemini CLI counts "timeout" in milliseconds, so it stops this hook almost at once and goes on.',
    remedy: 'Multiply it by 1,000.',
    examples: () =>
      inSettings(
        [guardWith({ command: `sleep 1; ${BLOCKS}`, timeout: 10 })],
        guardWith({ command: `sleep 1; ${BLOCKS}`, timeout: 10_000 }),
        isGuarded(),
      ),
  },
  {
    id: 'status-1-blocks-nothing',
    ...ROW,
    ...GUARD_EXITS_WITH_ONE,
    when: atCommand(
      (command) => command.isGuard && exitsOf(command).includes('1') && !exitsOf(command).includes('2'),
    ),
    message: 'This guard may let a call through, because it exits with status 1, which is only a warning.',
    examples: () => against(guardWith({ command: BLOCKS.replace('exit 2', 'exit 1') })),
  },
  {
    id: 'args-are-ignored',
    ...ROW,
    ...ARGS_ARE_IGNORED,
    examples: () => against(guardWith({ command: 'sh', args: ['-c', BLOCKS] })),
  },
  {
    id: 'script-is-missing',
    ...ROW,
    ...S.SCRIPT_IS_MISSING,
    examples: () => against(guardWith({ command: '"$GEMINI_PROJECT_DIR"/gone.sh' })),
  },
  {
    id: 'script-is-not-executable',
    ...ROW,
    ...S.SCRIPT_IS_NOT_EXECUTABLE,
    examples: () => ({
      ...against(),
      bad: {
        [SETTINGS]: guardWith({ command: './guard.sh' }),
        'guard.sh': { notExecutable: `#!/bin/sh\n${BLOCKS}\n` },
      },
    }),
  },
  {
    id: 'path-needs-unset-variable',
    ...ROW,
    ...S.PATH_NEEDS_UNSET_VARIABLE,
    examples: () => inExtension(guardWith({ command: `$\{CLAUDE_PLUGIN_ROOT}/guard.sh` })),
  },
  {
    id: 'relative-path-misses-extension',
    ...ROW,
    ...S.PATH_IS_RELATIVE_TO_PLUGIN,
    examples: () => inExtension(guardWith({ command: './guard.sh' })),
  },
  {
    id: 'bom-voids-hooks',
    seen: RUN,
    in: [hooksFile],
    ...BYTE_ORDER_MARK,
    happens: NO_HOOKS,
    examples: () => inExtension(`\uFEFF${JSON.stringify(guardWith())}`),
  },
  {
    id: 'hooks-are-switched-off',
    summary: 'With "hooksConfig.enabled" false, no guard runs.',
    seen: RUN,
    in: [settings],
    code: 'broken-hook',
    effect: 'may-lose-restriction',
    when: atValue(
      'hooksConfig.enabled',
      (value, reading) =>
        value.kind === 'scalar' && value.text === 'false' && hooksOf(reading).some(({ isGuard }) => isGuard),
    ),
    message: "This switches off the project's guards along with every other hook, so they block nothing.",
    remedy: 'Remove the key, unless that is what you want.',
    examples: () => against({ ...guardWith(), hooksConfig: { enabled: false } }),
  },
];
