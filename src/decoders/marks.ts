/** What a change to a field's value means for the authority of a definition. */
export type Authority =
  /** It says nothing about what the definition may do. */
  | { readonly kind: 'descriptive' }
  /** Each item is a permission. Beside the given setting, the list also bars whatever it leaves out. */
  | { readonly kind: 'grant'; readonly barsOthersWhen?: { readonly key: string; readonly is: string } }
  /** It bars whatever it leaves out, and its absence bars nothing. */
  | { readonly kind: 'allow-list' }
  | { readonly kind: 'deny-list' }
  | { readonly kind: 'switch'; readonly restrictsWhen: boolean }
  /** A number that caps something. */
  | { readonly kind: 'ceiling' };

/** How the built-in tables tell the checker, the fixer and the gate what a field means. Not public. */
export interface Marks {
  /** Prose, which the fixer may put in quotes. */
  readonly freeText?: boolean;
  /** Without one, every change is for review. */
  readonly authority?: Authority;
  /** A string is read in the comma or whitespace notation. */
  readonly listNotation?: boolean;
  /** Keys of another kind of definition that authors write in its place. */
  readonly mistakenFor?: readonly string[];
  /** The value must be the name of the file's directory. */
  readonly namesDirectory?: boolean;
}
