import type { Meaning } from '../decoders/meaning.js';
import type { Field, FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import { findPair, type MapNode, type Node } from '../header/tree.js';
import { keyMeant } from './spelling.js';

/** Finds unknown keys that were meant as known ones, and so set nothing. A `closed` profile refuses them. */
export function findMisspelledFields(map: MapNode, fields: FieldTable, closed = false): Fault[] {
  const faults: Fault[] = [];
  for (const { key, keyAt, value } of map.pairs) {
    const field = fields.has(key) ? undefined : keyMeant(key, fields);
    const meant = field === undefined ? undefined : fields.get(field);
    if (field === undefined || !meant) continue;

    const { meaning } = meant;
    const right = findPair(map, field)?.value;
    const [isPresent, isLost, kind] = [
      right !== undefined,
      isLostBeside(right, meant, value),
      meaning.authority?.kind,
    ];
    const loss = kind === 'allow-list' && meaning.tools ? everyToolOf(map, fields) : 'it restricts nothing';
    const edits = [{ start: keyAt.start, end: keyAt.end, text: field }];
    faults.push({
      code: 'misspelled-field',
      at: keyAt,
      field,
      expected: `the key to be spelled "${field}"`,
      message: `The host ${closed ? 'refuses' : 'ignores'} this key${isLost && !closed ? `, so ${loss}` : ''}.`,
      hint: isPresent ? `Merge it into "${field}", or remove it.` : `Write "${field}".`,
      loses: isLost ? 'restriction' : undefined,
      // Renaming the key to one that is there would only make a duplicate.
      suggestion: isPresent ? undefined : { title: `Write "${field}"`, edits },
    });
  }
  return faults;
}

/** `right` stands under the correctly spelled key. It keeps a restriction, unless each entry of such a key adds one. */
function isLostBeside(right: Node | undefined, field: Field, value: Node): boolean {
  const { meaning, shape } = field;
  if (
    right?.kind === 'map' &&
    value.kind === 'map' &&
    meaning.holds === 'section' &&
    shape.kind === 'struct'
  ) {
    return value.pairs.some(({ key, value: child }) => {
      const inner = shape.fields.get(key);
      return inner && isLostBeside(findPair(right, key)?.value, inner, child);
    });
  }
  const adds =
    meaning.holds === 'hooks' || ['deny-list', 'last-match'].includes(meaning.authority?.kind ?? '');
  return (right === undefined || adds) && wouldRestrict(field, value);
}

function everyToolOf(map: MapNode, fields: FieldTable): string {
  const denies = map.pairs.some(({ key }) => fields.get(key)?.meaning.authority?.kind === 'deny-list');
  return `this agent gets every tool${denies ? ' that is not denied' : ''}`;
}

/** Whether the value, or any key of it if it is a section, would take something away. */
export function wouldRestrict({ meaning, shape }: Field, value: Node): boolean {
  if (meaning.holds !== 'section' || shape.kind !== 'struct') return restricts(meaning, value);
  return (
    value.kind === 'map' &&
    value.pairs.some(({ key, value: child }) => {
      const inner = shape.fields.get(key);
      return inner && wouldRestrict(inner, child);
    })
  );
}

/** Whether this value, under a key of this meaning, takes something away. The value need not decode. */
export function restricts({ authority, holds, restrictiveValues }: Meaning, value: Node): boolean {
  switch (authority?.kind) {
    case 'allow-list':
      return !authority.isUnenforced && !wordsIn(value).includes('*');
    case 'deny-list':
      return wordsIn(value).length > 0;
    case 'ceiling':
      return true;
    case 'switch':
      return wordsIn(value).some((word) => (authority.restrictsWhen ? TRUE : FALSE).test(word));
    case 'last-match':
      return wordsIn(value).some((word) => /^(deny|ask|false)$/.test(word));
    default:
      return holds === 'hooks'
        ? value.kind === 'map' && findPair(value, 'PreToolUse') !== undefined
        : wordsIn(value).some((word) => restrictiveValues?.includes(word));
  }
}

/** A switch whose name starts with `disable` may take that word for its value. */
const TRUE = /^(true|yes|on|1|disable)$/i;
const FALSE = /^(false|no|off|0)$/i;

function wordsIn(node: Node): string[] {
  if (node.kind === 'scalar') return node.value === null ? [] : [node.text];
  return (node.kind === 'list' ? node.items : node.pairs.map(({ value }) => value)).flatMap(wordsIn);
}
