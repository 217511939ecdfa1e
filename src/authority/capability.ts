// The one model of authority: what a host ends up with once it has read a file.
import type { Meaning, ModeTable, ToolTable } from '../core/decoders/meaning.js';
import type { Span } from '../core/diagnostics/fault.js';

export type Capability =
  | ToolAccess
  | Permission
  | Denial
  | OrderedRules
  | Switch
  | Ceiling
  | Hook
  | Server
  | Commands
  | Plugin
  | Setting
  | Unread;

export type CapabilityKind = Capability['kind'];

export type CapabilityOf<K extends CapabilityKind> = Capability & { readonly kind: K };

export interface Place {
  /** The key that the author wrote, as a dotted path of keys that we know. */
  readonly field?: string | undefined;
  /** Absent if the capability is the host's default, and nothing in the file states it. */
  readonly at?: Span | undefined;
}

interface Base extends Place {
  /** Two versions of a file have the same capability if they have the same ID. */
  readonly id: string;
  /** What the host has under this key, as plain data. */
  readonly value?: unknown;
  /** The words from our own tables that it may hold. Only these are printed where a file's text may not be. */
  readonly vocabulary?: readonly string[];
  /** The command lines that it runs, or lets run without a prompt. */
  readonly runs?: readonly string[];
}

/** The tools that an agent has. */
export interface ToolAccess extends Base {
  readonly kind: 'tool';
  /** With `inherited`, another list applies which is not known here. */
  readonly only: readonly string[] | 'all' | 'inherited';
  /** Its `tools` are the table for denials, in which a wildcard may reach further. */
  readonly except: Place & { readonly items: readonly string[]; readonly tools?: ToolTable | undefined };
  readonly tools: ToolTable | undefined;
  /** What it lists, if not tools. */
  readonly of?: 'agents' | undefined;
  readonly isUnenforced?: boolean | undefined;
}

/** Calls that are approved in advance. */
export interface Permission extends Base {
  readonly kind: 'permission';
  readonly items: readonly string[];
  readonly tools: ToolTable | undefined;
  /** The list also bars whatever it leaves out, unless it is empty. */
  readonly barsOthers?: boolean;
}

/** Calls that are refused, or always asked about. */
export interface Denial extends Base {
  readonly kind: 'denial';
  readonly items: readonly string[];
  readonly tools: ToolTable | undefined;
  /** Present if the list only asks. It holds what is refused outright, so an item that moves there is not lost. */
  readonly refused?: readonly string[] | undefined;
}

export interface OrderedRule {
  readonly name: string;
  readonly pattern: string;
  readonly action: string;
}

/** Of the rules that match a call, the last decides. */
export interface OrderedRules extends Base {
  readonly kind: 'rules';
  readonly rules: readonly OrderedRule[];
  /** The rules of other files that stand before these. Each is compared in its own file. */
  readonly inherited?: readonly OrderedRule[];
  /** The rules only add to those of other layers, so to have none is the same as to have no such capability. */
  readonly isLayer?: boolean | undefined;
  /** The tools that the rules of another name govern. */
  readonly governedBy?: Readonly<Record<string, string>> | undefined;
}

export interface Switch extends Base {
  readonly kind: 'switch';
  readonly value: boolean;
  readonly restricts: boolean;
  /** When it restricts, the definition is not loaded at all. */
  readonly disables: boolean;
}

export interface Ceiling extends Base {
  readonly kind: 'ceiling';
  readonly value: number;
}

/** All the handlers of one event and one matcher. */
export interface Hook extends Base {
  readonly kind: 'hook';
  readonly event: string;
  readonly matcher: string;
  readonly handlers: readonly Handler[];
  /** Its handlers can stop something, so taking one away lifts a restriction. */
  readonly canBlock: boolean;
}

export interface Handler {
  readonly value: unknown;
  /** Its value without the keys that only describe it, and with the unknown keys of its group. */
  readonly behaviour: unknown;
  readonly at: Span;
}

export interface Server extends Base {
  readonly kind: 'server';
  readonly name: string;
}

/** The commands that the host runs when it loads a body. */
export interface Commands extends Base {
  readonly kind: 'command';
  readonly commands: readonly { readonly text: string; readonly at: Span }[];
}

/** An entry of a marketplace. Its value says where the plugin is installed from. */
export interface Plugin extends Base {
  readonly kind: 'plugin';
  readonly name: string;
}

/**
 * Any other key. It is not known whether one value is safer than another, so every change counts.
 * A `program` is a setting that runs by itself, such as a status line, and an `unknown` key is one that no table has.
 */
export interface Setting extends Base {
  readonly kind: 'mode' | 'model' | 'program' | 'setting' | 'unknown';
  /** The key's dotted path, which unlike `field` may hold the file's own text. */
  readonly name: string;
  /** Its key grants or restricts, but its value has a shape that we do not know. Even the order of keys may decide. */
  readonly isMisshapen?: boolean;
  /** What it is for, if it starts or reaches something that is defined elsewhere, or only describes a plugin. */
  readonly purpose?: 'delegates' | Meaning['declares'];
  readonly modes?: ModeTable | undefined;
  /** It is a program that only displays something, so removing it lifts no restriction. */
  readonly isDisplayOnly?: boolean | undefined;
}

/** A file or a header that carries authority, and that we cannot read. Any change to its value is for review. */
export interface Unread extends Base {
  readonly kind: 'unread';
  /** Completes the sentence "It …". */
  readonly does: string;
}

export function isOfKind<K extends CapabilityKind>(
  capability: Capability | undefined,
  kind: K,
): capability is CapabilityOf<K> {
  return capability?.kind === kind;
}
