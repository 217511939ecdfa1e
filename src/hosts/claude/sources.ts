// The source of a plugin or a marketplace can run a program: one that makes the plugin, or the headers of its download.
import type { Capability } from '../../authority/capability.js';
import type { Node } from '../../core/header/tree.js';
import { textAt } from '../manifests.js';

/** Finds them at any depth, since a marketplace in the settings can list plugins that have sources of their own. */
export function programsOfSources(node: Node | undefined, field: string, path = field): Capability[] {
  if (node === undefined || node.kind === 'scalar') return [];
  if (node.kind === 'list')
    return node.items.flatMap((item, index) =>
      programsOfSources(item, field, `${path}.${textAt(item, 'name') ?? index}`),
    );
  const isCommand = textAt(node, 'source') === 'command';
  return node.pairs.flatMap(({ key, value: at }): Capability[] => {
    const name = `${path}.${key}`;
    const runsIt = key === 'headersHelper' || (key === 'command' && isCommand);
    if (!runsIt || at.kind !== 'scalar') return programsOfSources(at, field, name);
    return [{ kind: 'program', id: name, name, field, at, value: at.text, runs: [at.text] }];
  });
}
