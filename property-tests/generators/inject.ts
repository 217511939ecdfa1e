// The ways in which one faulty entry gets into a sound draft.
import fc from 'fast-check';
import type { DiagnosticCode } from '../../src/core/diagnostics/diagnostic.js';
import { type Draft, index, soundDraftOf, withEntry } from './drafts.js';
import { type Entry, unownedKey } from './entries.js';
import { MODELS, type ModelledProfile, ownedKeys } from './profiles.js';
import { nested, nesting } from './values.js';
import type { Node } from './yaml/node.js';
import { style } from './yaml/style.js';

/** A kind of faulty file, for any profile. */
export type Injection = (profile: ModelledProfile) => fc.Arbitrary<Draft>;

export function injected(profile: ModelledProfile, entry: fc.Arbitrary<Entry>): fc.Arbitrary<Draft> {
  return fc.tuple(soundDraftOf(profile), entry, index).map((parts) => withEntry(...parts));
}

export function either(...injections: Injection[]): Injection {
  return (profile) => fc.oneof(...injections.map((inject) => inject(profile)));
}

/** The rules of structure hold at any depth, and under any key. */
export function buried(code: DiagnosticCode, faulty: fc.Arbitrary<Node>, steps = nesting(0, 3)): Injection {
  return (profile) => {
    const keys = fc.oneof(unownedKey, fc.constantFrom(...Object.keys(MODELS[profile].fields)));
    const entry = fc.tuple(keys, faulty, steps, style).map(([key, node, steps, style]): Entry => {
      const field = code === 'duplicate-key' && ownedKeys(profile).includes(key) ? key : undefined;
      return { key, written: [key, nested(node, steps)], style, faults: [{ code, field }] };
    });
    return injected(profile, entry);
  };
}

/** Whole lines, after a pair that nothing can continue. */
export function lines(code: DiagnosticCode, written: fc.Arbitrary<string>): Injection {
  const entry = written.map((text) => ({
    key: 'x-above',
    written: `x-above: "a"\n${text}`,
    style: [],
    faults: [{ code }],
  }));
  return (profile) => injected(profile, entry);
}
