// Hooks as Claude Code takes them. The checker holds a file to this decoder. The profiles take any map.
import { type Decoder, shapeOf } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { anyOf, type Shape } from '../../core/decoders/shape.js';
import type { Field } from '../../core/decoders/struct.js';
import { jsonMap } from '../fields.js';
import { fromTable } from '../from-table.js';
import { EVENTS, table } from './table.js';

const group = fromTable({ name: 'claude-hook-group', table, type: 'hookGroup' }).decoder;

/** What stands under an event. */
export function groups(): Decoder<unknown> {
  return D.array(group);
}

/** A field's shape for a schema or an editor. The profiles leave that of hooks out, so that the decoder's bundle does too. */
export function fullShapeOf({ shape, meaning }: Pick<Field, 'shape' | 'meaning'>): Shape {
  if (!meaning.hasClaudeHooks) return shape;
  // The first two members are there for an editor to complete events and handlers from.
  const byEvent = D.struct(Object.fromEntries(EVENTS.map((event) => [event, D.json])));
  return anyOf(shapeOf(byEvent), shapeOf(D.record(groups())), shapeOf(jsonMap));
}
