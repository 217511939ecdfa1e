import { posix, win32 } from 'node:path';
import { decodeJson, type JsonResult } from '../decode-json.js';
import { type Decoder, decoder, invalidValue, run, shapeOf } from '../decoders/core.js';
import * as D from '../decoders/index.js';
import { fail, type Result, succeed } from '../diagnostics/fault.js';
import type { Content } from '../diagnostics/text.js';
import { withCommas } from '../diagnostics/wording.js';
import type { Root } from '../load/discover.js';

export const MANIFEST_PATH = '.claude-plugin/plugin.json';

const MAX_PATHS = 2000;

/** Paths are relative to the bundle. */
export interface Manifest {
  readonly name: string | undefined;
  readonly skillRoots: readonly Root[];
  readonly agentRoots: readonly Root[];
}

interface Declared {
  readonly name?: string;
  readonly skills?: readonly string[];
  readonly commands?: readonly string[];
  readonly agents?: readonly string[];
}

// With a colon, one bundle could give its definitions the names of another's.
const bundleName = D.refine(
  D.nonEmptyString,
  (name) => !name.includes(':'),
  'a non-empty name without a colon',
);

export const NO_MANIFEST: Manifest = withDefaults({});

/** `leadsOutside` tells whether a link takes a path, which looks as if it stays inside, out of the bundle. */
export function decodeManifest(
  source: string,
  content: Result<Content>,
  leadsOutside: (path: string) => boolean = () => false,
): JsonResult<Manifest> {
  const path = innerPath(leadsOutside);
  const paths = D.union(
    D.map(path, (one) => [one]),
    atMostPaths(D.array(path)),
  );
  const manifest = D.struct({ name: bundleName, skills: paths, commands: paths, agents: paths });
  return decodeJson(source, content, D.map(manifest, withDefaults), 'invalid-manifest');
}

/** Counts before it reads, since each path costs a look at the disk. */
function atMostPaths<T>(list: Decoder<T>): Decoder<T> {
  return decoder('a list', shapeOf(list), (node) =>
    node.kind === 'list' && node.items.length > MAX_PATHS
      ? invalidValue(node, `a list of at most ${withCommas(MAX_PATHS)} paths`)
      : run(list, node),
  );
}

function innerPath(leadsOutside: (path: string) => boolean): Decoder<string> {
  const expected = 'a path that starts with ./';
  return decoder(expected, shapeOf(D.string), (node) => {
    const typed = run(D.string, node);
    if (!typed.ok) return typed;
    const path = posix.normalize(typed.value.replaceAll('\\', '/'));
    if (win32.isAbsolute(path) || path.split('/')[0] === '..' || leadsOutside(path)) {
      return fail({ code: 'outside-root', at: node, expected: 'a path inside the bundle' });
    }
    return typed.value.startsWith('./') && !path.includes('\0')
      ? succeed(path)
      : invalidValue(node, expected);
  });
}

function withDefaults({ name, skills = [], commands, agents }: Declared): Manifest {
  const declaredOr = (paths: readonly string[] | undefined, folder: string): Root[] =>
    paths?.map((path) => ({ path, layout: 'commands', declared: true })) ?? [
      { path: folder, layout: 'commands' },
    ];
  return {
    name,
    skillRoots: [
      { path: 'skills', layout: 'skills' },
      ...skills.map((path): Root => ({ path, layout: 'skills', declared: true })),
      ...declaredOr(commands, 'commands'),
    ],
    agentRoots: declaredOr(agents, 'agents'),
  };
}
