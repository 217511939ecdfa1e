// Findings that several hosts have in common, each for its own keys.
import type { Remark } from '../core/diagnostics/fault.js';
import { findPair, type Node } from '../core/header/tree.js';
import type { Analysis, Inspection } from './host.js';

/** Reports the value of `field`, if it decoded and `when` is true of it. */
export function caution(
  field: string,
  when: (node: Node, analysis: Analysis) => boolean,
  words: Pick<Remark, 'expected' | 'hint'>,
): Inspection {
  return (analysis) => {
    const node = Object.hasOwn(analysis.values, field) && findPair(analysis.document.root, field)?.value;
    return node && when(node, analysis) ? [{ at: node, field, ...words }] : [];
  };
}

/** Reports keys that restrict in another host, and that a copied file brings along. */
export function foreignKeys(keys: readonly string[], hint: string): Inspection {
  return ({ document }) =>
    document.root.pairs
      .filter(({ key }) => keys.includes(key))
      .map(({ key, keyAt }) => ({ at: keyAt, expected: `no "${key}", which is another host's key`, hint }));
}

export const FOREIGN_AGENT_KEYS = ['disallowedTools', 'disallowed-tools', 'permissionMode'];
