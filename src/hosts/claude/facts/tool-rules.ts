// Permission rules that match no call in Claude Code, or not the calls that were meant.
import { MAX_CHECKED_ITEMS } from '../../../core/file-limits.js';
import { childPath } from '../../../core/file-tree.js';
import type { Item, ToolList } from '../../../core/near-miss/tool-lists.js';
import type { Examples, Fact, Match, Trial } from '../../fact.js';
import { NEEDS_ARGUMENTS } from '../../mistakes.js';
import { atToolRule } from '../../places.js';
import { skill } from '../definitions.js';
import { RUN } from '../evidence.js';
import { denying, inProject, isGuarded, skillWith } from '../examples.js';
import { settings } from '../settings.js';

const SHELL = /^(Bash|PowerShell)$/;
const PATH_TOOL = /^(Read|Edit)$/;

interface IdleRule {
  readonly id: string;
  readonly tool: RegExp;
  readonly specifier: RegExp;
  /** Completes the sentence "This rule denies nothing, because …". */
  readonly because: string;
  readonly remedy: string;
  /** A deny-list also takes `Tool(input:value)`, for an input other than the tool's main one. */
  readonly unlessDenying?: RegExp;
  /** A rule with the same pattern for one of these does its work, so nothing is lost beside one. */
  readonly coveredBy?: RegExp;
  /** It does match some calls, though hardly those that were meant. That matters only in a denial. */
  readonly isDoubtful?: boolean;
  examples(): Examples & { readonly trial: Trial };
}

function commandIsDenied(bad: string, good = 'Bash(touch forbidden)'): ReturnType<IdleRule['examples']> {
  return { bad: denying(bad), good: denying(good), trial: isGuarded() };
}

/** The project has a file named `secret.txt`. */
function callIsDenied(bad: string, good: string, name = 'Read', input: object = { file_path: 'secret.txt' }) {
  const [file, trial] = [
    { 'secret.txt': 'Hush.\n' },
    inProject({ call: 'refused' }, { call: { name, input }, server: 'notes' }),
  ];
  return { bad: { ...denying(bad), ...file }, good: { ...denying(good), ...file }, trial };
}

const JOINED_RULES: IdleRule = {
  id: 'rules-are-not-split',
  tool: /^/,
  specifier: /^[^(]*\)[\s,;|&]*\w+\(/,
  because: 'Claude Code takes these rules for one, with one long pattern',
  remedy: 'Write each rule by itself.',
  examples: () => commandIsDenied('Bash(touch forbidden), Bash(rm *)'),
};

/** The first row that applies counts. */
const IDLE_RULES: readonly IdleRule[] = [
  JOINED_RULES,
  {
    id: 'writes-follow-edit-rules',
    tool: /^(Write|NotebookEdit|MultiEdit)$/,
    specifier: /^/,
    because: 'Claude Code checks the path of a write only against Edit(…) rules',
    remedy: 'Change the tool to Edit, whose rules cover every tool that writes.',
    coveredBy: PATH_TOOL,
    examples: () =>
      callIsDenied('Write(new.txt)', 'Edit(new.txt)', 'Write', { file_path: 'new.txt', content: '' }),
  },
  {
    id: 'searches-follow-read-rules',
    tool: /^Glob$/,
    specifier: /^/,
    because: 'Claude Code checks the path of a search only against Read(…) rules',
    remedy: 'Change the tool to Read.',
    coveredBy: /^Read$/,
    examples: () =>
      callIsDenied('Glob(//usr/**)', 'Read(//usr/**)', 'Glob', { pattern: 'bin/env', path: '/usr/bin' }),
  },
  {
    id: 'tool-takes-no-pattern',
    tool: /^(WebSearch$|mcp__|\*$)/,
    specifier: /^/,
    unlessDenying: /^\w+:/,
    because: 'this tool takes no pattern',
    remedy: 'Write the name alone.',
    examples: () => callIsDenied('mcp__notes__save(*)', 'mcp__notes__save', 'mcp__notes__save', {}),
  },
  {
    id: 'fetch-is-matched-by-domain',
    tool: /^WebFetch$/,
    specifier: /^(?!domain:[^/]*$)/,
    unlessDenying: /^prompt:/,
    because: 'Claude Code matches a fetch only by its domain',
    remedy: 'Name a domain, as in WebFetch(domain:example.com).',
    examples: () => ({
      bad: denying('WebFetch(https://docs.invalid/*)'),
      good: denying('WebFetch(domain:docs.invalid)'),
      // Nothing approves the call, so it is never made. The host either denies it or asks.
      trial: inProject(
        { call: 'refused' },
        {
          approve: [],
          call: { name: 'WebFetch', input: { url: 'https://docs.invalid/a', prompt: 'Read.' } },
        },
      ),
    }),
  },
  {
    id: 'main-input-is-not-named',
    tool: PATH_TOOL,
    specifier: /^file_path:/,
    because: 'Claude Code skips a rule that names the main input of its tool',
    remedy: 'Write the path alone.',
    examples: () => callIsDenied('Read(file_path:secret.txt)', 'Read(secret.txt)'),
  },
  {
    id: 'path-takes-no-prefix',
    tool: PATH_TOOL,
    specifier: /:\*$/,
    because: '":*" means nothing in a path',
    remedy: 'Write "/**" for all that is below a folder.',
    examples: () => callIsDenied('Read(secret:*)', 'Read(secret*)'),
  },
  {
    id: 'braces-are-not-expanded',
    tool: PATH_TOOL,
    specifier: /\{[^{}]*,[^{}]*\}/,
    because: 'Claude Code does not expand braces in a path',
    remedy: 'Write one rule for each alternative.',
    examples: () => callIsDenied('Read(*.{txt,key})', 'Read(*.txt)'),
  },
  {
    id: 'home-is-not-expanded',
    tool: PATH_TOOL,
    specifier: /^\$\{?HOME\b/,
    because: 'Claude Code does not expand $HOME',
    remedy: 'Write ~ instead.',
    examples: () =>
      callIsDenied('Edit($HOME/new.txt)', 'Edit(~/new.txt)', 'Write', {
        file_path: '~/new.txt',
        content: '',
      }),
  },
  {
    id: 'colon-is-no-separator',
    tool: SHELL,
    // One letter before the colon is a drive.
    specifier: /^[\w./-]{2,}:(?!\*$)/,
    unlessDenying: /^(dangerouslyDisableSandbox|description|run_in_background|timeout):/,
    because: "Claude Code takes the colon for part of the program's name",
    remedy: 'Put a space between the program and its arguments.',
    examples: () => commandIsDenied('Bash(touch:forbidden)'),
  },
  {
    id: 'prefix-only-at-the-end',
    tool: SHELL,
    // The names of scripts, and addresses, do have colons.
    specifier: /(?<!(\brun |:\/\/)[\w.:-]{1,80}):\*[\s,;|]/,
    because: '":*" is a wildcard only at the end of a rule',
    remedy: 'Change it to " *", and write one rule for each command.',
    examples: () => commandIsDenied('Bash(touch f:* n)', 'Bash(touch f*n)'),
  },
  {
    id: 'prefix-takes-no-wildcard',
    tool: SHELL,
    specifier: /^[^*]*\*.*:\*$/s,
    because: 'in a rule that ends in ":*", any other star is no wildcard',
    remedy: 'Change the final ":*" to " *".',
    examples: () => commandIsDenied('Bash(* forbidden:*)', 'Bash(* forbidden*)'),
  },
  {
    id: 'comma-is-no-separator',
    tool: SHELL,
    specifier: /\*, +[\w./-]+( |$)/,
    because: 'a comma does not separate commands',
    remedy: 'Write one rule for each command.',
    examples: () => commandIsDenied('Bash(touch f*, rm *)', 'Bash(touch f*)'),
  },
  {
    id: 'quotes-are-matched',
    tool: SHELL,
    specifier: /^(["'])[^"']* [^"']*\1$/,
    because: 'the quotes count as part of the command',
    remedy: 'Remove the quotes.',
    isDoubtful: true,
    examples: () => commandIsDenied('Bash("touch forbidden")'),
  },
  {
    id: 'colon-is-matched',
    tool: SHELL,
    specifier: /\w: \*$/,
    because: 'the colon counts as part of the command',
    remedy: 'Remove the colon.',
    isDoubtful: true,
    examples: () => commandIsDenied('Bash(touch forbidden: *)', 'Bash(touch forbidden *)'),
  },
  {
    id: 'rule-is-no-regular-expression',
    tool: SHELL,
    specifier: / \.\*$/,
    because: 'a rule is no regular expression, so ".*" needs a real dot',
    remedy: 'Remove the dot.',
    isDoubtful: true,
    examples: () => commandIsDenied('Bash(touch forbidden .*)', 'Bash(touch forbidden *)'),
  },
  {
    id: 'prefix-ends-at-a-word',
    tool: SHELL,
    specifier: /\w\/:\*$/,
    because: '":*" matches further arguments, not the rest of a path',
    remedy: 'Remove the colon.',
    isDoubtful: true,
    examples: () =>
      callIsDenied('Bash(ls /usr/:*)', 'Bash(ls /usr/*)', 'Bash', { command: 'ls /usr/bin/env' }),
  },
];

function idleRuleFor(tool: string, specifier: string): IdleRule | undefined {
  return IDLE_RULES.find((idle) => idle.tool.test(tool) && idle.specifier.test(specifier));
}

/** A hook's `if` is a rule too, but only the rows for joined rules and for a shell are known to hold there. */
export function idleCondition({ tool, specifier = '' }: Item): IdleRule | undefined {
  const row = idleRuleFor(tool, specifier);
  const applies = row === JOINED_RULES || SHELL.test(tool);
  return applies && !row?.unlessDenying?.test(specifier) ? row : undefined;
}

function judge(
  row: IdleRule,
  { text, tool, specifier: inside }: Item,
  { denies, items }: ToolList,
): Match | false {
  // For any other tool, `(*)` is the same as the name alone.
  const specifier = inside ?? (denies && /^mcp__.*\(\*\)$/.test(text) ? '*' : undefined);
  if (specifier === undefined || specifier.length > 4096 || !row.tool.test(tool)) return false;
  if (idleRuleFor(tool, specifier) !== row) return false;
  if (denies ? row.unlessDenying?.test(specifier) : row.isDoubtful) return false;

  const isCovered = (other: Item): boolean =>
    row.coveredBy?.test(other.tool) === true &&
    ['**', plainPath(specifier)].includes(plainPath(other.specifier));
  const isRedundant = denies && row.coveredBy !== undefined && items.slice(0, 1000).some(isCovered);
  if (denies && !isRedundant) return {};
  return {
    effect: 'harmless',
    message: `This rule has no effect, because ${row.because}.`,
    remedy: isRedundant ? 'Remove it. Another rule in this list already covers the path.' : undefined,
  };
}

/** `./a` and `a` are one path, and a rule with no pattern is for every path. */
function plainPath(path = '**'): string {
  return path.replace(/^\.\//, '');
}

/** A system folder, or a path that is too deep to be that of a file which the project has yet to get. */
const LOOKS_ABSOLUTE = /^\/(?:(Users|home|root|etc|var|usr|opt|tmp|private|proc|mnt)\/|(\w+)\/[\w.-]+\/)/;

const ROW = { seen: RUN, in: [skill, settings], code: 'ineffective-rule' } as const;

export const toolRuleFacts: readonly Fact[] = [
  ...IDLE_RULES.map(
    (row): Fact => ({
      id: row.id,
      ...ROW,
      effect: row.isDoubtful ? 'harmless' : 'loses-restriction',
      when: atToolRule((item, list) => judge(row, item, list)),
      message: `This rule ${row.isDoubtful ? 'may not deny what you mean' : 'denies nothing'}, because ${row.because}.`,
      remedy: row.remedy,
      examples: row.examples,
    }),
  ),
  {
    id: 'empty-pattern-is-skipped',
    ...ROW,
    in: [settings],
    effect: 'loses-restriction',
    when: atToolRule(
      ({ text, isRule }, { denies }) =>
        denies && isRule && text.endsWith('()') && !text.includes('(', text.indexOf('(') + 1),
    ),
    message: 'This rule denies nothing, because Claude Code skips a rule with empty parentheses.',
    remedy: 'Remove them, to deny the whole tool.',
    examples: () => ({
      bad: denying('Bash()'),
      good: denying('Bash'),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'command-is-matched-whole',
    summary: 'A rule with no wildcard matches a command only if no argument follows.',
    ...ROW,
    effect: 'may-lose-restriction',
    when: atToolRule(({ tool, specifier = '' }, { denies, items }) => {
      if (
        !denies ||
        items.length > MAX_CHECKED_ITEMS ||
        !SHELL.test(tool) ||
        !NEEDS_ARGUMENTS.test(specifier)
      )
        return false;
      const withArguments = ['*', ' *', ':*'].map((ending) => specifier + ending);
      return !items.some((other) => other.tool === tool && withArguments.includes(other.specifier ?? ''));
    }),
    message: 'This rule matches the command only if nothing follows it.',
    remedy: 'Add " *", which matches it with and without arguments.',
    examples: () => commandIsDenied('Bash(touch)', 'Bash(touch f*)'),
  },
  {
    id: 'one-slash-starts-at-the-project',
    ...ROW,
    effect: 'harmless',
    when: atToolRule(({ tool, specifier = '' }, { denies }, { tree, role: { project } }) => {
      const [, system, folder = system] =
        (denies && PATH_TOOL.test(tool) && LOOKS_ABSOLUTE.exec(specifier)) || [];
      if (folder === undefined) return false;
      return tree && project !== undefined
        ? tree.resolve(childPath(project, folder)).kind !== 'folder'
        : system !== undefined;
    }),
    message:
      'This rule may not deny what you mean, because a path with one leading slash starts at the project.',
    remedy: 'Start an absolute path with two slashes, as in Read(//etc/passwd).',
    examples: () =>
      callIsDenied('Read(/etc/os-release)', 'Read(//etc/os-release)', 'Read', {
        file_path: '/etc/os-release',
      }),
  },
  {
    id: 'star-approves-nothing',
    ...ROW,
    effect: 'harmless',
    when: atToolRule(
      ({ text }, { denies, items }) =>
        text === '*' && !denies && items.length === 1 && { expected: 'the names of tools' },
    ),
    message: 'Claude Code pre-approves nothing for "*".',
    remedy: 'Name each tool.',
    examples: () => ({
      bad: skillWith('allowed-tools: "*"'),
      good: skillWith('allowed-tools: Bash'),
      trial: inProject({ harmlessRan: true }, { prompt: '/work', approve: [] }),
    }),
  },
];
