import { fieldsOf } from '../core/decoders/profile.js';
import { detached } from '../core/diagnostics/text.js';
import { childOf } from '../core/header/tree.js';
import { parseSource } from '../core/source.js';
import { roleOfPart } from './host.js';
import { MAX_DECLARED_PATHS } from './manifests.js';
import { nodeAt, type Part, type Reader, type Reading } from './reader.js';

/** The commands whose text stands in a manifest, each to be read like a command file. */
export function inlineCommands(manifest: Reading, reader: Reader): Part[] {
  const commands = nodeAt(manifest, 'commands');
  return (commands?.kind === 'map' ? commands.pairs : [])
    .slice(0, MAX_DECLARED_PATHS)
    .flatMap(({ key, value }) => {
      const at = value.kind === 'map' ? childOf(value, 'content') : undefined;
      if (at?.kind !== 'scalar' || typeof at.value !== 'string' || at.value === '') return [];
      const { profile } = reader;
      const role = roleOfPart(manifest.role, 'command', reader, { nameOf: always(detached(key)) });
      const name = manifest.part ? `${manifest.part.name}:${key}` : key;
      return [{ name, role, at, source: parseSource(at.value, 'frontmatter', fieldsOf(profile)) }];
    });
}

/** A role outlives its file. A closure that was made above would keep the whole manifest in memory. */
function always(name: string): () => string {
  return () => name;
}
