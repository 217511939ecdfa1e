import type { Problem } from '../diagnostics/fault.js';
import type { OneOf } from '../one-of.js';
import type { Section } from './sections.js';

/** What a change to a field's value means for the authority of a definition. */
export type Authority =
  /** It says nothing about what the definition may do. */
  | { readonly kind: 'descriptive' }
  /** Each item is a permission. Beside the given setting, the list also bars whatever it leaves out. */
  | { readonly kind: 'grant'; readonly barsOthersWhen?: { readonly key: string; readonly is: string } }
  /** It bars whatever it leaves out, and its absence bars nothing. */
  | {
      readonly kind: 'allow-list';
      /** What it lists, if not tools. */
      readonly of?: 'agents';
      /** If the key is absent, the host applies a list from elsewhere, which we cannot see. */
      readonly replacesAnother?: boolean;
      /** It is not confirmed that the host enforces the list. */
      readonly isUnenforced?: boolean;
    }
  /** `stricterKey` names a list beside it that bars the same items more firmly, as `deny` does beside `ask`. */
  | { readonly kind: 'deny-list'; readonly stricterKey?: string }
  | { readonly kind: 'switch'; readonly restrictsWhen: boolean }
  /** A number that caps something. */
  | { readonly kind: 'ceiling' }
  /** Permission rules in order, of which the last that matches decides. */
  | {
      readonly kind: 'last-match';
      /** The rules are one layer among several, so a file without them is a file with none. */
      readonly isLayer?: boolean;
      /** The tools that the rules of another name govern. */
      readonly governedBy?: Readonly<Record<string, string>>;
    };

/** How the values of a mode rank. */
export interface ModeTable {
  /** The mode that asks about nothing. Entering it widens, and leaving it narrows. */
  readonly widest?: string;
  /** For a mode, those that are known to approve no more than it does. */
  readonly narrower?: Readonly<Record<string, readonly string[]>>;
  /** Other spellings, each with the mode that it stands for. */
  readonly aliases?: Readonly<Record<string, string>>;
}

/** A host's tools. */
export interface ToolTable {
  /** Absent if any name may be a tool's. */
  readonly names?: readonly string[];
  /** Old names that still work, each with the tool that it stands for. */
  readonly aliases?: ReadonlyMap<string, string>;
  /** Gives one spelling for all the rules that the host documents as equal. */
  readonly plainSpelling?: (rule: string) => string;
  /** The tools that a pattern limits in an allow-list too, and not only in a grant. */
  readonly limitable?: readonly string[];
  /** The tools whose patterns also grant another tool, though their bare names do not. */
  readonly patternsReach?: ReadonlyMap<string, string>;
  /** The tools whose denied patterns bar other tools too, so that denying the whole tool does not replace them. */
  readonly patternsSpread?: readonly string[];
  /** Old names that no longer give a tool. */
  readonly retired?: readonly string[];
  /** Matches the tools of servers, whose names no table can hold. */
  readonly serverTool?: RegExp;
  /** Matches the start of a tool's name that, by itself, stands for all the tools of its server. */
  readonly wholeServer?: RegExp;
  /** Matches the names with a wildcard that work in this list. Absent if any may. */
  readonly wildcards?: RegExp;
}

/** What a field means to the checker, the fixer, the gate and the editor. None of it changes what decodes. */
export type Meaning = Notes & OneOf<Ranked | Holder | Unranked>;

/** What helps an author to write any field. */
interface Notes {
  /** A sentence or two, for the JSON Schema and the editor. */
  readonly description?: string;
  /** Prose, which the fixer may put in quotes. */
  readonly freeText?: boolean;
  /** Likely values, where others are accepted too. */
  readonly suggestions?: readonly string[];
  /** A string is split at commas if it has any, and else at whitespace. */
  readonly listNotation?: boolean;
  /** The key that the host merges this one into. */
  readonly aliasOf?: string;
  /** Keys of another kind of definition that authors write in its place. */
  readonly mistakenFor?: readonly string[];
  /** Keys that are one edit away, but that authors write for another purpose. */
  readonly distinctFrom?: readonly string[];
}

type AuthorityOf<Kind extends Authority['kind']> = { readonly authority: Extract<Authority, { kind: Kind }> };

/** The gate can tell which of two values gives more. */
type Ranked =
  | AuthorityOf<'ceiling'>
  /** With `holds`, the reader describes what is inside, and reports mask it as they do other hooks and servers. */
  | (AuthorityOf<'descriptive'> & { readonly holds?: 'hooks' | 'servers' })
  /** `tools` are what the items name. */
  | (AuthorityOf<'grant' | 'allow-list' | 'deny-list'> & { readonly tools?: ToolTable })
  | (AuthorityOf<'switch'> & {
      /** What the host takes where the key is absent, so that writing it out is no change. */
      readonly byDefault?: boolean;
      /** When it restricts, it keeps this party from invoking the definition. */
      readonly bars?: 'user' | 'model' | 'everyone';
    })
  | (AuthorityOf<'last-match'> & {
      readonly findEmptyDenials?: (section: Section, key: string) => Problem[];
    });

export type Holds = 'hooks' | 'servers' | 'command' | 'mode' | 'model' | 'section';

/** The value has a comparison of its own. A `section` is a map whose keys have their own meanings. */
type Holder =
  | { readonly holds: Holds }
  /** With `hasClaudeHooks`, the decoder takes any map, but a schema or an editor offers Claude Code's events and handlers. */
  | ({ readonly holds: 'hooks'; readonly hasClaudeHooks?: boolean } & Pick<Unranked, 'hasAuthority'>)
  /** Removing a command that only displays something lifts no restriction. */
  | { readonly holds: 'command'; readonly isDisplayOnly?: boolean }
  /** Without `modes`, every change of mode is for review. */
  | ({ readonly holds: 'mode'; readonly modes?: ModeTable } & Pick<
      Unranked,
      'hasAuthority' | 'restrictiveValues'
    >);

/** Every change to the value is for review. */
interface Unranked {
  /** The key affects permissions, but we cannot tell which values are wider. */
  readonly hasAuthority?: boolean;
  /** The values that take something away. */
  readonly restrictiveValues?: readonly string[];
  /** The value starts another agent or a turn, so a new definition that has the key is for review. */
  readonly delegates?: boolean;
  /** The value names other definitions. */
  readonly refersTo?: 'agent' | 'skill' | 'plugin';
  /** In a manifest, the key only says what the plugin is, or which definitions it has. Each of those is judged as a file. */
  readonly declares?: 'identity' | 'definitions';
  readonly byDefault?: boolean;
  /** On `name`: the value must be the name of the file's directory. */
  readonly namesDirectory?: boolean;
}

/** Gives all that both say. Where they disagree, the later one holds. */
export function overlaid(earlier: Meaning, later: Meaning): Meaning {
  return { ...earlier, ...later } as Meaning;
}

/** The meaning that a field keeps when a profile gives it a new decoder. What describes the value's syntax is dropped. */
export function inheritable({
  freeText: _text,
  listNotation: _notation,
  hasClaudeHooks: _hooks,
  ...kept
}: Meaning): Meaning {
  return kept;
}

/** For a union. Members that disagree about authority leave it unknown, so that every change is for review. */
export function combined(meanings: readonly Meaning[]): Meaning {
  const authorities = new Set(meanings.flatMap(({ authority }) => JSON.stringify(authority) ?? []));
  const merged: Meaning = Object.assign({}, ...meanings.toReversed());
  return authorities.size > 1 ? ({ ...merged, authority: undefined } as Meaning) : merged;
}
