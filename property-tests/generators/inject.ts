// The ways in which one faulty entry gets into a sound draft.
import fc from 'fast-check';
import type { DiagnosticCode } from '../../src/index.js';
import { type Draft, soundDraftOf, withEntry } from './drafts.js';
import { type Entry, unownedKey } from './entries.js';
import { FIELDS, forEachProfile, type ModelledProfile } from './profiles.js';
import { nested, nesting } from './values.js';
import type { Node } from './yaml/node.js';
import { style } from './yaml/style.js';

export const index = fc.nat(7);

export function injected(entry: (profile: ModelledProfile) => fc.Arbitrary<Entry>): fc.Arbitrary<Draft> {
  return forEachProfile((profile) =>
    fc.tuple(soundDraftOf(profile), entry(profile), index).map((parts) => withEntry(...parts)),
  );
}

/** The rules of structure hold at any depth, and under any key. */
export function buried(
  code: DiagnosticCode,
  faulty: fc.Arbitrary<Node>,
  steps = nesting(0, 3),
): fc.Arbitrary<Draft> {
  return injected((profile) => {
    const owned = Object.keys(FIELDS[profile]);
    return fc
      .tuple(fc.oneof(unownedKey, fc.constantFrom(...owned)), faulty, steps, style)
      .map(([key, node, steps, style]) => {
        const field = code === 'duplicate-key' && owned.includes(key) ? key : undefined;
        return { key, written: [key, nested(node, steps)], style, faults: [{ code, field }] };
      });
  });
}

/** Whole lines, after a pair that nothing can continue. */
export function lines(code: DiagnosticCode, written: fc.Arbitrary<string>): fc.Arbitrary<Draft> {
  return injected(() =>
    written.map((text) => ({
      key: 'x-above',
      written: `x-above: "a"\n${text}`,
      style: [],
      faults: [{ code }],
    })),
  );
}
