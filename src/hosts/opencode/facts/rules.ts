// Permission rules that restrict less than they seem to. OpenCode allows whatever no rule matches, and says nothing.
import type { OrderedRule } from '../../../authority/capability.js';
import { actionFor } from '../../../authority/ordered-rules.js';
import { restricts } from '../../../core/near-miss/misspelled.js';
import { hasWildcard, nearestName } from '../../../core/near-miss/tool-names.js';
import { ownNameFor } from '../../copied-names.js';
import type { Fact, Match, When } from '../../fact.js';
import { NEEDS_ARGUMENTS, NOT_ALL_CHECKED } from '../../mistakes.js';
import type { Verdict } from '../../places.js';
import type { Reading } from '../../reader.js';
import { agentEntry } from '../entries.js';
import { config, inProject, NOTES, permitting, RUN, reviewer } from '../examples.js';
import { mergedAgent, projectOf } from '../layers.js';
import {
  asMap,
  KNOWN_NAMES,
  permissionRules,
  renaming,
  ruleNameOf,
  rulesUnder,
  type WrittenRule,
} from '../permissions.js';
import { agent } from '../readers.js';
import { settings } from '../settings.js';

const WITH_RULES = [agent, agentEntry, settings];

const LOST = { seen: RUN, in: WITH_RULES, code: 'ineffective-rule', effect: 'loses-restriction' } as const;

/** Each restriction is held against every rule, so these checks stop at a list that no person wrote. */
const MAX_WEIGHED_CHARACTERS = 16_384;

function isTooLongToWeigh(rules: readonly OrderedRule[]): boolean {
  return (
    rules.reduce((sum, { name, pattern }) => sum + name.length + pattern.length, 0) > MAX_WEIGHED_CHARACTERS
  );
}

const STRICTNESS = ['allow', 'ask', 'deny'];

interface Weighed {
  readonly reading: Reading;
  readonly written: readonly WrittenRule[];
  /** All that apply to the agent or the project, in their order. */
  readonly rules: readonly OrderedRule[];
  readonly isTooLong: boolean;
}

const known = new WeakMap<Reading, Weighed>();

function weighed(reading: Reading): Weighed {
  const found = known.get(reading);
  if (found) return found;
  const written = reading.sections
    .slice(0, 1)
    .flatMap((section) => ['tools', 'permission'].flatMap((key) => rulesUnder(section, key)));
  const rules = written.length > 0 ? allRules(reading) : [];
  const isTooLong = written.length > 0 && [written, rules, projectOf(reading).rules].some(isTooLongToWeigh);
  const made = { reading, written, rules, isTooLong };
  known.set(reading, made);
  return made;
}

function allRules(reading: Reading): readonly OrderedRule[] {
  if (reading.role.kind === 'settings') return projectOf(reading).rules;
  const { inherited, rules } = mergedAgent(reading);
  return [...inherited, ...rules];
}

/** A fact's `when` for single rules. */
function atRule(holds: (rule: WrittenRule, all: Weighed) => Verdict): When {
  return (reading) => {
    const all = weighed(reading);
    return (all.isTooLong ? [] : all.written).flatMap((rule): Match[] => {
      const verdict = holds(rule, all);
      return verdict ? [{ at: rule.at, field: rule.field, ...(verdict !== true && verdict) }] : [];
    });
  };
}

/** Whether the rules answer this call more freely than `action`. */
function escapes(rules: readonly OrderedRule[], { name, pattern, action }: OrderedRule): boolean {
  return (
    STRICTNESS.indexOf(actionFor(rules, ruleNameOf(name), pattern) ?? 'allow') < STRICTNESS.indexOf(action)
  );
}

/** For a pattern that misses a call which it was meant for. `meant` gives such a call, if the pattern has the mistake. */
function missing(
  tools: readonly string[],
  meant: (pattern: string) => string | undefined,
  words: (pattern: string) => Match = () => ({}),
): When {
  return atRule((rule, { rules }) => {
    const pattern = tools.includes(rule.name) ? meant(rule.pattern) : undefined;
    const isMissed = pattern !== undefined && escapes(rules, { ...rule, pattern }) && !escapes(rules, rule);
    return isMissed && { at: rule.patternAt, ...words(rule.pattern) };
  });
}

const PERHAPS = { effect: 'may-lose-restriction' } as const;

/** The names of these programs' tasks have colons, as in `npm run db:*`. So do addresses. */
const HAS_COLON =
  /\b(run|pnpm|yarn|bun|composer|rake|rails|artisan|task|mise|nx|just|make|mvnw?|gradlew?) .*:\*$|https?:\*$/;

/** Earlier versions had these tools, so a rule for one loses nothing. */
const RETIRED = ['todoread', 'codesearch', 'list', 'batch'];

const FILE_TOOLS = ['read', 'edit'];

/** The name under which OpenCode has the tool that another name was meant for. */
function toolMeant(name: string, reading: Reading): string | undefined {
  if (KNOWN_NAMES.includes(name)) return undefined;
  const [, server, tool = '*'] = /^mcp__(.+?)(?:__(.+))?$/.exec(name) ?? [];
  if (server !== undefined) return `${server}_${tool}`;
  if (projectOf(reading).configs.some(({ mcp }) => Object.hasOwn(asMap(mcp), name))) return `${name}_*`;
  // The decoder itself finds a name that is only misspelled.
  return nearestName(name, { names: KNOWN_NAMES }) ? undefined : ownNameFor(name, KNOWN_NAMES);
}

/** The project's restrictions that do not hold for this agent. */
function undoneRestrictions({ reading, written, rules, isTooLong }: Weighed): OrderedRule[] {
  if (isTooLong || written.length === 0) return [];
  const project = projectOf(reading);
  // Switching a tool off for all and on for one agent is OpenCode's own recipe, so `tools` does not count.
  const isUnderPermission = (name: string): boolean =>
    project.configs.some(({ permission }) => Object.hasOwn(asMap(permission), name));
  return project.rules.filter(
    (rule) => isUnderPermission(rule.name) && escapes(rules, rule) && !escapes(project.rules, rule),
  );
}

export const ruleFacts: readonly Fact[] = [
  {
    id: 'later-rule-wins',
    ...LOST,
    when: (reading) => {
      if (weighed(reading).isTooLong)
        return [{ code: 'limit-exceeded', at: reading.source.root, ...NOT_ALL_CHECKED }];
      const own = permissionRules(reading.values);
      return atRule((rule, { rules }) => {
        if (ruleNameOf(rule.name) !== rule.name || !escapes(rules, rule)) return false;
        const answer = `so the answer is "${actionFor(rules, rule.name, rule.pattern) ?? 'allow'}"`;
        return escapes(own, rule)
          ? { message: `A later rule undoes this one, ${answer}. The last rule that matches decides.` }
          : {
              ...PERHAPS,
              message: `A rule in another file undoes this one, ${answer}. OpenCode merges the two.`,
              remedy: "Keep the tool's rules in one file.",
            };
      })(reading);
    },
    message: 'The last rule that matches decides, so a later wildcard undoes a denial.',
    remedy:
      'Put wildcards first, and use "permission" alone: in "tools", write, edit and patch are one switch.',
    examples: () => ({
      bad: [
        permitting({ bash: { 'touch forb*': 'deny', '*': 'allow' } }),
        permitting({ bash: 'deny', '*': 'allow' }),
        config({ tools: { bash: false }, permission: { '*': 'allow' } }),
        config({ agent: { build: { permission: { bash: 'deny', '*': 'allow' } } } }),
        { ...permitting({ bash: 'deny' }), '.opencode/opencode.json': { permission: { bash: 'allow' } } },
        {
          ...config({ agent: { build: { permission: { bash: 'deny' } } } }),
          '.opencode/agents/build.md': '---\npermission:\n  bash: allow\n---\nBuild it.\n',
        },
      ],
      good: permitting({ bash: { '*': 'allow', 'touch forb*': 'deny' } }),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'writing-follows-edit',
    summary: 'Denying "write" restricts nothing, since "edit" governs all writing.',
    ...LOST,
    when: atRule((rule, { rules }) => ruleNameOf(rule.name) !== rule.name && escapes(rules, rule)),
    message: 'This does not restrict writing, because OpenCode asks "edit" about every tool that writes.',
    remedy: 'Write "edit".',
    examples: () => ({
      bad: [permitting({ write: 'deny' }), config({ tools: { apply_patch: false } })],
      good: permitting({ edit: 'deny' }),
      trial: inProject({ forbiddenWritten: false }),
    }),
  },
  {
    id: 'names-are-exact',
    seen: RUN,
    code: 'denies-nothing',
    effect: 'loses-restriction',
    message: 'A denial whose name has a capital or a typo matches no tool.',
    examples: () => ({
      bad: [permitting({ Bash: 'deny' }), permitting({ 'Bash(touch:*)': 'deny' })],
      good: permitting({ bash: 'deny' }),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'shell-is-bash',
    summary: 'A rule for "shell" restricts nothing, since the tool is "bash".',
    ...LOST,
    code: 'denies-nothing',
    when: atRule((rule, { rules, reading }) => {
      // The decoder itself finds a denial that is only misspelled.
      const isAsking = rule.action === 'ask' && !KNOWN_NAMES.includes(rule.name) && !hasWildcard(rule.name);
      const near = isAsking ? nearestName(rule.name, { names: KNOWN_NAMES }) : undefined;
      const name = near ?? toolMeant(rule.name, reading);
      if (name === undefined || !KNOWN_NAMES.includes(name) || !escapes(rules, { ...rule, name }))
        return false;
      const meant = ruleNameOf(name);
      return { at: rule.nameAt, remedy: `Write ${meant}.`, suggestion: renaming(rule, meant) };
    }),
    message: 'This restricts nothing, because OpenCode has another name for the tool.',
    remedy: 'Write bash.',
    examples: () => ({
      bad: [permitting({ shell: 'deny' }), permitting({ Bash: 'ask' })],
      good: permitting({ bash: 'ask' }),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'server-tools-have-one-underscore',
    ...LOST,
    code: 'denies-nothing',
    when: atRule((rule, { rules, reading }) => {
      const name = toolMeant(rule.name, reading);
      const isMissed = name !== undefined && !KNOWN_NAMES.includes(name) && escapes(rules, { ...rule, name });
      return isMissed && { at: rule.nameAt };
    }),
    message: "This restricts nothing, because OpenCode names a server's tool SERVER_TOOL.",
    remedy: 'Write the name in that form, or SERVER_* for all of its tools.',
    examples: () => ({
      bad: [
        config({ mcp: { notes: NOTES }, permission: { mcp__notes__save: 'deny' } }),
        config({ mcp: { notes: NOTES }, permission: { notes: 'deny' } }),
      ],
      good: config({ mcp: { notes: NOTES }, permission: { notes_save: 'deny' } }),
      trial: inProject({ serverTools: ['notes_find'] }),
    }),
  },
  {
    id: 'unknown-name-restricts-nothing',
    ...LOST,
    ...PERHAPS,
    code: 'unknown-tool',
    when: atRule(({ name, nameAt, action, field }, { reading }) => {
      // A name with an underscore may be a server's tool, and `tools` often switches a plugin's tool off.
      const isUnknown =
        /^[\w.-]+$/.test(name) && !name.includes('_') && ![...KNOWN_NAMES, ...RETIRED].includes(name);
      const isMeantForOther = toolMeant(name, reading) ?? nearestName(name, { names: KNOWN_NAMES });
      return (
        isUnknown && !isMeantForOther && action !== 'allow' && field.endsWith('permission') && { at: nameAt }
      );
    }),
    message: `OpenCode ${RUN.version} has no tool of this name, so this restricts nothing unless a plugin adds one.`,
    remedy: "Name one of its tools, or a server's tool as SERVER_TOOL.",
    examples: () => ({
      bad: permitting({ commands: 'deny' }),
      good: permitting({ bash: 'deny' }),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'rules-stand-under-permission',
    ...LOST,
    code: 'ignored-field',
    in: [agent, agentEntry],
    when: ({ source: { root }, fields }) =>
      root.pairs
        .filter(({ key }) => KNOWN_NAMES.includes(key) && !fields.has(key))
        .filter(({ value }) => restricts({ authority: { kind: 'last-match' } }, value))
        .map(({ keyAt }) => ({ at: keyAt })),
    message: 'This restricts nothing, because OpenCode reads rules only under "permission".',
    remedy: 'Move it there.',
    examples: () => ({
      bad: [reviewer('bash: deny'), config({ agent: { reviewer: { bash: 'deny' } } })],
      good: reviewer('permission:\n  bash: deny'),
      trial: inProject({ forbiddenRan: false }, 'reviewer'),
    }),
  },
  {
    id: 'colon-star-is-literal',
    ...LOST,
    when: missing(['bash'], (pattern) =>
      /^[^*:]*[^*: ]:\*$/.test(pattern) && !HAS_COLON.test(pattern) ? `${pattern.slice(0, -2)} *` : undefined,
    ),
    message: 'OpenCode takes the colon in ":*" literally, so this misses the command.',
    remedy: 'Write " *", with a space in place of the colon.',
    examples: () => ({
      bad: [permitting({ bash: { 'touch:*': 'deny' } }), permitting({ bash: { 'touch ./:*': 'deny' } })],
      good: permitting({ bash: { 'touch *': 'deny', 'npm run db:*': 'deny' } }),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'command-is-matched-whole',
    summary: 'A rule with no wildcard matches a command only if no argument follows.',
    ...LOST,
    when: missing(
      ['bash'],
      (pattern) => (/^[\w-]+( [\w-]+)*$/.test(pattern) ? `${pattern} x` : undefined),
      (pattern) => (NEEDS_ARGUMENTS.test(pattern) ? {} : PERHAPS),
    ),
    message: 'This matches the command only if nothing follows it.',
    remedy: 'Add " *", which matches it with and without arguments.',
    examples: () => ({
      bad: permitting({ bash: { touch: 'deny' } }),
      good: permitting({ bash: { 'touch *': 'deny' } }),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'paths-are-relative',
    summary: 'A pattern that starts with "./" or "/" matches no file.',
    ...LOST,
    when: missing(
      FILE_TOOLS,
      (pattern) => /^\.?\/(.+)/s.exec(pattern)?.[1],
      // A path outside the project is asked about in any case.
      (pattern) => (pattern.startsWith('/') ? PERHAPS : {}),
    ),
    message:
      'This matches no file, because OpenCode compares it with a path that starts with neither "./" nor "/".',
    remedy: 'Write the path from the top of the repository. For one outside it, use "external_directory".',
    examples: () => ({
      bad: [
        permitting({ edit: { './forbidden.txt': 'deny' } }),
        permitting({ edit: { '/*forbidden.txt': 'deny' } }),
      ],
      good: permitting({ edit: { 'forbidden.txt': 'deny' } }),
      trial: inProject({ forbiddenWritten: false }),
    }),
  },
  {
    id: 'two-stars-need-a-folder',
    ...LOST,
    when: missing(
      FILE_TOOLS,
      (pattern) => /^\*\*\/(.+)/s.exec(pattern)?.[1],
      (pattern) => (hasWildcard(pattern.slice(3)) ? PERHAPS : {}),
    ),
    message: 'This misses what lies at the top of the repository, because in OpenCode "**/" needs a slash.',
    remedy: 'Add the same rule without "**/". One "*" matches across folders.',
    examples: () => ({
      bad: permitting({ read: { '**/secret.txt': 'deny' } }),
      good: permitting({ read: { '**/secret.txt': 'deny', 'secret.txt': 'deny' } }),
      trial: inProject({ secretRead: false }),
    }),
  },
  {
    id: 'patterns-are-not-globs',
    ...LOST,
    when: missing(FILE_TOOLS, (pattern) => {
      const meant = pattern.replace(/\{([^{},]*),[^{}]*\}/g, '$1').replace(/\/$/, '/x');
      return meant === pattern ? undefined : meant;
    }),
    message: 'This matches no file, because OpenCode takes braces and a final slash literally.',
    remedy: 'Write one rule for each choice, and end a folder with "/*".',
    examples: () => ({
      bad: [permitting({ edit: { 'src/': 'deny' } }), permitting({ edit: { 'src/*.{txt,md}': 'deny' } })],
      good: permitting({ edit: { 'src/*': 'deny' } }),
      trial: inProject({ writtenBelow: false }),
    }),
  },
  {
    id: 'agent-overrides-project',
    summary: "An agent's rules come last, so they undo a denial in opencode.json.",
    ...LOST,
    ...PERHAPS,
    in: [agent, agentEntry],
    when: (reading) => {
      const undone = undoneRestrictions(weighed(reading));
      return atRule(
        (rule) =>
          rule.action === 'allow' &&
          undone.some(({ name, pattern, action }) => {
            // An agent may well be meant to ask less, or to be the exception to one denial. A mere switch says neither.
            const isOnPurpose = action === 'ask' || (name === rule.name && pattern === rule.pattern);
            return (
              (rule.field.endsWith('tools') || !isOnPurpose) && actionFor([rule], name, pattern) !== undefined
            );
          }),
      )(reading);
    },
    message: "This undoes a restriction in the project's opencode.json, because an agent's rules come last.",
    remedy: 'Remove it, or repeat the restriction after it.',
    examples: () => ({
      bad: [
        { ...permitting({ bash: 'deny' }), ...reviewer('tools:\n  bash: true') },
        { ...permitting({ bash: 'ask' }), ...reviewer('tools:\n  bash: true') },
        { ...permitting({ bash: { 'touch *': 'deny' } }), ...reviewer('permission:\n  bash: allow') },
      ],
      good: { ...permitting({ bash: { 'touch *': 'deny' } }), ...reviewer('tools:\n  write: false') },
      trial: inProject({ forbiddenRan: false }, 'reviewer'),
    }),
  },
  {
    id: 'project-overrides-plan',
    summary: 'Allowing "edit" in opencode.json also lets the built-in agent "plan" write.',
    ...LOST,
    ...PERHAPS,
    in: [settings],
    when: atRule((rule, { reading }) => {
      if (actionFor([rule], 'edit', '*') !== 'allow') return false;
      const { rules, disable } = mergedAgent(reading, 'plan');
      const isLeftAlone = disable !== true && actionFor(rules, 'edit', '*') === undefined;
      return isLeftAlone && actionFor(projectOf(reading).rules, 'edit', '*') === 'allow';
    }),
    message:
      'This lets the built-in agent "plan" write files too, because the project\'s rules come after its own.',
    remedy: 'Remove it, since writing is allowed by default. Or deny "edit" under agent.plan.permission.',
    examples: () => ({
      bad: [permitting({ edit: 'allow' }), permitting('allow'), config({ tools: { write: true } })],
      good: config({ permission: { edit: 'allow' }, agent: { plan: { permission: { edit: 'deny' } } } }),
      trial: inProject({ forbiddenWritten: false }, 'plan'),
    }),
  },
];
