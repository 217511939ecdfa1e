// A plugin's manifest and hooks, and a marketplace. Run: 2.1.358.
import type { Capability } from '../../authority/capability.js';
import { isStrings, plainValue } from '../../authority/values.js';
import { type Decoder, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { FILE_START } from '../../core/diagnostics/fault.js';
import { joinPath, nameOf } from '../../core/file-tree.js';
import { childOf } from '../../core/header/tree.js';
import * as F from '../fields.js';
import { inlineCommands } from '../inline-commands.js';
import { bounded, declaredPath } from '../manifest-paths.js';
import {
  CLAUDE_MANIFEST,
  DETAILS,
  entriesOf,
  foldersOf,
  innerPath,
  KINDS_BY_KEY,
  pathsUnder,
  pluginRootOf,
  textAt,
} from '../manifests.js';
import { type Check, nodeAt, type Part, type Reader, type Reading, sourceAt } from '../reader.js';
import { skill } from './definitions.js';
import { events, unknownEvents } from './hooks.js';
import { idleMatchers } from './matchers.js';
import { server } from './servers.js';
import { TOOLS_IN } from './tools.js';

const NOTHING_LOADS = 'nothing of the plugin loads';
const NOT_INSTALLED = 'this plugin cannot be installed';

const strings = D.array(D.string);
const name = D.refine(
  D.string,
  (text) => /^[^\s:/]+$/.test(text),
  'a name without spaces, colons or slashes',
);

function oneOrMore(item: Decoder<unknown>): Decoder<unknown> {
  return D.union(item, bounded(D.array(item)));
}

function pathEndingIn(ending: string): Decoder<string> {
  return D.refine(
    declaredPath(),
    (path) => path.endsWith(ending),
    `the path of a file that ends in ${ending}, not of a folder`,
  );
}

// The host takes empty content for none.
const command = D.refine(
  D.struct({ source: declaredPath(), content: D.string, allowedTools: strings }),
  ({ source, content }) => (source === undefined) === Boolean(content),
  'a command with either "source" or "content"',
);

/** What a manifest and a marketplace's entry can both say. */
const COMPONENTS = {
  name: D.required(name),
  version: F.descriptive(D.string),
  ...Object.fromEntries(
    ['skills', 'outputStyles', 'themes', 'workflows'].map((key) => [key, oneOrMore(declaredPath())]),
  ),
  agents: oneOrMore(pathEndingIn('.md')),
  commands: D.union(oneOrMore(declaredPath()), bounded(D.record(command))),
  hooks: F.holding('hooks', oneOrMore(D.union(pathEndingIn('.json'), F.jsonMap))),
  mcpServers: F.holding(
    'servers',
    oneOrMore(
      D.union(
        D.refine(D.string, (path) => /\.(json|mcpb|dxt)$/.test(path), 'the path of a .json file'),
        D.record(server),
      ),
    ),
  ),
  lspServers: F.holding('servers', oneOrMore(D.union(declaredPath(), F.jsonMap))),
  monitors: F.holding('command', D.json),
  channels: D.array(D.json),
  dependencies: withMeaning(D.array(D.union(D.string, D.struct({ name: D.required(D.string) }))), {
    refersTo: 'plugin',
  }),
  userConfig: D.record(
    D.struct(Object.fromEntries(['type', 'title', 'description'].map((key) => [key, D.required(D.string)]))),
  ),
  settings: F.jsonMap,
  defaultEnabled: D.boolean,
};

/** The text of an inline command is compared as a command, so the rest of `commands` is compared without it. */
function effective({ commands, ...rest }: Reading['values'], reading: Reading): Reading['values'] {
  const node = nodeAt(reading, 'commands');
  if (node?.kind !== 'map') return { ...rest, commands };
  const sources = node.pairs.flatMap(({ key, value }) =>
    childOf(value, 'source') ? [[key, textAt(value, 'source')]] : [],
  );
  return { ...rest, commands: Object.fromEntries(sources) };
}

function grantsOfCommands(reading: Reading): Capability[] {
  const commands = nodeAt(reading, 'commands');
  return (commands?.kind === 'map' ? commands.pairs : []).flatMap(({ key, value }): Capability[] => {
    const at = value.kind === 'map' ? childOf(value, 'allowedTools') : undefined;
    const items = at && plainValue(at);
    const tools = TOOLS_IN.skillGrant;
    return isStrings(items)
      ? [
          {
            kind: 'permission',
            id: `commands.${key}`,
            field: 'commands',
            at,
            items,
            tools,
            vocabulary: tools.names ?? [],
          },
        ]
      : [];
  });
}

const missingPaths: Check = (reading) => {
  const { tree, role, source, failedKeys, sections } = reading;
  const folder = role.home?.plugin === undefined ? undefined : role.home.folder;
  if (!tree || folder === undefined || tree.resolve(folder).kind !== 'folder') return [];
  return Object.keys(KINDS_BY_KEY).flatMap((key) =>
    (failedKeys.includes(key) ? [] : pathsUnder(source.root, key)).flatMap(({ text, at }) => {
      const path = joinPath(folder, innerPath(text) ?? '');
      const { kind, links } = tree.resolve(path);
      const isMissing = kind === 'unknown' && links.length === 0 && !text.includes('://');
      if (!isMissing && !(key === 'skills' && kind === 'file')) return [];
      return {
        code: 'invalid-manifest',
        at,
        field: (sections[0]?.prefix ?? '') + key,
        expected: isMissing ? 'a path that exists' : 'the path of a folder',
        message: `Claude Code loads nothing from this path, because ${isMissing ? 'nothing is there' : 'a skill is named by its folder'}.`,
        hint: isMissing
          ? 'Correct the path, or remove it.'
          : `Remove "/${nameOf(path) === 'SKILL.md' ? 'SKILL.md' : '…'}" from it.`,
        severity: isMissing && tree.isIgnored?.(path) ? 'warning' : undefined,
      } as const;
    }),
  );
};

const components = {
  format: 'json',
  effective,
  capabilities: grantsOfCommands,
  parts: (reading) => inlineCommands(reading, skill),
} as const satisfies Partial<Reader>;

const HOOK_CHECKS = [idleMatchers, unknownEvents];

export const manifest: Reader = {
  ...components,
  profile: defineProfile({
    name: 'claude-manifest',
    fields: { ...DETAILS, metadata: F.descriptive(D.json), ...COMPONENTS },
  }),
  onRefusal: { code: 'invalid-manifest', happens: NOTHING_LOADS },
  hooks: { events, onMalformed: NOTHING_LOADS },
  checks: [...HOOK_CHECKS, missingPaths],
};

const hiddenByMark: Check = ({ text }) =>
  text.startsWith('\uFEFF')
    ? [
        {
          code: 'host-misreads',
          at: FILE_START,
          expected: 'no byte order mark',
          message:
            'Claude Code cannot read this file, because it starts with a byte order mark. None of its hooks runs.',
          hint: 'Save it as UTF-8 without a BOM.',
          loses: 'file',
        },
      ]
    : [];

export const hooksFile: Reader = {
  profile: defineProfile({
    name: 'claude-hooks',
    fields: {
      $schema: F.descriptive(D.json),
      version: F.descriptive(D.json),
      description: F.descriptive(D.string),
      hooks: F.holding('hooks', F.jsonMap),
    },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-hook', happens: "none of the plugin's hooks runs" },
  hooks: { events, onMalformed: NOTHING_LOADS },
  checks: [...HOOK_CHECKS, hiddenByMark],
};

const person = F.descriptive(D.struct({ name: D.required(D.string), email: D.string }));

const entryProfile = defineProfile({
  name: 'claude-marketplace-entry',
  fields: {
    ...DETAILS,
    ...COMPONENTS,
    // The source has a capability of its own. A map names a place outside this repository.
    source: D.required(F.descriptive(D.union(D.nonEmptyString, D.struct({})))),
    strict: withMeaning(D.boolean, { byDefault: true }),
    author: person,
    homepage: F.descriptive(D.refine(D.string, (url) => /^[a-z][\w+.-]*:/i.test(url), 'a URL')),
    ...Object.fromEntries(
      ['description', 'category', 'license', 'repository'].map((key) => [key, F.descriptive(D.string)]),
    ),
    ...Object.fromEntries(['tags', 'keywords'].map((key) => [key, F.descriptive(strings)])),
  },
});

/** `hasPluginRoot` lets a source go without `./`. */
function uninstallable(hasPluginRoot: boolean): Check {
  return (reading) => {
    const { tree, role, source, values } = reading;
    if (typeof values.source !== 'string') return [];
    const problem = (message: string, hint: string, key = 'source'): ReturnType<Check> => [
      {
        code: 'invalid-manifest',
        at: nodeAt(reading, key),
        field: `plugins.${key}`,
        message,
        hint,
        outcomes: [{ host: 'Claude Code', happens: NOT_INSTALLED }],
        loses: 'file',
      },
    ];
    if (!role.home || (!hasPluginRoot && !/^\.(\/|$)/.test(values.source))) {
      return problem('The source is no path inside the marketplace.', 'Start it with ./, and use no "..".');
    }
    const folder = tree?.resolve(role.home.folder);
    if (folder?.kind === 'unknown' && folder.links.length === 0)
      return problem('The source does not exist.', 'Correct the path, or remove the entry.');

    const own =
      values.strict === false
        ? sourceAt(reading, joinPath(role.home.folder, CLAUDE_MANIFEST), 'json')
        : undefined;
    const hasComponents = (root: typeof source.root): boolean =>
      ['skills', 'commands', 'agents', 'hooks'].some((key) => childOf(root, key));
    return own && hasComponents(own.root) && hasComponents(source.root)
      ? problem(
          'With "strict": false, this entry and the plugin\'s manifest may not both name components.',
          'Remove "strict", or the components of one of the two.',
          'strict',
        )
      : [];
  };
}

const [entry, entryBelowPluginRoot] = [false, true].map(
  (hasPluginRoot): Reader => ({
    ...components,
    profile: entryProfile,
    capabilities: (reading) => {
      const at = nodeAt(reading, 'source');
      const plugin = {
        kind: 'plugin',
        id: 'source',
        field: 'plugins.source',
        at,
        name: reading.part?.name ?? '',
        value: at && plainValue(at),
      } as const;
      return [plugin, ...grantsOfCommands(reading)];
    },
    onRefusal: { code: 'invalid-manifest', happens: NOT_INSTALLED },
    hooks: { events, onMalformed: NOT_INSTALLED },
    checks: [...HOOK_CHECKS, uninstallable(hasPluginRoot), missingPaths],
  }),
);

function entries({ source, role, tree }: Reading): Part[] {
  const reader = (pluginRootOf(source.root) === undefined ? entry : entryBelowPluginRoot) ?? manifest;
  return entriesOf(source.root).map((root) => {
    const plugin = textAt(root, 'name') ?? '';
    const folders = foldersOf(root, source.root).map((path) => joinPath(role.home?.folder ?? '/', path));
    const folder = folders.find((path) => tree?.resolve(path).kind === 'folder') ?? folders.at(-1);
    const home = folder === undefined ? undefined : { folder, plugin, isListed: true };
    const own = { ...role, kind: 'entry' as const, reader, profile: entryProfile, home };
    return { name: plugin, role: own, source: { ...source, root, duplicateKeys: [] }, prefix: 'plugins.' };
  });
}

export const marketplace: Reader = {
  profile: defineProfile({
    name: 'claude-marketplace',
    fields: {
      ...DETAILS,
      name: D.required(name),
      owner: D.required(person),
      version: F.descriptive(D.string),
      description: F.descriptive(D.string),
      metadata: F.holding(
        'section',
        D.struct({ ...DETAILS, version: F.descriptive(D.string), pluginRoot: D.string }),
      ),
      // Each entry is read by itself, since a mistake in one costs only that plugin.
      plugins: D.required(F.descriptive(D.array(D.struct({})))),
    },
  }),
  format: 'json',
  parts: entries,
  onRefusal: { code: 'invalid-manifest', happens: 'the marketplace cannot be added' },
};
