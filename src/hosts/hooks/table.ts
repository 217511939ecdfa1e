// What a host's table says about its hooks. The checks in this folder know no host, and ask only this.
import type { HookTable } from '../../authority/programs.js';
import type { Decoder } from '../../core/decoders/core.js';
import type { Reading } from '../reader.js';

export interface HostHooks extends HookTable {
  /** A guard is a hook at one of these events, where it decides whether a tool is called. */
  readonly guards: readonly string[];
  /** The other events at which a lost hook is an error, such as the one that can refuse a prompt. */
  readonly restricting: readonly string[];
  /** Keys that may stand among the events, and are none. */
  readonly otherKeys?: readonly string[];
  /** Decodes what stands under an event. */
  readonly groups: (event: string) => Decoder<unknown>;
  /** Whether a malformed hook at this event costs what the reader's `onMalformed` says. By default it does. */
  readonly isStrictAt?: (event: string, reading: Reading) => boolean;
  /** The value of an event as a remedy shows it. */
  readonly sample: string;
  /** What the event's matcher is tried on. It is `undefined` where we do not know the names. */
  readonly subjectsOf: (event: string) => Subjects | undefined;
  /** The key of a handler that holds its command line for a POSIX shell, if it has one. */
  readonly commandKeyOf: (handler: Readonly<Record<string, unknown>>) => string | undefined;
  /** What the host gives a hook in this file under a variable's name. It is `undefined` where we do not know. */
  readonly variable: (name: string, reading: Reading) => Variable | undefined;
  /** What to start a script's path with, in a project and in a plugin. */
  readonly pathStarts: { readonly project: string; readonly plugin: string };
  /** Whether a guard that cannot start refuses the call. */
  readonly failsClosed?: (handler: Readonly<Record<string, unknown>>) => boolean;
}

export interface Subjects {
  readonly of: 'tool' | 'value';
  readonly names: readonly string[];
  /** Old names, which a matcher may still list beside the new ones. */
  readonly retired?: readonly string[] | undefined;
  /** Matches the names that no table can hold, which are those of servers' tools. */
  readonly others?: RegExp | undefined;
  /** A matcher of this form is a list of exact names. Any other is a regular expression. */
  readonly plainNames?: RegExp | undefined;
  /** A star is no wildcard at this event, although the table's `matchAll` has it. */
  readonly refusesStar?: boolean | undefined;
  /** A regular expression must match the whole name, and not only a part of it. */
  readonly isAnchored?: boolean | undefined;
}

export type Variable =
  /** `folder` is absent if the value is no folder, or depends on where the host is started. */
  | { readonly isSet: true; readonly folder?: string | undefined }
  /** People expect it, but the host does not set it. `name` is from our own table, so it may be printed. */
  | { readonly isSet: false; readonly name: string };
