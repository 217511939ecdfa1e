// A plugin's manifest, and its files of language servers and of monitors.
import { serversIn } from '../../authority/programs.js';
import { fromTable } from '../from-table.js';
import type { Reader } from '../reader.js';
import { COMPONENTS, details, monitorList, NOTHING_LOADS, readsComponents } from './components.js';
import { events } from './hooks.js';
import { table } from './table.js';

export const manifestType = fromTable({
  name: 'claude-manifest',
  table,
  type: 'manifest',
  extends: details,
  meanings: COMPONENTS,
});

export const manifest: Reader = {
  ...readsComponents,
  profile: manifestType.profile,
  onRefusal: { code: 'invalid-manifest', happens: NOTHING_LOADS },
  hooks: { events, onMalformed: NOTHING_LOADS },
};

export const languageServers: Reader = {
  profile: fromTable({ name: 'claude-language-servers', table, type: 'languageServersFile' }).profile,
  format: 'json',
  ignoresUnknownKeys: true,
  capabilities: ({ source }) => serversIn(source.root, 'lspServers'),
  onRefusal: { code: 'invalid-settings', happens: 'none of these language servers starts' },
};

export const NO_MONITORS = 'none of these monitors starts';

export const monitors: Reader = {
  profile: fromTable({
    name: 'claude-monitors',
    table,
    type: 'monitorsFile',
    meanings: { items: monitorList },
  }).profile,
  format: 'json-list',
  onRefusal: { code: 'invalid-settings', happens: NO_MONITORS },
};
