import { entryOf, isPlainObject, isSameData, toData } from '../core/data.js';
import { INTERNAL } from '../core/decoders/core.js';
import { fieldsOf, type Profile, restOf } from '../core/decoders/profile.js';
import { isNonEmpty } from '../core/diagnostics/diagnostic.js';
import { type Fault, type Result, succeed } from '../core/diagnostics/fault.js';
import { refuse } from '../core/diagnostics/locate.js';
import { toText } from '../core/diagnostics/text.js';
import { type Document, parseDocument } from '../core/header/document.js';
import { MAX_DEPTH, tooDeep } from '../core/header/limits.js';
import { findPair, type MapNode, type Node } from '../core/header/tree.js';
import { findMalformedDelimiter } from '../core/near-miss/delimiter.js';
import type { FileInput } from '../decode.js';
import { type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { type Change, changeAt, outcomeOf } from './change.js';
import { type Entry, entriesOf, isTooDeep } from './emit.js';
import type { FieldsFor, FieldValues } from './fields.js';
import { AS_WRITTEN, plan, type View } from './plan.js';
import { rewrite } from './splice.js';
import { verified, type WriteResult } from './verify.js';

/** A change to one value, at any depth. `path` is a list of keys, and `value` is what is to stand in the file. */
export type Edit =
  | { readonly path: readonly string[]; readonly value: unknown }
  | { readonly path: readonly string[]; readonly remove: true };

export interface UpdateInput<P extends ProfileChoice = ProfileChoice, F extends FieldValues = FieldValues>
  extends FileInput<P> {
  /** Top-level keys to replace or add. Whatever equals what the file decodes to now stays as it is written. */
  readonly set?: FieldsFor<P, F> | undefined;
  /** Top-level keys to remove, if they are there. */
  readonly remove?: readonly string[] | undefined;
  /** Made in order, after `set` and `remove`. */
  readonly edits?: readonly Edit[] | undefined;
  /** As when decoding. */
  readonly strict?: boolean | undefined;
}

type Step = (root: MapNode) => Result<Change | 'remove'>;

/** Changes values of the header and keeps every other byte. Gives the result only if it decodes. */
export function updateFrontmatter<P extends ProfileChoice, const F extends FieldValues = FieldValues>(
  input: UpdateInput<P, F>,
): WriteResult;
export function updateFrontmatter(input: UpdateInput): WriteResult {
  const { source, content, set = {}, remove = [], edits = [], strict } = input;
  const profile = resolveProfile(input.profile);
  const fields = fieldsOf(profile);
  const entries = entriesOf(set);
  if (entries.some(([key]) => remove.includes(key))) throw new TypeError('A key is in both set and remove');
  const steps: Step[] = [
    (root) => succeed(topLevelChange(root, profile, entries, remove)),
    ...edits.map(toStep),
  ];
  if (isTooDeep(set) || edits.some(reachesTooDeep)) return refuse(source, '', [tooDeep()]);

  const text = toText(content);
  if (!text.ok) return refuse(source, '', text.faults);
  const original = parseDocument(text.value, fields);
  if (!original.ok) return refuse(source, text.value, original.faults);
  // Adding a key would put a new header above the malformed one, whose restrictions would then pass for prose.
  const nearMisses =
    original.value.root.pairs.length > 0 ? [] : findMalformedDelimiter(original.value, fields);
  if (isNonEmpty(nearMisses)) return refuse(source, text.value, nearMisses);

  let document = original.value;
  for (const step of steps) {
    const change = step(document.root);
    if (!change.ok) return refuse(source, document.text, change.faults);
    if (change.value === 'remove' || change.value.kind !== 'entries') continue;
    const edited = rewrite(document, change.value);
    const parsed = parseDocument(edited, fields);
    if (!parsed.ok) return refuse(source, edited, parsed.faults);
    const disturbance = findDisturbance(document, change.value, parsed.value);
    if (disturbance) return refuse(source, document.text, [disturbance]);
    document = parsed.value;
  }
  const [before, after] = [original.value, document].map(({ root }) => profile[INTERNAL].read(root).values);
  const [converted] =
    entries.find(
      ([key, value]) =>
        edits.length === 0 && isConvertedAgain(entryOf(before, key), value, entryOf(after, key)),
    ) ?? [];
  if (converted !== undefined)
    return refuse(source, document.text, [{ ...CONVERTED_AGAIN, field: converted }]);
  return verified({ source, content: document.text, profile, strict });
}

const CONVERTED_AGAIN: Fault = {
  code: 'invalid-value',
  expected: 'the value as it would stand in the file',
  hint: 'An entry of it is a decoded default, which the profile would convert once more. Use "edits".',
};

/** Whether an entry that the caller left as it was decoded now decodes to something else. */
function isConvertedAgain(before: unknown, given: unknown, after: unknown): boolean {
  if (before === undefined || after === undefined) return false;
  if (isSameData(before, given)) return !isSameData(before, after);
  return (
    isPlainObject(given) &&
    Object.entries(given).some(([key, value]) =>
      isConvertedAgain(entryOf(before, key), value, entryOf(after, key)),
    )
  );
}

function topLevelChange(
  root: MapNode,
  profile: Profile,
  set: readonly Entry[],
  remove: readonly string[],
): Change {
  const entries = new Map<string, Change | 'remove'>(remove.map((key) => [key, 'remove']));
  const { values } = profile[INTERNAL].read(root);
  for (const [key, value] of set) {
    const reader = fieldsOf(profile).get(key) ?? restOf(profile)?.[INTERNAL];
    const decode = (node: Node): unknown => {
      const result = reader?.run(node);
      return result?.ok ? result.value : undefined;
    };
    const decoded = entryOf(values, key);
    const isOrdered = reader?.meaning.authority?.kind === 'last-match';
    const view: View = decoded === undefined ? AS_WRITTEN : { decoded, decode, isOrdered };
    const change = plan(findPair(root, key)?.value, value, view);
    if (change.kind !== 'keep') entries.set(key, change);
  }
  return { kind: 'entries', entries };
}

function toStep(edit: Edit): Step {
  const value = 'value' in edit ? edit.value : undefined;
  const removes = 'remove' in edit && edit.remove === true;
  if (!Array.isArray(edit.path) || edit.path.length === 0 || removes === (value !== undefined)) {
    throw new TypeError(
      'An edit is { path, value } or { path, remove: true }, with one key or more in its path',
    );
  }
  return (root) => changeAt(root, edit.path, (node) => (removes ? 'remove' : plan(node, value, AS_WRITTEN)));
}

function reachesTooDeep(edit: Edit): boolean {
  return edit.path.length > MAX_DEPTH || ('value' in edit && isTooDeep(edit.value));
}

/** In YAML, a change to one line can change how the lines around it are read. */
function findDisturbance({ root }: Document, change: Change, after: Document): Fault | undefined {
  const [meant, found] = [outcomeOf(root, change), toData(after.root)];
  if (isSameData(meant, found)) return undefined;
  return {
    code: 'unsupported-yaml',
    at: root.pairs.find(({ key }) => !isSameData(entryOf(meant, key), entryOf(found, key)))?.keyAt,
    expected: 'a value that the edit leaves as it is',
    hint: 'The edit would change another value, as when a block of text takes in the blank lines or comments below it. Make it by hand.',
  };
}
