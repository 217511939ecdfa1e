// The ways in which one faulty entry gets into a sound draft.
import fc from 'fast-check';
import type { DiagnosticCode } from '../../src/core/diagnostics/diagnostic.js';
import { type Draft, index, soundDraftOf, withEntry } from './drafts.js';
import { type Entry, unknownKey } from './entries.js';
import { type Model, ownedKeys } from './models/model.js';
import { nested, nesting } from './values.js';
import type { Node } from './yaml/node.js';
import { style } from './yaml/style.js';

/** A kind of faulty file, for any profile. */
export type Injection = (model: Model) => fc.Arbitrary<Draft>;

export function injected(model: Model, entry: fc.Arbitrary<Entry>): fc.Arbitrary<Draft> {
  return fc.tuple(soundDraftOf(model), entry, index).map((parts) => withEntry(...parts));
}

export function either(...injections: Injection[]): Injection {
  return (model) => fc.oneof(...injections.map((inject) => inject(model)));
}

/** Puts a faulty node at any depth and under any key, since the rules of structure apply everywhere. */
export function buried(code: DiagnosticCode, faulty: fc.Arbitrary<Node>, steps = nesting(0, 3)): Injection {
  return (model) => {
    const owned = Object.keys(model.fields);
    const keys = fc.oneof(unknownKey(model), ...(owned.length > 0 ? [fc.constantFrom(...owned)] : []));
    const entry = fc.tuple(keys, faulty, steps, style).map(([key, node, steps, style]): Entry => {
      const field = code === 'duplicate-key' && ownedKeys(model).includes(key) ? key : undefined;
      return { key, written: [key, nested(node, steps)], style, faults: [{ code, field }] };
    });
    return injected(model, entry);
  };
}

/** Adds whole lines. A quoted value stands above them, so that they cannot be read as part of another entry. */
export function lines(code: DiagnosticCode, written: fc.Arbitrary<string>): Injection {
  const entry = written.map((text) => ({
    key: 'x-above',
    written: `x-above: "a"\n${text}`,
    style: [],
    faults: [{ code }],
  }));
  return (model) => injected(model, entry);
}
