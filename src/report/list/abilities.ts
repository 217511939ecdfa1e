// What a capability lets happen, in the few words that a reader asks about. The hosts' tables say which tools do what.
import type { Capability } from '../../authority/capability.js';
import { mayUse } from '../../authority/may-use.js';
import { INTERPRETER } from '../../core/shell.js';
import type { Host, ToolKind } from '../../hosts/host.js';
import { HOSTS } from '../../hosts/hosts.js';
import type { Described } from './describe.js';
import type { Ability, Level, Rule } from './listed.js';

type Abilities = readonly (readonly [Ability, Level])[];

const ABILITY_OF: Readonly<Record<ToolKind, Ability>> = {
  shell: 'command',
  edit: 'write',
  network: 'network',
};
const BY_ITSELF = ['by-itself', 'unprompted'] as const;
const TOOL_KINDS = ['shell', 'edit', 'network'] as const;

/** Beside the interpreters, these run whatever code, package or command they are given. */
const RUNS_ARGUMENTS =
  /(^|\/)(eval|exec|env|sudo|xargs|timeout|nohup|nice|time|watch|npx|pnpx|bunx|uvx|pipx|php|fish|dash|cmd|osascript|ts-node)(\.exe)?$/;

/** These do so with a subcommand such as `exec`, which a rule for all their arguments includes. */
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|poetry|bundle)$/;

const NETWORK_PROGRAM = /(^|\/)(curl|wget|ssh|scp|nc)$/;

const ANY_ARGUMENT = /^(\*+|\/?\*\*\/\*|\/{1,2}\*\*|domain:\*)$/;

/** `siblings` are all the capabilities of the same reading. */
export function abilitiesOf(
  { parts, gives, runs }: Described,
  host: Host | undefined,
  siblings: readonly Capability[],
): Abilities {
  const kindsGiven = (): ToolKind[] => TOOL_KINDS.filter((kind) => gives && toolsOf(kind, host).some(gives));
  switch (parts.kind) {
    case 'hook':
    case 'server':
    case 'command':
      return [
        BY_ITSELF,
        ...each(parts.command === undefined ? [] : ['shell'], 'limited'),
        ...each(parts.url === undefined ? [] : ['network'], 'limited'),
      ];
    case 'permission':
      if (!('tool' in parts)) return [];
      return granted(
        kindsGiven(),
        host?.matchesPrefixes && parts.specifier ? { ...parts, specifier: `${parts.specifier} *` } : parts,
      );
    case 'tool':
      // Where tools need no prompt by default, only a rule that names one makes it ask.
      return host?.allowsByDefault && parts.except
        ? granted(kindsGiven(), parts)
        : each(kindsGiven(), 'asks');
    case 'mode':
    case 'setting': {
      const freed =
        Object.entries(host?.modes ?? {}).find(
          ([mode]) => mode === (parts.kind === 'mode' ? parts.value : parts.value === true && parts.name),
        )?.[1] ?? [];
      const hasOwnTools = siblings.some(({ kind }) => kind === 'tool');
      const isAtHand = (kind: ToolKind): boolean =>
        !hasOwnTools || toolsOf(kind, host).some((tool) => mayUse(siblings, tool));
      return granted(freed.filter(isAtHand), { tool: '*' });
    }
    case 'unread':
      return runs ? [BY_ITSELF] : [];
    default:
      return [];
  }
}

/** A file that is written for no host in particular may use any host's names. */
function toolsOf(kind: ToolKind, host: Host | undefined): readonly string[] {
  return host?.tools ? (host.tools[kind] ?? []) : HOSTS.flatMap(({ tools }) => tools?.[kind] ?? []);
}

function each(kinds: readonly ToolKind[], level: Level): Abilities {
  return kinds.map((kind) => [ABILITY_OF[kind], level]);
}

function granted(kinds: readonly ToolKind[], { specifier = '*' }: Rule): Abilities {
  if (!kinds.includes('shell')) return each(kinds, ANY_ARGUMENT.test(specifier) ? 'unprompted' : 'limited');
  const words = specifier
    .replace(/:\*$/, ' *')
    .split(/\s+|(?<=[^\s*/])(?=\*$)/)
    .filter((word) => !/^(\w+=.*)?$/.test(word));
  // A command can write and connect too.
  if (allowsAnyCommand(words)) return each(TOOL_KINDS, 'unprompted');
  return each(NETWORK_PROGRAM.test(words[0] ?? '') ? ['shell', 'network'] : ['shell'], 'limited');
}

/** Whether the first word that says what to run is a wildcard, as in `*`, `python3 -c *` or `uv run *`. */
function allowsAnyCommand(words: readonly string[]): boolean {
  const first = words.findIndex((word, index) => !onlyStarts(word, index > 0 ? words[0] : undefined));
  return /^["']?\*/.test(words[first] ?? '');
}

/** `program` is the first word, unless this is that word. */
function onlyStarts(word: string, program: string | undefined): boolean {
  if (INTERPRETER.test(word) || RUNS_ARGUMENTS.test(word) || PACKAGE_MANAGER.test(word)) return true;
  if (program === undefined) return false;
  // `npm run *` runs only the project's scripts.
  if (word === 'run') return !/^(npm|pnpm|yarn)$/.test(program);
  return /^(dlx|x|\d+)$/.test(word) || (word.startsWith('-') && !/^(--version|--help|-[Vv])$/.test(word));
}
