import { fieldsOf } from '../core/decoders/profile.js';
import { isNonEmpty } from '../core/diagnostics/diagnostic.js';
import type { Fault } from '../core/diagnostics/fault.js';
import { refuse } from '../core/diagnostics/locate.js';
import { toText } from '../core/diagnostics/text.js';
import { type Document, parseDocument } from '../core/header/document.js';
import { tooDeep } from '../core/header/limits.js';
import { findPair, type Pair } from '../core/header/tree.js';
import { findMalformedDelimiter } from '../core/near-miss/delimiter.js';
import type { FileInput } from '../decode.js';
import { type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { entriesOf, isTooDeep } from './emit.js';
import type { FieldsFor, FieldValues } from './fields.js';
import { removeKey, setKey } from './splice.js';
import { verified, type WriteResult } from './verify.js';

export interface UpdateInput<P extends ProfileChoice = ProfileChoice, F extends FieldValues = FieldValues>
  extends FileInput<P> {
  /** Top-level keys to replace where they stand, or to add at the end of the header. */
  readonly set?: FieldsFor<P, F> | undefined;
  /** Top-level keys to remove, if they are there. */
  readonly remove?: readonly string[] | undefined;
  /** As when decoding. */
  readonly strict?: boolean | undefined;
}

type Edit = (document: Document) => string;

/** Changes top-level keys and keeps every other byte. Gives the result only if it decodes. */
export function updateFrontmatter<P extends ProfileChoice, const F extends FieldValues = FieldValues>(
  input: UpdateInput<P, F>,
): WriteResult;
export function updateFrontmatter({
  source,
  content,
  profile,
  set = {},
  remove = [],
  strict,
}: UpdateInput): WriteResult {
  const fields = fieldsOf(resolveProfile(profile));
  const entries = entriesOf(set);
  if (entries.some(([key]) => remove.includes(key))) throw new TypeError('A key is in both set and remove');
  if (isTooDeep(set)) return refuse(source, '', [tooDeep()]);

  const text = toText(content);
  if (!text.ok) return refuse(source, '', text.faults);
  const original = parseDocument(text.value, fields);
  if (!original.ok) return refuse(source, text.value, original.faults);
  // Adding a key would put a new header above the malformed one, whose restrictions would then pass for prose.
  const nearMisses =
    original.value.root.pairs.length > 0 ? [] : findMalformedDelimiter(original.value, fields);
  if (isNonEmpty(nearMisses)) return refuse(source, text.value, nearMisses);

  const edits = [
    ...remove.map(
      (key): Edit =>
        (document) =>
          removeKey(document, key),
    ),
    ...entries.map(
      (entry): Edit =>
        (document) =>
          setKey(document, entry),
    ),
  ];
  let document = original.value;
  for (const edit of edits) {
    const edited = edit(document);
    const parsed = parseDocument(edited, fields);
    if (!parsed.ok) return refuse(source, edited, parsed.faults);
    document = parsed.value;
  }

  const edited = new Set([...remove, ...entries.map(([key]) => key)]);
  const disturbed = original.value.root.pairs.find(
    (pair) =>
      !edited.has(pair.key) && withoutPlaces(pair) !== withoutPlaces(findPair(document.root, pair.key)),
  );
  if (disturbed) return refuse(source, text.value, [disturbance(disturbed)]);
  return verified({ source, content: document.text, profile, strict });
}

function withoutPlaces(pair: Pair | undefined): string {
  return JSON.stringify(pair, ['key', 'value', 'kind', 'text', 'items', 'pairs']);
}

function disturbance({ keyAt }: Pair): Fault {
  return {
    code: 'unsupported-yaml',
    at: keyAt,
    expected: 'a value that the edit leaves as it is',
    hint: 'This block of text would take in the blank lines or indented comments below the edited key. Remove them first.',
  };
}
