// What `plugin.json` and `marketplace.json` say about where definitions lie. Their other keys are not validated.
import { type Decoder, decoder, invalidValue, run, shapeOf, type TypeOf } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { fail, succeed } from '../../core/diagnostics/fault.js';
import { withCommas } from '../../core/diagnostics/wording.js';
import type { Declaration, Kind, ManifestFormat } from '../host.js';

const MAX_PATHS = 2000;

type LeadsOutside = (path: string) => boolean;

// With a colon, one plugin could give its definitions the names of another's.
const pluginName = D.refine(
  D.nonEmptyString,
  (name) => !name.includes(':'),
  'a non-empty name without a colon',
);

const DESCRIPTIVE = [
  '$schema',
  'version',
  'description',
  'displayName',
  'author',
  'homepage',
  'repository',
  'license',
  'keywords',
  'category',
  'tags',
];

export const pluginManifest: ManifestFormat = {
  path: '.claude-plugin/plugin.json',
  reader: (leadsOutside) =>
    D.map(D.struct(components(leadsOutside)), (plugin) => [declarationOf(plugin, true)]),
  descriptive: DESCRIPTIVE,
};

export const marketplaceManifest: ManifestFormat = {
  path: '.claude-plugin/marketplace.json',
  listsPlugins: true,
  reader: () => {
    const entry = D.struct({
      ...components(() => false),
      // A map names a place outside this repository.
      source: D.required(D.union(D.nonEmptyString, D.struct({}))),
      strict: D.boolean,
    });
    const marketplace = D.struct({
      metadata: D.struct({ pluginRoot: D.string }),
      plugins: D.required(D.array(entry)),
    });
    return D.map(marketplace, ({ metadata, plugins }) =>
      plugins.flatMap((plugin) =>
        foldersOf(plugin.source, metadata?.pluginRoot).map((listedAt) => ({
          ...declarationOf(plugin, plugin.strict === false),
          listedAt,
        })),
      ),
    );
  },
  descriptive: [
    ...DESCRIPTIVE,
    'owner',
    'metadata.description',
    'metadata.version',
    ...DESCRIPTIVE.map((key) => `plugins.*.${key}`),
  ],
};

/** Where some definitions lie, or the text of one. */
type Source = Omit<Declaration['paths'][number], 'kind'> | Omit<Declaration['inline'][number], 'kind'>;

type Components = {
  readonly name: Decoder<string>;
  readonly skills: Decoder<readonly Source[]>;
  readonly commands: Decoder<readonly Source[]>;
  readonly agents: Decoder<readonly Source[]>;
};

function components(leadsOutside: LeadsOutside): Components {
  const path = innerPath(leadsOutside);
  const one = D.map(path, (only) => [{ path: only }]);
  const several = D.map(bounded(D.array(path)), (paths) => paths.map((each) => ({ path: each })));
  // The host takes empty content for none.
  const command = D.refine(
    D.struct({ source: path, content: D.string }),
    ({ source, content }) => (source === undefined) === Boolean(content),
    'a command with either "source" or "content"',
  );
  const named = D.map(bounded(D.record(command)), (commands) =>
    Object.entries(commands).map(
      ([name, { source, content = '' }]): Source =>
        source === undefined ? { name, content } : { name, path: source },
    ),
  );
  const paths = D.union(one, several);
  return { name: pluginName, skills: paths, commands: D.union(one, several, named), agents: paths };
}

/** Only the whole definition of a plugin replaces its usual folders. An entry that merely adds to one does not. */
function declarationOf(
  { name, skills, commands, agents }: { readonly [K in keyof Components]?: TypeOf<Components[K]> },
  isWhole: boolean,
): Declaration {
  const ofKind = (kind: Kind, sources: readonly Source[] = []): (Source & { kind: Kind })[] =>
    sources.map((source) => ({ ...source, kind }));
  const sources = [...ofKind('skill', skills), ...ofKind('command', commands), ...ofKind('agent', agents)];
  const replaces: Kind[] = [];
  if (isWhole && commands) replaces.push('command');
  if (isWhole && agents) replaces.push('agent');
  return {
    name,
    paths: sources.filter((source) => 'path' in source),
    inline: sources.filter((source) => 'content' in source),
    replaces,
  };
}

/** Whether `pluginRoot` also applies to a source that starts with `./` is not documented, so both places count. */
function foldersOf(source: string | object, pluginRoot: string | undefined): string[] {
  if (typeof source !== 'string') return [];
  const typed = pluginRoot === undefined ? [source] : [source, `${pluginRoot}/${source}`];
  return [...new Set(typed.flatMap((path) => normalised(path) ?? []))];
}

/** Counts before it reads, since each path costs a look at the disk. */
function bounded<T>(collection: Decoder<T>): Decoder<T> {
  const shape = shapeOf(collection);
  const expected = shape.kind === 'list' ? 'a list' : 'a map';
  return decoder(expected, shape, (node) => {
    const count = node.kind === 'list' ? node.items.length : node.kind === 'map' ? node.pairs.length : 0;
    return count > MAX_PATHS && (node.kind === 'list') === (shape.kind === 'list')
      ? invalidValue(node, `${expected} of at most ${withCommas(MAX_PATHS)} paths`)
      : run(collection, node);
  });
}

function innerPath(leadsOutside: LeadsOutside): Decoder<string> {
  const expected = 'a path that starts with ./';
  return decoder(expected, shapeOf(D.string), (node) => {
    const typed = run(D.string, node);
    if (!typed.ok) return typed;
    const path = normalised(typed.value);
    if (path === undefined || leadsOutside(path)) {
      return fail({ code: 'outside-root', at: node, expected: 'a path inside the bundle' });
    }
    return /^\.(\/|$)/.test(typed.value) && !path.includes('\0')
      ? succeed(path)
      : invalidValue(node, expected);
  });
}

/** Without `.` and `..`, so the folder itself is the empty path. Gives `undefined` for a path that leaves it. */
function normalised(path: string): string | undefined {
  if (/^([a-z]:)?[/\\]/i.test(path)) return undefined;
  const names: string[] = [];
  for (const name of path.split(/[/\\]/)) {
    if (name === '..' && names.pop() === undefined) return undefined;
    if (!['', '.', '..'].includes(name)) names.push(name);
  }
  return names.join('/');
}
