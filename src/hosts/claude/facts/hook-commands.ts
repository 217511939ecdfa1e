// Hooks whose command cannot start, or cannot block.
import { textOf } from '../../../core/shell.js';
import type { Check, ExampleFiles, Fact, Trial } from '../../fact.js';
import { atCommand, type Command, exitsOf } from '../../hooks/commands.js';
import { GUARD_EXITS_WITH_ONE, GUARD_IS_ASYNC } from '../../hooks/guards.js';
import * as S from '../../hooks/scripts.js';
import { RUN } from '../evidence.js';
import { BLOCKS, groupsWith, guard, hooksAt, inProject, isGuarded, pluginWith } from '../examples.js';
import { runsHooks } from '../hooks.js';

const SCRIPT = `#!/bin/sh\n${BLOCKS}\n`;
const SOUND = '"$CLAUDE_PROJECT_DIR"/bin/guard.sh';

function running(command: string, script: string | object = SCRIPT, more: object = {}): ExampleFiles {
  return { ...guard({ command, ...more }), 'bin/guard.sh': script };
}

function against(bad: ExampleFiles | ExampleFiles[], trial: Trial = isGuarded()) {
  return { bad, good: running(SOUND), trial };
}

function inKit(command: string): ExampleFiles {
  return pluginWith({
    'hooks/hooks.json': { hooks: { PreToolUse: groupsWith({ command }) } },
    'guard.sh': SCRIPT,
  });
}

function answering(answer: object, event = 'PreToolUse'): ExampleFiles {
  const command = `if grep -q forbidden; then echo '${JSON.stringify({ hookSpecificOutput: answer })}'; fi`;
  return hooksAt(event, { command });
}

function hasShell({ handler }: Command): boolean {
  return handler.args === undefined;
}

/** What stands outside quotes, which is all that can be the shell's own syntax. */
function syntaxOf({ text, line }: Command): string {
  return line ? text.replace(/'[^']*'|"(?:[^"\\]|\\.)*"/gs, '""') : '';
}

const NO_SHELL: Check = {
  code: 'broken-hook',
  effect: 'loses-restriction',
  when: atCommand((command) => {
    const needsShell = /\$\w|^[\w.-]+ /.test(command.text) || /\$\w/.test(textOf(command.script?.path ?? []));
    const cause = 'with "args" there is no shell to split the command or to fill in a bare variable';
    return !hasShell(command) && needsShell && S.neverStarts(command, cause);
  }),
  message:
    'With "args" there is no shell, so "command" is one program, and only a variable in braces is filled in.',
  remedy: 'Put each argument in "args" and each variable in braces, or remove "args".',
};

const ROW = { seen: RUN, in: runsHooks };

export const hookCommandFacts: readonly Fact[] = [
  {
    id: 'script-is-missing',
    ...ROW,
    ...S.SCRIPT_IS_MISSING,
    examples: () =>
      against(['', 'bash ', 'python3 '].map((runner) => running(`${runner}"$CLAUDE_PROJECT_DIR"/bin/gone`))),
  },
  {
    id: 'command-names-missing-script',
    ...ROW,
    ...S.NAMES_MISSING_SCRIPT,
    examples: () => against(running('cat | "$CLAUDE_PROJECT_DIR"/bin/gone.sh')),
  },
  {
    id: 'script-is-a-folder',
    ...ROW,
    ...S.SCRIPT_IS_FOLDER,
    examples: () => against(running('"$CLAUDE_PROJECT_DIR"/bin')),
  },
  {
    id: 'script-is-not-executable',
    ...ROW,
    ...S.SCRIPT_IS_NOT_EXECUTABLE,
    examples: () => against(running(SOUND, { notExecutable: SCRIPT })),
  },
  {
    id: 'script-has-crlf',
    ...ROW,
    ...S.SCRIPT_HAS_CRLF,
    examples: () =>
      against([SOUND, `bash ${SOUND}`].map((each) => running(each, SCRIPT.replaceAll('\n', '\r\n')))),
  },
  {
    id: 'script-is-not-committed',
    ...ROW,
    ...S.SCRIPT_IS_NOT_COMMITTED,
    examples: () => against(running('"$CLAUDE_PROJECT_DIR"/node_modules/.bin/guard')),
  },
  {
    id: 'path-needs-unset-variable',
    ...ROW,
    ...S.PATH_NEEDS_UNSET_VARIABLE,
    examples: () =>
      against(
        ['PLUGIN_ROOT', 'PROJECT_ROOT', 'SKILL_DIR'].map((name) => running(`"$CLAUDE_${name}"/bin/guard.sh`)),
      ),
  },
  {
    id: 'relative-path-misses-plugin',
    ...ROW,
    ...S.PATH_IS_RELATIVE_TO_PLUGIN,
    examples: () => ({
      bad: inKit('./guard.sh'),
      good: inKit('"$CLAUDE_PLUGIN_ROOT"/guard.sh'),
      trial: isGuarded({ plugin: 'kit' }),
    }),
  },
  {
    id: 'relative-path-follows-cd',
    ...ROW,
    ...S.PATH_IS_RELATIVE,
    examples: () => against(running('./bin/guard.sh'), isGuarded({ within: 'bin' })),
  },
  {
    id: 'path-is-in-a-home',
    ...ROW,
    ...S.PATH_IS_IN_A_HOME,
    examples: () => against(running('/home/author/guard.sh')),
  },
  {
    id: 'path-is-unquoted',
    ...ROW,
    ...S.PATH_IS_UNQUOTED,
    examples: () => against(running(SOUND.replaceAll('"', '')), isGuarded({ folderName: 'my project' })),
  },
  {
    id: 'single-quotes-hide-variable',
    ...ROW,
    ...S.cannotStart(
      'single quotes keep the shell from filling in the variable in its path',
      'Change them to double quotes.',
      (call) => hasShell(call) && /^\$\{?CLAUDE_/.test(textOf(call.script.path)),
    ),
    examples: () => ({
      bad: [
        inKit(`'$\{CLAUDE_PLUGIN_ROOT}/guard.sh'`),
        { ...inKit('true'), ...running(`'$\{CLAUDE_PROJECT_DIR}/bin/guard.sh'`) },
      ],
      good: inKit(`"$\{CLAUDE_PLUGIN_ROOT}/guard.sh"`),
      trial: isGuarded({ plugin: 'kit' }),
    }),
  },
  {
    id: 'args-mean-no-shell',
    ...ROW,
    ...NO_SHELL,
    examples: () => ({
      bad: ['$CLAUDE_PROJECT_DIR/bin/guard.sh', 'sh guard.sh'].map((command) => ({
        ...running(command, SCRIPT, { args: [] }),
        'guard.sh': SCRIPT,
      })),
      good: running(`$\{CLAUDE_PROJECT_DIR}/bin/guard.sh`, SCRIPT, { args: [] }),
      trial: isGuarded(),
    }),
  },
  {
    id: 'hooks-run-under-sh',
    ...ROW,
    ...S.mayFailOpen(
      'Claude Code runs it with sh, which on Debian and Ubuntu has neither [[ nor source',
      'Write [ and . in their place, or move the commands to a bash script.',
      (command) =>
        hasShell(command) &&
        /(^|[;&|({\n]|\b(if|then|else|do)\s)\s*(!\s+)?(\[\[|source)\s/.test(syntaxOf(command)),
    ),
    examples: () =>
      against(
        ['if [[ $(cat) == *forbidden* ]]; then exit 2; fi', `source ${SOUND}`].map((each) => running(each)),
      ),
  },
  {
    id: 'input-is-in-no-variable',
    ...ROW,
    ...S.READS_UNSET_VARIABLE,
    examples: () => against(guard({ command: 'case "$TOOL_INPUT" in *forbidden*) exit 2;; esac' })),
  },
  { id: 'async-guard', ...ROW, ...GUARD_IS_ASYNC, examples: () => against(guard({ async: true })) },
  {
    id: 'only-status-2-blocks',
    ...ROW,
    ...GUARD_EXITS_WITH_ONE,
    // The next row is about the event at which no status blocks.
    when: (reading) =>
      GUARD_EXITS_WITH_ONE.when(reading).filter(({ field }) => !field?.endsWith('PermissionRequest')),
    examples: () => against(guard({ command: BLOCKS.replace('2', '1') })),
  },
  {
    id: 'status-decides-no-permission',
    ...ROW,
    code: 'broken-hook',
    effect: 'may-lose-restriction',
    when: atCommand(
      (command) =>
        command.event.key === 'PermissionRequest' && exitsOf(command).some((status) => /^[12]$/.test(status)),
    ),
    message: 'This guard denies nothing, because an exit status decides nothing at PermissionRequest.',
    remedy: 'Move it to PreToolUse, or print a "decision" with "behavior": "deny".',
    examples: () => ({
      bad: hooksAt('PermissionRequest', { command: 'echo Never here. >&2; exit 2' }),
      good: answering(
        { hookEventName: 'PermissionRequest', decision: { behavior: 'deny', message: 'Never here.' } },
        'PermissionRequest',
      ),
      trial: inProject({ isSent: true }, { approve: [], sent: 'Never here.' }),
    }),
  },
  {
    id: 'answer-needs-event-name',
    ...ROW,
    ...S.mayFailOpen(
      'Claude Code ignores a JSON answer that has no "hookEventName"',
      'Add that key, with the name of the event, beside "permissionDecision".',
      ({ text }) => text.includes('permissionDecision') && !text.includes('hookEventName'),
    ),
    examples: () => ({
      bad: answering({ permissionDecision: 'deny' }),
      good: answering({ hookEventName: 'PreToolUse', permissionDecision: 'deny' }),
      trial: isGuarded(),
    }),
  },
];
