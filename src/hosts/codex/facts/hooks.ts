// Hooks that Codex drops, never runs, or does not wait for.
import { childPath } from '../../../core/file-tree.js';
import { childOf } from '../../../core/header/tree.js';
import type { ExampleFiles, Fact } from '../../fact.js';
import { HOOK_WITHOUT_EVENT, MALFORMED_HOOK, MISSPELLED_EVENT, UNKNOWN_EVENT } from '../../hooks/events.js';
import { GUARD_EXITS_WITH_ONE, GUARD_IS_ASYNC } from '../../hooks/guards.js';
import { ARGS_ARE_IGNORED } from '../../hooks/ignored-args.js';
import { atMatcher, IDLE_MATCHER } from '../../hooks/matchers.js';
import { atHook, eventsOf, fieldOf, groupsOf, hooksOf, isKnown, lossAt } from '../../hooks/read.js';
import * as S from '../../hooks/scripts.js';
import { BYTE_ORDER_MARK, NO_HOOKS } from '../../mistakes.js';
import { atValue } from '../../places.js';
import { sourceAt } from '../../reader.js';
import { REFUSED_KEY } from '../../stray-keys.js';
import { RUN } from '../evidence.js';
import { BLOCKS, CONFIG, guard, guardInToml, guardWith, HOOKS, isGuarded } from '../examples.js';
import { events, hooksFile } from '../hooks.js';
import { config, isFalse } from '../settings.js';

/** Codex's regular expressions are Rust's. These parts of one mean something else in JavaScript, or nothing. */
const ONLY_IN_RUST = /\(\?[a-zA-Z-]|\\[ApPz]|\[:/;

const LOOKAROUND = /(?<!\\)\(\?<?[=!]/;

function against(...bad: readonly ExampleFiles[]) {
  return { bad, good: guard(), trial: isGuarded() };
}

/** The guard is sound, and stands beside these hooks. */
function beside(more: object): ExampleFiles {
  return { [HOOKS]: { hooks: { ...guardWith(), ...more } } };
}

function running(command: string): ExampleFiles {
  return { ...guard({ command }), 'guard.sh': `#!/bin/sh\n${BLOCKS}\n` };
}

const ROW = { seen: RUN, in: [config, hooksFile] };

export const hookFacts: readonly Fact[] = [
  {
    id: 'hooks-file-takes-two-keys',
    seen: RUN,
    in: [hooksFile],
    ...REFUSED_KEY,
    message: 'A hooks.json may have no key but "description" and "hooks", not even "$schema".',
    happens: NO_HOOKS,
    remedy: 'Keep only "description" and "hooks", with the events inside "hooks".',
    examples: () =>
      against({ [HOOKS]: { $schema: 'hooks.schema.json', hooks: guardWith() } }, { [HOOKS]: guardWith() }),
  },
  {
    id: 'bom-voids-hooks',
    seen: RUN,
    in: [hooksFile],
    ...BYTE_ORDER_MARK,
    when: (reading) => (reading.part ? [] : BYTE_ORDER_MARK.when(reading)),
    happens: NO_HOOKS,
    examples: () => against({ [HOOKS]: `\uFEFF${JSON.stringify({ hooks: guardWith() })}` }),
  },
  {
    id: 'repeated-event-voids-hooks',
    seen: RUN,
    in: [hooksFile],
    code: 'invalid-hook',
    effect: 'loses-file',
    happens: NO_HOOKS,
    when: (reading) => {
      const repeated = new Set(reading.source.duplicateKeys?.map(({ start }) => start));
      return eventsOf(reading).flatMap((event) =>
        isKnown(event) && repeated.has(event.keyAt.start)
          ? { at: event.keyAt, field: fieldOf(reading, event.key) }
          : [],
      );
    },
    message: 'This event appears twice.',
    remedy: 'Merge the two lists.',
    examples: () =>
      against({
        [HOOKS]: JSON.stringify({ hooks: guardWith() }).replace('"Pre', '"Stop": [], "Stop": [], "Pre'),
      }),
  },
  {
    id: 'malformed-hook',
    ...ROW,
    ...MALFORMED_HOOK,
    examples: () =>
      against(
        guard({ timeout: '5' }),
        beside({ Stop: [{ hooks: [{ type: 'http', url: 'http://localhost' }] }] }),
        beside({ Stop: [{ hooks: [{ command: 'true' }] }] }),
        { [CONFIG]: `${guardInToml()}timeout = 1.5` },
      ),
  },
  {
    id: 'handler-needs-inner-list',
    ...ROW,
    code: 'invalid-hook',
    effect: 'loses-restriction',
    when: (reading) =>
      eventsOf(reading)
        .filter(isKnown)
        .flatMap((event) =>
          groupsOf(event)
            .filter((group) => !childOf(group, 'hooks') && group.pairs.some(({ key }) => key !== 'matcher'))
            .map((at) => ({ at, field: fieldOf(reading, event.key), effect: lossAt(event.key, events) })),
        ),
    message: 'This hook never runs, because it does not stand in an inner "hooks" list.',
    remedy: `Give the event a value like ${events.sample}.`,
    examples: () =>
      against(
        { [HOOKS]: { hooks: { PreToolUse: [{ matcher: 'Bash', type: 'command', command: BLOCKS }] } } },
        { [CONFIG]: guardInToml().replace('[[hooks.PreToolUse.hooks]]', '') },
      ),
  },
  {
    id: 'hook-without-event',
    ...ROW,
    ...HOOK_WITHOUT_EVENT,
    when: (reading) => HOOK_WITHOUT_EVENT.when(reading).map(({ at, field }) => ({ at, field })),
    examples: () => against({ [HOOKS]: { hooks: { hooks: guardWith() } } }),
  },
  {
    id: 'misspelled-event',
    ...ROW,
    ...MISSPELLED_EVENT,
    examples: () =>
      against(
        { [HOOKS]: { hooks: { preToolUse: guardWith().PreToolUse } } },
        { [CONFIG]: guardInToml('pre_tool_use') },
      ),
  },
  {
    id: 'unknown-event',
    ...ROW,
    ...UNKNOWN_EVENT,
    examples: () => against({ [HOOKS]: { hooks: { BeforeTool: guardWith().PreToolUse } } }),
  },
  {
    id: 'only-commands-and-tools-run',
    ...ROW,
    code: 'ignored-field',
    effect: 'loses-restriction',
    when: atHook(
      'type',
      ({ handler: { type }, event }) =>
        (type === 'prompt' || type === 'agent') && { effect: lossAt(event.key, events) },
    ),
    message: 'Codex skips a hook of type "prompt" or "agent".',
    remedy: 'Use a hook of type "command".',
    examples: () => against(guard({ type: 'prompt', prompt: 'Refuse what is forbidden.' })),
  },
  {
    id: 'idle-matcher',
    ...ROW,
    ...IDLE_MATCHER,
    when: (reading) => {
      const unjudged = atMatcher(({ text }) =>
        ONLY_IN_RUST.test(text) || LOOKAROUND.test(text) ? [{}] : [],
      )(reading);
      return IDLE_MATCHER.when(reading).filter(
        ({ at }) =>
          !unjudged.some((each) => at && each.at && each.at.start <= at.start && at.end <= each.at.end),
      );
    },
    examples: () => ({
      ...against(
        ...['shell', 'exec_command', 'bash', 'Bash(touch:*)', 'Bash,Edit', 'run_shell_command'].map(
          (matcher) => guard({}, matcher),
        ),
      ),
      good: guard({}, '(?i)bash'),
    }),
  },
  {
    id: 'matcher-has-lookaround',
    ...ROW,
    code: 'ineffective-rule',
    effect: 'loses-restriction',
    when: atMatcher(({ text }, { key }) =>
      LOOKAROUND.test(text) && events.subjectsOf(key) ? [{ effect: lossAt(key, events) }] : [],
    ),
    message: "These hooks never run, because Codex's regular expressions cannot look ahead or behind.",
    remedy: 'List the tools, or leave some out in the hook itself.',
    examples: () => against(guard({}, '^(?!Read)')),
  },
  { id: 'async-guard', ...ROW, ...GUARD_IS_ASYNC, examples: () => against(guard({ async: true })) },
  {
    id: 'only-status-2-blocks',
    ...ROW,
    ...GUARD_EXITS_WITH_ONE,
    examples: () => against(guard({ command: BLOCKS.replace('exit 2', 'exit 1') })),
  },
  {
    id: 'args-are-ignored',
    ...ROW,
    ...ARGS_ARE_IGNORED,
    examples: () => against(guard({ command: 'sh', args: ['-c', BLOCKS] })),
  },
  {
    id: 'path-needs-unset-variable',
    ...ROW,
    ...S.PATH_NEEDS_UNSET_VARIABLE,
    examples: () => ({
      ...against(
        ...['CLAUDE_PROJECT_DIR', 'CODEX_PROJECT_DIR', 'CODEX_PROJECT_ROOT'].map((name) =>
          running(`bash "$${name}/guard.sh"`),
        ),
      ),
      good: running(`${events.pathStarts.project}guard.sh`),
    }),
  },
  {
    id: 'input-is-in-no-variable',
    ...ROW,
    ...S.READS_UNSET_VARIABLE,
    examples: () => against(guard({ command: `echo "$TOOL_INPUT" | ${BLOCKS}` })),
  },
  {
    id: 'script-is-missing',
    ...ROW,
    ...S.SCRIPT_IS_MISSING,
    examples: () => against(running('bash ./gone.sh')),
  },
  {
    id: 'script-is-not-executable',
    ...ROW,
    ...S.SCRIPT_IS_NOT_EXECUTABLE,
    examples: () =>
      against({ ...running('./guard.sh'), 'guard.sh': { notExecutable: `#!/bin/sh\n${BLOCKS}\n` } }),
  },
  {
    id: 'path-is-in-a-home',
    ...ROW,
    ...S.PATH_IS_IN_A_HOME,
    examples: () => against(running('/home/author/guard.sh')),
  },
  {
    id: 'hooks-are-switched-off',
    summary: 'With "features.hooks = false", no guard runs.',
    seen: RUN,
    in: [config],
    code: 'broken-hook',
    effect: 'may-lose-restriction',
    when: atValue(['features.hooks', 'features.codex_hooks'], (value, reading) => {
      const file =
        isFalse(value) &&
        sourceAt(reading, childPath(reading.role.home?.folder ?? '/', 'hooks.json'), 'json');
      return (
        file !== false &&
        [reading, { ...reading, source: file ?? reading.source }].some((each) =>
          hooksOf(each).some(({ isGuard }) => isGuard),
        )
      );
    }),
    message: "This switches off the project's guards along with every other hook, so they block nothing.",
    remedy: 'Remove the key, unless that is what you want.',
    examples: () =>
      against(
        { ...guard(), [CONFIG]: 'features.hooks = false' },
        { [CONFIG]: `features.codex_hooks = false\n${guardInToml()}` },
      ),
  },
];
