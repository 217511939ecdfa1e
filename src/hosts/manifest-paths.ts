// Decoders for the paths in a manifest.
import { type Decoder, decoder, invalidValue, run, shapeOf } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import { fail, succeed } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { innerPath, MAX_DECLARED_PATHS } from './manifests.js';

export function declaredPath(leadsOutside: (path: string) => boolean = () => false): Decoder<string> {
  const expected = 'a path that starts with "./"';
  return decoder(expected, shapeOf(D.string), (node) => {
    const typed = run(D.string, node);
    if (!typed.ok) return typed;
    const path = innerPath(typed.value);
    if (path === undefined || leadsOutside(path)) {
      const hint = 'Move the files into the plugin, and name them from its folder.';
      return fail({ code: 'outside-root', at: node, expected: 'a path inside the plugin', hint });
    }
    return /^\.(\/|$)/.test(typed.value) && !path.includes('\0')
      ? succeed(path)
      : invalidValue(node, expected, 'Put "./" before the path.');
  });
}

/** Counts the items before it reads them. */
export function bounded<T>(collection: Decoder<T>): Decoder<T> {
  const shape = shapeOf(collection);
  const expected = shape.kind === 'list' ? 'a list' : 'a map';
  return decoder(expected, shape, (node) => {
    const count = node.kind === 'list' ? node.items.length : node.kind === 'map' ? node.pairs.length : 0;
    return count > MAX_DECLARED_PATHS && (node.kind === 'list') === (shape.kind === 'list')
      ? invalidValue(node, `${expected} of at most ${withCommas(MAX_DECLARED_PATHS)} paths`)
      : run(collection, node);
  });
}
