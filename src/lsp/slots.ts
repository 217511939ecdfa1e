import type { Meaning } from '../core/decoders/meaning.js';
import { fieldsOf } from '../core/decoders/profile.js';
import type { Shape } from '../core/decoders/shape.js';
import type { Field } from '../core/decoders/struct.js';
import { fullShapeOf } from '../hosts/claude/hook-shapes.js';
import type { Reading } from '../hosts/reader.js';
import { ITEM, type Step } from './cursor.js';

/** One form that the value at some place in a header may take. Its shape is never a union. */
export interface Slot {
  readonly shape: Shape;
  readonly meaning: Meaning;
}

export function slotsAt(readings: readonly Reading[], path: readonly Step[]): Slot[] {
  const headers = [...new Set(readings.map(({ role }) => role.profile))].map(
    (profile): Slot => ({ shape: { kind: 'struct', fields: fieldsOf(profile), closed: false }, meaning: {} }),
  );
  return path.reduce((slots, step) => slots.flatMap((slot) => below(slot, step)).flatMap(forms), headers);
}

/** The keys of the slots. Where two roles have one, the first describes it. */
export function fieldsIn(slots: readonly Slot[]): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const { shape } of slots) {
    for (const [key, field] of shape.kind === 'struct' ? shape.fields : []) {
      if (!fields.has(key)) fields.set(key, field);
    }
  }
  return fields;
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
