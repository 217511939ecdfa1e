// A marketplace, each of whose entries is read by itself, since a mistake in one costs only that plugin.
import { plainValue } from '../../authority/values.js';
import { joinPath } from '../../core/file-tree.js';
import * as F from '../fields.js';
import { fromTable } from '../from-table.js';
import { roleOfPart } from '../host.js';
import { entriesOf, foldersOf, textAt } from '../manifests.js';
import { nodeAt, type Part, type Reader, type Reading } from '../reader.js';
import { COMPONENTS, details, grantsOfCommands, name, person, readsComponents } from './components.js';
import { events } from './hooks.js';
import { programsOfSources } from './sources.js';
import { table } from './table.js';

export const NOT_INSTALLED = 'this plugin cannot be installed';

export const entry: Reader = {
  ...readsComponents,
  profile: fromTable({
    name: 'claude-marketplace-entry',
    table,
    type: 'entry',
    extends: details,
    meanings: {
      ...COMPONENTS,
      // The source has a capability of its own.
      source: F.descriptive,
      headersHelper: { holds: 'command' },
      strict: { byDefault: true, declares: 'identity' },
    },
  }).profile,
  capabilities: (reading) => {
    const [field, at] = ['plugins.source', nodeAt(reading, 'source')];
    return [
      {
        kind: 'plugin',
        id: 'source',
        field,
        at,
        name: reading.part?.name ?? '',
        value: at && plainValue(at),
      },
      ...programsOfSources(at, field),
      ...grantsOfCommands(reading),
    ];
  },
  onRefusal: { code: 'invalid-manifest', happens: NOT_INSTALLED },
  // Here a malformed hook costs the plugin at any event, and not only at a guard's.
  hooks: { events: { ...events, isStrictAt: () => true }, onMalformed: NOT_INSTALLED },
};

function entries({ source, role, tree }: Reading): Part[] {
  return entriesOf(source.root).map((root) => {
    const plugin = textAt(root, 'name') ?? '';
    const folders = foldersOf(root, source.root).map((path) => joinPath(role.home?.folder ?? '/', path));
    const folder = folders.find((path) => tree?.resolve(path).kind === 'folder') ?? folders.at(-1);
    const home = folder === undefined ? undefined : { folder, plugin, isListed: true };
    const own = roleOfPart(role, 'entry', entry, { home });
    return { name: plugin, role: own, source: { ...source, root, duplicateKeys: [] }, prefix: 'plugins.' };
  });
}

export const marketplace: Reader = {
  profile: fromTable({
    name: 'claude-marketplace',
    table,
    type: 'marketplace',
    extends: details,
    meanings: {
      name,
      owner: person,
      metadata: { holds: 'section' },
      'plugins metadata.version metadata.description': F.descriptive,
    },
  }).profile,
  format: 'json',
  parts: entries,
  onRefusal: { code: 'invalid-manifest', happens: 'the marketplace cannot be added' },
};
