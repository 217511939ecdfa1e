import { plainValue } from '../../authority/values.js';
import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { joinPath } from '../../core/file-tree.js';
import type { MapNode } from '../../core/header/tree.js';
import { childOf } from '../../core/header/tree.js';
import * as F from '../fields.js';
import { CLAUDE_MANIFEST, DETAILS, entriesOf, foldersOf, pluginRootOf, textAt } from '../manifests.js';
import { type Check, nodeAt, type Part, type Reader, type Reading, sourceAt } from '../reader.js';
import {
  COMPONENTS,
  grantsOfCommands,
  missingPaths,
  NOTHING_LOADS,
  name,
  person,
  readsComponents,
  TYPED_DETAILS,
} from './components.js';
import { events } from './hooks.js';
import { idleHooks } from './idle-hooks.js';

const NOT_INSTALLED = 'this plugin cannot be installed';

const entryProfile = defineProfile({
  name: 'claude-marketplace-entry',
  fields: {
    ...DETAILS,
    ...Object.fromEntries(
      Object.entries({ ...TYPED_DETAILS, category: D.string, tags: D.array(D.string) }).map(
        ([key, detail]) => [key, F.descriptive<unknown>(detail)],
      ),
    ),
    ...COMPONENTS,
    // The source has a capability of its own. A map names a place outside this repository.
    source: D.required(F.descriptive(D.union(D.nonEmptyString, D.struct({})))),
    strict: withMeaning(D.boolean, { byDefault: true }),
  },
});

function lostEntry(
  reading: Reading,
  key: string,
  message: string,
  hint: string,
  happens = NOT_INSTALLED,
): ReturnType<Check> {
  const [at, outcomes] = [nodeAt(reading, key), [{ host: 'Claude Code', happens }]];
  return [{ code: 'invalid-manifest', at, field: `plugins.${key}`, message, hint, outcomes, loses: 'file' }];
}

/** With a `pluginRoot` in the marketplace, a source may go without `./`. */
function badSource(hasPluginRoot: boolean): Check {
  return (reading) => {
    const { tree, role, values } = reading;
    if (typeof values.source !== 'string') return [];
    if (!role.home)
      return lostEntry(
        reading,
        'source',
        'This source leads outside the marketplace.',
        'Move the plugin into it, and use no "..".',
      );
    if (!hasPluginRoot && !/^\.(\/|$)/.test(values.source)) {
      const hint = 'Put "./" before a folder. For another repository, write { "source": "url", "url": "…" }.';
      return lostEntry(reading, 'source', 'This source does not start with "./".', hint);
    }
    const folder = tree?.resolve(role.home.folder);
    return folder?.kind === 'unknown' && folder.links.length === 0
      ? lostEntry(reading, 'source', 'This folder does not exist.', 'Correct the path, or remove the entry.')
      : [];
  };
}

const componentsInBoth: Check = (reading) => {
  const { role, source, values } = reading;
  const hasComponents = (root: MapNode): boolean =>
    ['skills', 'commands', 'agents', 'hooks'].some((key) => childOf(root, key));
  if (values.strict !== false || !role.home || !hasComponents(source.root)) return [];
  const manifest = sourceAt(reading, joinPath(role.home.folder, CLAUDE_MANIFEST), 'json');
  if (!manifest || !hasComponents(manifest.root)) return [];
  const message =
    'With "strict": false, this entry and the plugin\'s plugin.json must not both list skills, commands, agents or hooks.';
  return lostEntry(
    reading,
    'strict',
    message,
    'Remove "strict", or list them in only one of the two.',
    NOTHING_LOADS,
  );
};

function entryReader(hasPluginRoot: boolean): Reader {
  return {
    ...readsComponents,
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
    checks: [idleHooks, badSource(hasPluginRoot), componentsInBoth, missingPaths],
  };
}

const [entry, entryBelowPluginRoot] = [entryReader(false), entryReader(true)];

function entries({ source, role, tree }: Reading): Part[] {
  const reader = pluginRootOf(source.root) === undefined ? entry : entryBelowPluginRoot;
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
      owner: D.required(F.descriptive(person)),
      version: F.descriptive(D.string),
      description: F.descriptive(D.string),
      metadata: F.holding(
        'section',
        D.struct({ ...DETAILS, version: F.descriptive(D.string), pluginRoot: D.string }),
      ),
      plugins: D.required(F.descriptive(D.array(D.struct({})))),
    },
  }),
  format: 'json',
  parts: entries,
  onRefusal: { code: 'invalid-manifest', happens: 'the marketplace cannot be added' },
};
