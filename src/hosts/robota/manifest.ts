// A bundle's manifest, as the loaders read it. Only the keys that say where definitions lie are validated.
import type { Decoder } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import type { Kind } from '../host.js';
import { bounded, declaredPath } from '../manifest-paths.js';
import { CLAUDE_MANIFEST, type Declaration } from '../manifests.js';

/** Where some definitions lie, or the text of one. */
type Located = { readonly path: string; readonly name?: string };
type Inline = { readonly name: string; readonly content: string };

export interface BundleDeclaration extends Declaration {
  /** Definitions whose text stands in the manifest itself. */
  readonly inline: readonly (Inline & { readonly kind: Kind })[];
}

// With a colon, one plugin could give its definitions the names of another's.
const name = D.refine(D.nonEmptyString, (text) => !text.includes(':'), 'a non-empty name without a colon');

/** `leadsOutside` tells whether a symlink takes a path, which looks as if it stays inside, out of the bundle. */
function reader(leadsOutside: (path: string) => boolean): Decoder<readonly BundleDeclaration[]> {
  const path = declaredPath(leadsOutside);
  const one = D.map(path, (only): Located[] => [{ path: only }]);
  const several = D.map(bounded(D.array(path)), (paths): Located[] => paths.map((each) => ({ path: each })));
  // The host takes empty content for none.
  const command = D.refine(
    D.struct({ source: path, content: D.string }),
    ({ source, content }) => (source === undefined) === Boolean(content),
    'a command with either "source" or "content"',
  );
  const named = D.map(bounded(D.record(command)), (commands) =>
    Object.entries(commands).map(([key, { source, content = '' }]): Located | Inline =>
      source === undefined ? { name: key, content } : { name: key, path: source },
    ),
  );
  const manifest = D.struct({
    name,
    skills: D.union(one, several),
    commands: D.union(one, several, named),
    agents: D.union(one, several),
  });

  return D.map(manifest, ({ name: plugin, skills, commands, agents }) => {
    const ofKind = (
      kind: Kind,
      items: readonly (Located | Inline)[] = [],
    ): ((Located | Inline) & { kind: Kind })[] => items.map((item) => ({ ...item, kind }));
    const items = [...ofKind('skill', skills), ...ofKind('command', commands), ...ofKind('agent', agents)];
    const paths = items.filter((item) => 'path' in item);
    const setsKinds: Kind[] = [
      ...(commands ? ['command' as const] : []),
      ...(agents ? ['agent' as const] : []),
    ];
    return [{ name: plugin, paths, inline: items.filter((item) => 'content' in item), setsKinds }];
  });
}

export const BUNDLE_MANIFEST = { path: CLAUDE_MANIFEST, reader };
