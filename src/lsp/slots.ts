import type { Meaning } from '../core/decoders/meaning.js';
import { fieldsOf } from '../core/decoders/profile.js';
import type { Shape } from '../core/decoders/shape.js';
import type { Field } from '../core/decoders/struct.js';
import { inWords } from '../core/diagnostics/wording.js';
import { fullShapeOf } from '../hosts/claude/hook-shapes.js';
import type { Reading } from '../hosts/reader.js';
import { ITEM, type Place, type Step } from './cursor.js';

/** One form that the value at some place may take. Its shape is never a union. */
export interface Slot {
  readonly shape: Shape;
  readonly meaning: Meaning;
}

export function slotsAt(readings: readonly Reading[], { path, neighbours }: Place): Slot[] {
  const tops = [...new Set(readings.map(({ role }) => role.profile))].map(
    (profile): Slot => ({ shape: { kind: 'struct', fields: fieldsOf(profile), closed: false }, meaning: {} }),
  );
  return path.reduce(
    (slots, step, depth) =>
      chosen(slots.flatMap((slot) => below(slot, step)).flatMap(forms), neighbours.get(depth + 1)),
    tops,
  );
}

/** A key such as `kind: cron` picks a member of a union. If it picks none, every member is still of use. */
function chosen(slots: Slot[], written: ReadonlyMap<string, string> = new Map()): Slot[] {
  const verdictsOf = ({ shape }: Slot): boolean[] =>
    [...(shape.kind === 'struct' ? shape.fields : [])].flatMap(([key, { shape: own, required }]) =>
      required && own.kind === 'literal' && written.has(key)
        ? own.values.some((value) => String(value) === written.get(key))
        : [],
    );
  const isPicked = slots.some((slot) => verdictsOf(slot).includes(true));
  return isPicked ? slots.filter((slot) => !verdictsOf(slot).includes(false)) : slots;
}

/** The keys of the slots. Where two roles have one, the first describes it. */
export function fieldsIn(slots: readonly Slot[]): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const { shape } of slots) {
    for (const [key, field] of shape.kind === 'struct' ? shape.fields : []) {
      fields.set(key, withChoicesOf(fields.get(key) ?? field, field));
    }
  }
  return fields;
}

/** Each member of a union knows only its own value of the key that picks it. */
function withChoicesOf(field: Field, { shape }: Field): Field {
  if (field.shape.kind !== 'literal' || shape.kind !== 'literal') return field;
  const values = [...new Set([...field.shape.values, ...shape.values])];
  if (values.length === field.shape.values.length) return field;
  const expected = inWords(
    values.map((value) => JSON.stringify(value)),
    'or',
  );
  return { ...field, shape: { kind: 'literal', values }, expected };
}

function below({ shape, meaning }: Slot, step: Step): Slot | Slot[] {
  // What a list means, such as its tools, holds for its items.
  if (step === ITEM) return shape.kind === 'list' ? { shape: shape.item, meaning } : [];
  if (shape.kind === 'record') return { shape: shape.value, meaning: {} };
  const field = shape.kind === 'struct' ? shape.fields.get(step) : undefined;
  return field ? { shape: fullShapeOf(field), meaning: field.meaning } : [];
}

function forms({ shape, meaning }: Slot): Slot[] {
  return shape.kind === 'union'
    ? shape.members.flatMap((member) => forms({ shape: member, meaning }))
    : [{ shape, meaning }];
}
