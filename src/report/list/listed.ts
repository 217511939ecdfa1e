// What `list --format json` prints. Each text from a file is masked, but not escaped.
import type { Kind } from '../../hosts/host.js';
import type { Action } from '../action.js';

export interface AuthorityList {
  /** What needs no prompt. It always has the same rows, in the same order. */
  readonly summary: readonly SummaryRow[];
  /** A file stands here once for each of its profiles. */
  readonly definitions: readonly ListedDefinition[];
  /** The files with an error. What is known of them is in `capabilities`. */
  readonly refused: readonly { readonly path: string }[];
  /** The files whose commands may run code that is not listed, such as a script's imports or a task runner's tasks. */
  readonly unfollowed: readonly { readonly path: string }[];
  /** The riskiest kinds come first. */
  readonly capabilities: readonly ListedCapability[];
}

export const ABILITIES = {
  'by-itself': 'Runs by itself',
  command: 'Runs commands',
  write: 'Writes files',
  network: 'Reaches the network',
} as const;

export type Ability = keyof typeof ABILITIES;

/** From most to least. */
export const LEVELS = {
  unprompted: 'Without a prompt',
  limited: 'Some, without a prompt',
  asks: 'After a prompt',
} as const;

export type Level = keyof typeof LEVELS;

export interface ListedAbility {
  readonly ability: Ability;
  readonly level: Level;
  readonly hosts: readonly string[];
}

export interface SummaryRow {
  readonly id: 'by-itself' | 'any-command' | 'some-commands' | 'write' | 'network';
  readonly title: string;
  /** How many of the listed capabilities it stands for. */
  readonly count: number;
  readonly text: string;
}

export interface ListedDefinition {
  readonly path: string;
  readonly profile: string;
  /** Absent if the file has its profile from the config or a flag, and lies in no host's folder. */
  readonly kind?: Kind;
  /** The name under which the host loads it. */
  readonly name: string;
  readonly hosts: readonly string[];
  /** The keys that do more than describe, as they decode. */
  readonly authority: unknown;
  /** What the file's capabilities let it do, each with the first line that says so. */
  readonly abilities: readonly (ListedAbility & { readonly line?: number })[];
}

/** The riskiest come first. */
export const LISTED_KINDS = [
  'hook',
  'server',
  'command',
  'permission',
  'denial',
  'mode',
  'tool',
  'setting',
  'plugin',
  'unread',
] as const satisfies readonly Parts['kind'][];

/** `Bash(git add *)` has the tool `Bash` and the specifier `git add *`. The tool `*` stands for every tool. */
export interface Rule {
  readonly tool: string;
  readonly specifier?: string;
}

export type Parts =
  | ({ readonly kind: 'hook'; readonly event: string; readonly matcher: string } & Action)
  /** `hidden` names the variables and headers that the server gets. */
  | ({ readonly kind: 'server'; readonly name: string; readonly hidden: readonly string[] } & Action)
  /** A command in a body has no `name`. A setting that runs one, such as a status line, has its key there. */
  | ({ readonly kind: 'command'; readonly name?: string } & Action)
  | ({ readonly kind: 'permission' | 'tool'; readonly except?: readonly string[] } & Rule)
  /** A grant of something other than a tool, such as a folder. */
  | { readonly kind: 'permission'; readonly name: string; readonly value: string }
  /** With `asks`, the call is not refused, but always prompted for. */
  | ({ readonly kind: 'denial'; readonly asks: boolean } & Rule)
  /** It has no `value` if that is hidden. */
  | { readonly kind: 'mode' | 'setting'; readonly name: string; readonly value?: unknown }
  | { readonly kind: 'plugin'; readonly name: string; readonly source: string }
  | { readonly kind: 'unread' };

export type ListedCapability = Parts & {
  readonly path: string;
  readonly line?: number;
  /** Its owner, if that stands inside the file, such as an agent in the settings or a marketplace's entry. */
  readonly part?: string;
  readonly hosts: readonly string[];
  /** Its parts in one line of words. */
  readonly text: string;
  readonly abilities: readonly ListedAbility[];
};
