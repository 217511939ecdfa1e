// Hooks that are well formed, but that do not run when their author means them to.
import { childOf } from '../../../core/header/tree.js';
import { emptyDenial } from '../../../core/near-miss/denials.js';
import { toItem } from '../../../core/near-miss/tool-lists.js';
import type { Fact, Match } from '../../fact.js';
import { atMatcher, IDLE_MATCHER } from '../../hooks/matchers.js';
import { atHook, type Hook, lossAt } from '../../hooks/read.js';
import { inDocsOn, RUN } from '../evidence.js';
import { guard, hooksAt, inProject, isGuarded } from '../examples.js';
import { events, runsHooks, TOOL_EVENTS } from '../hooks.js';
import { TOOLS_IN } from '../tools.js';
import { idleCondition } from './tool-rules.js';

const WITHOUT_MATCHER =
  /^(UserPromptSubmit|PostToolBatch|Stop|TeammateIdle|Task(Created|Completed)|Worktree(Create|Remove)|MessageDisplay|CwdChanged)$/;

/** At these events there is no conversation that a model could be asked about. */
const WITHOUT_MODEL =
  /^(ConfigChange|CwdChanged|DirectoryAdded|Elicitation(Result)?|FileChanged|InstructionsLoaded|MessageDisplay|Notification|(Pre|Post)Compact|Session(Start|End)|Setup|StopFailure|SubagentStart|Worktree(Create|Remove))$/;

function neverRuns({ event }: Hook): Match {
  return { effect: lossAt(event.key, events) };
}

function conditionOf({ node }: Hook): string | undefined {
  const rule = childOf(node, 'if');
  const text = rule?.kind === 'scalar' && typeof rule.value === 'string' ? rule.text.trim() : '';
  return text === '' || text === '*' || text.length > 4096 ? undefined : text;
}

export const hookFilterFacts: readonly Fact[] = [
  {
    id: 'matcher-fits-no-name',
    seen: RUN,
    in: runsHooks,
    ...IDLE_MATCHER,
    examples: () => ({
      bad: [
        'bash',
        'Shell',
        'Write Bash',
        'Bash(touch *)',
        'Bash:touch',
        '^(bash|Write)$',
        'Bash[',
        'mcp__*__save',
        '\\.env$',
      ].map((matcher) => guard({}, matcher)),
      good: guard({}, '^Ba|Chat__post_(send|edit)'),
      trial: isGuarded(),
    }),
  },
  {
    id: 'matcher-names-only-a-server',
    seen: RUN,
    in: runsHooks,
    code: 'ineffective-rule',
    effect: 'loses-restriction',
    when: atMatcher(({ text }, { key }) => {
      const names = TOOL_EVENTS.includes(key) && /^[\w |,-]+$/.test(text) ? text.split(/[|,]/) : [];
      const hasServer = names.some((name) => /^mcp__((?!__)[\w-])+(__)?$/.test(name.trim()));
      return hasServer ? [{ effect: lossAt(key, events), expected: 'a matcher that names a tool' }] : [];
    }),
    message: 'These hooks never run, because this names a server and not its tools.',
    remedy: 'Add "__.*" after the name of the server.',
    examples: () => ({
      bad: guard({ command: 'exit 2' }, 'mcp__team-notes'),
      good: guard({ command: 'exit 2' }, 'mcp__team-notes__.*'),
      trial: inProject(
        { call: 'refused' },
        { server: 'team-notes', call: { name: 'mcp__team-notes__save' } },
      ),
    }),
  },
  {
    id: 'matcher-is-ignored',
    seen: RUN,
    in: runsHooks,
    code: 'ineffective-rule',
    effect: 'harmless',
    when: atMatcher(({ text }, { key }) =>
      WITHOUT_MATCHER.test(key) && !/^\^?\.[*+]\$?$/.test(text) ? [{}] : [],
    ),
    message: 'Claude Code ignores a matcher at this event, so these hooks run every time.',
    remedy: 'Remove it, and test the input in the hook.',
    examples: () => ({
      bad: hooksAt('UserPromptSubmit', { command: 'touch hooked' }, 'deploy'),
      good: hooksAt('UserPromptSubmit', { command: 'if grep -q deploy; then touch hooked; fi' }, ''),
      trial: inProject({ hookRan: false }),
    }),
  },
  {
    id: 'condition-is-never-true',
    seen: RUN,
    in: runsHooks,
    code: 'ineffective-rule',
    effect: 'loses-restriction',
    when: atHook('if', (hook) => {
      const text = TOOL_EVENTS.includes(hook.event.key) ? conditionOf(hook) : undefined;
      if (text === undefined) return false;
      const base = { ...neverRuns(hook), expected: 'one rule, such as "Bash(git *)"' };
      const misnamed = emptyDenial(toItem(text), { tools: TOOLS_IN.skillDenyList, denies: true });
      if (misnamed) return { ...base, remedy: misnamed.hint };
      const row = idleCondition(toItem(text));
      if (!row) return false;
      const result = row.isDoubtful ? 'may not run when you mean it to' : 'never runs';
      const words = { message: `This hook ${result}, because ${row.because}.`, remedy: row.remedy };
      return { ...base, ...words, ...(row.isDoubtful && { effect: 'harmless' }) };
    }),
    message: 'This hook never runs, because its "if" names no tool.',
    remedy: 'Write one rule, such as Bash(git *).',
    examples: () => ({
      bad: [
        'bash(touch *)',
        'Bash (touch *)',
        'Write|Bash',
        'Bash(touch:forbidden)',
        'Bash(touch *)|Bash(rm *)',
      ].map((rule) => guard({ if: rule })),
      good: guard({ if: 'Bash(touch *)' }),
      trial: isGuarded(),
    }),
  },
  {
    id: 'condition-needs-a-tool',
    seen: RUN,
    in: runsHooks,
    code: 'ineffective-rule',
    effect: 'loses-restriction',
    when: atHook('if', (hook) => {
      const isAboutTool = TOOL_EVENTS.includes(hook.event.key) || hook.isGuard;
      return !isAboutTool && conditionOf(hook) !== undefined && neverRuns(hook);
    }),
    message: 'This hook never runs, because "if" works only at an event that is about a tool.',
    remedy: 'Remove it, and test the input in the hook.',
    examples: () => ({
      bad: ['UserPromptSubmit', 'Stop'].map((event) =>
        hooksAt(event, { command: 'touch hooked', if: 'Bash' }, ''),
      ),
      good: hooksAt('UserPromptSubmit', { command: 'touch hooked' }, ''),
      trial: inProject({ hookRan: true }),
    }),
  },
  {
    id: 'matcher-fits-no-value',
    seen: RUN,
    code: 'ineffective-rule',
    effect: 'harmless',
    message: "At an event that is not about a tool, a matcher must fit one of that event's values.",
    examples: () => ({
      bad: hooksAt('SessionStart', { command: 'touch hooked' }, 'start'),
      good: hooksAt('SessionStart', { command: 'touch hooked' }, 'startup'),
      trial: inProject({ hookRan: true }),
    }),
  },
  {
    id: 'prompt-hook-needs-a-conversation',
    seen: RUN,
    in: runsHooks,
    code: 'broken-hook',
    effect: 'harmless',
    when: atHook('type', (hook) => {
      const asksModel = hook.handler.type === 'prompt' || hook.handler.type === 'agent';
      return asksModel && WITHOUT_MODEL.test(hook.event.key) && neverRuns(hook);
    }),
    message: 'This hook never runs, because Claude Code asks no model at this event.',
    remedy: 'Use a hook of the type "command".',
    examples: () => ({
      bad: hooksAt('SessionStart', { type: 'prompt', prompt: 'Is all hooked up?', command: undefined }, ''),
      good: hooksAt('SessionStart', { command: 'echo Is all hooked up?' }, ''),
      trial: inProject({ isSent: true }, { sent: 'Is all hooked up?' }),
    }),
  },
  {
    id: 'timeout-is-in-seconds',
    summary: 'The "timeout" of a hook is in seconds, so 30000 does not stop one that hangs.',
    seen: inDocsOn('hooks'),
    in: runsHooks,
    code: 'broken-hook',
    effect: 'harmless',
    when: atHook(
      'timeout',
      ({ handler: { timeout } }) => typeof timeout === 'number' && timeout > 0 && timeout % 1000 === 0,
    ),
    message:
      'This looks like milliseconds, but Claude Code counts seconds, so a hook that hangs is not stopped in time.',
    remedy: 'Divide it by 1,000.',
    examples: () => ({ bad: guard({ timeout: 30_000 }), good: guard({ timeout: 30 }) }),
  },
];
