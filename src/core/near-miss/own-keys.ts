// Near misses of the keys that a user has defined. No host's table vouches for a key that is one edit away from them.
import type { Shape } from '../decoders/shape.js';
import type { FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import { findPair, type MapNode, type Node, type Pair } from '../header/tree.js';
import { isMisspellingOf, keyMeant } from './spelling.js';

/** `hostFields` are those of the built-in profile that the user's extends. They have their own search, at the top only. */
export function findMisspelledOwnKeys(
  root: MapNode,
  fields: FieldTable,
  rest: Shape | undefined,
  hostFields: FieldTable = new Map(),
): Fault[] {
  const ownKeys = [...fields.keys()].filter((key) => !hostFields.has(key));
  return root.pairs.flatMap((pair) => {
    const { key, value } = pair;
    const field = fields.get(key);
    if (field) return field.run === hostFields.get(key)?.run ? [] : findIn(value, [field.shape], `${key}.`);
    return [
      ...(keyMeant(key, fields) ? [] : nearMiss(pair, ownKeys, '')),
      ...findIn(value, rest ? [rest] : [], ''),
    ];
  });
}

/** The value has one of the `shapes`. A key that any of them takes is no near miss. */
function findIn(node: Node, shapes: readonly Shape[], prefix: string): Fault[] {
  if (node.kind === 'scalar') return [];
  const forms = shapes.flatMap((shape) => formsOf(shape, node));
  if (node.kind === 'list') {
    const items = forms.flatMap((form) => (form.kind === 'list' ? form.item : []));
    return node.items.flatMap((item) => findIn(item, items, prefix));
  }
  const structs = forms.filter((form) => form.kind === 'struct');
  // A union takes the first member that fits, so a record after a struct that fits never sees the map.
  const fitting = forms.findIndex(
    (form) =>
      form.kind === 'struct' &&
      !form.closed &&
      [...form.fields].every(([key, { required }]) => !required || findPair(node, key)),
  );
  const anyKey = forms
    .slice(0, fitting === -1 ? undefined : fitting)
    .flatMap((form) => (form.kind === 'record' ? form.value : []));
  // A closed map refuses the key by itself.
  const keys = structs.flatMap(({ fields, closed }) => (closed ? [] : [...fields.keys()]));
  return node.pairs.flatMap((pair) => {
    const named = structs.flatMap(({ fields }) => fields.get(pair.key)?.shape ?? []);
    if (named.length > 0) return findIn(pair.value, named, `${prefix}${pair.key}.`);
    return anyKey.length > 0 ? findIn(pair.value, anyKey, prefix) : nearMiss(pair, keys, prefix);
  });
}

/** The members of a union, without those that a key such as `kind: cron` rules out. */
function formsOf(shape: Shape, node: Node): Shape[] {
  if (shape.kind !== 'union') return [shape];
  return shape.members.flatMap((member) => formsOf(member, node)).filter((form) => !isRuledOut(form, node));
}

function isRuledOut(shape: Shape, node: Node): boolean {
  if (shape.kind !== 'struct' || node.kind !== 'map') return false;
  return [...shape.fields].some(([key, field]) => {
    const value = field.shape.kind === 'literal' ? findPair(node, key)?.value : undefined;
    return value !== undefined && !field.run(value).ok;
  });
}

function nearMiss({ key, keyAt }: Pair, keys: readonly string[], prefix: string): Fault[] {
  const meant = keys.find((known) => isMisspellingOf(known, key));
  if (meant === undefined) return [];
  const expected = `the key to be spelled "${meant}"`;
  return [
    { code: 'misspelled-field', at: keyAt, field: prefix + meant, expected, hint: `Write "${meant}".` },
  ];
}
