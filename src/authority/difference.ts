// What a comparison finds: a code and its arguments. They are the file's own values, which src/report masks and words.
import type { CapabilityKind, CapabilityOf, Place, Setting } from './capability.js';

/** Only `narrows` is proved to add nothing. */
export type Effect = 'widens' | 'narrows' | 'changes';

export type Edit = 'added' | 'edited' | 'removed';

interface Items<T = string> {
  readonly added: readonly T[];
  readonly removed: readonly T[];
}

/** A side is `undefined` where the key is absent. */
interface Values<T = unknown> {
  readonly before: T | undefined;
  readonly after: T | undefined;
}

interface Access {
  readonly of: 'tools' | 'agents';
}

export type Detail =
  /** An agent's list of what it may use, or of what it may not. */
  | ({ readonly code: 'allow-list' | 'deny-list' } & Access & Items)
  /** An agent gets a list in place of none, or none in place of a list. */
  | ({ readonly code: 'limited'; readonly after: readonly string[] } & Access)
  | ({
      readonly code: 'unlimited' | 'inherited';
      readonly before: unknown;
      readonly except: readonly string[];
    } & Access)
  | ({ readonly code: 'grants' | 'unlimited-fork' | 'denials' | 'prompts' | 'exceptions' } & Items)
  | ({ readonly code: 'rules' | 'first-rules' | 'body-commands' } & Items)
  | ({ readonly code: 'order' } & Values<readonly string[]>)
  | ({ readonly code: 'hook'; readonly event: string; readonly matcher: string } & Items<unknown>)
  | ({ readonly code: 'switch' } & Values<boolean>)
  | ({ readonly code: 'setting' | 'program'; readonly name: string } & Pick<Setting, 'purpose'> & Values)
  | ({ readonly code: 'server' | 'plugin'; readonly name: string } & Values)
  /** We do not read these two, so they carry no value that a report could leak. */
  | { readonly code: 'unknown-key'; readonly name: string; readonly edit: Edit }
  | { readonly code: 'unread'; readonly does: string; readonly keys: readonly string[]; readonly edit: Edit };

/** What the comparison of one capability finds. Its place is that of the capability, unless it has its own. */
export type Found = Detail & Place & { readonly effect: Effect };

/** One way in which two sets of capabilities differ. Its place is in the later version. */
export type Difference = Found & {
  readonly kind: CapabilityKind;
  readonly vocabulary: readonly string[] | undefined;
};

/** `either` is the later side, or the earlier one if the capability is gone. */
export type Comparison<K extends CapabilityKind> = (
  before: CapabilityOf<K> | undefined,
  after: CapabilityOf<K> | undefined,
  either: CapabilityOf<K>,
) => Found[];

export function editOf(before: unknown, after: unknown): Edit {
  return before === undefined ? 'added' : after === undefined ? 'removed' : 'edited';
}
