// A profile as a Standard Schema, for a program that has parsed the header with another library.
import { fromData, type Path } from '../data.js';
import { bySourceOrder, type Fault, fail, type Result } from '../diagnostics/fault.js';
import { MAX_DIAGNOSTICS } from '../diagnostics/locate.js';
import { MAX_DEPTH } from '../header/limits.js';
import type { Node } from '../header/tree.js';
import { findNearMisses } from '../near-miss/strictness.js';
import type { INTERNAL } from './core.js';
import type { Profile } from './profile.js';
import { complete } from './struct.js';

export interface StandardProps<M> {
  readonly version: 1;
  readonly vendor: 'frontmatter-decoder';
  readonly validate: (
    value: unknown,
  ) => { readonly value: M; readonly issues?: undefined } | { readonly issues: readonly Issue[] };
  readonly types?: { readonly input: Readonly<Record<string, unknown>>; readonly output: M } | undefined;
}

interface Issue {
  /** It holds nothing from the data. */
  readonly message: string;
  readonly path: Path;
}

export function asStandardSchema<M>(profile: Profile<M>[typeof INTERNAL]): StandardProps<M> {
  function decode(root: Node): Result<M> {
    if (root.kind !== 'map') return fail({ code: 'root-type', at: root, expected: 'a map' });
    const outcome = profile.read(root);
    const nearMisses = findNearMisses({ text: '', root }, profile, outcome, profile.strictness);
    return complete({ ...outcome, faults: [...nearMisses, ...outcome.faults] });
  }

  function validate(data: unknown): ReturnType<StandardProps<M>['validate']> {
    const { root, pathOf } = fromData(data, MAX_DEPTH);
    const result = root.ok ? decode(root.value) : root;
    if (result.ok) return { value: result.value };
    const faults = result.faults.toSorted(bySourceOrder).slice(0, MAX_DIAGNOSTICS);
    return {
      issues: faults.map((fault) => ({ message: messageOf(fault), path: pathOf(fault) })),
    };
  }

  return { version: 1, vendor: 'frontmatter-decoder', validate };
}

function messageOf({ code, expected, message, hint }: Fault): string {
  // The hints for a wrong type speak of YAML.
  return [`Expected ${expected}.`, message, code !== 'invalid-type' && hint].filter(Boolean).join(' ');
}
