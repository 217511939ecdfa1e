// How Codex reads a plugin's manifest and its servers.
import type { Capability } from '../../authority/capability.js';
import { plainValue } from '../../authority/values.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import type { Node } from '../../core/header/tree.js';
import * as F from '../fields.js';
import { roleOfPart } from '../host.js';
import { ANY_MANIFEST } from '../manifests.js';
import { nodeAt, type Part, type Reader, type Reading } from '../reader.js';
import { type ServersFile, serversFile } from '../servers.js';
import { hooksFile } from './hooks.js';

/** Under `hooks` stands the path of a hooks file or its whole content, or a list of those. */
export function hookSourcesOf(reading: Reading): readonly Node[] {
  const node = nodeAt(reading, 'hooks');
  return node?.kind === 'list' ? node.items : node ? [node] : [];
}

function inlineHooks(reading: Reading): Part[] {
  const role = roleOfPart(reading.role, 'hooks', hooksFile, {});
  return hookSourcesOf(reading)
    .filter((item) => item.kind === 'map')
    .map((root, index) => ({
      name: `hooks ${index + 1}`,
      role,
      source: { ...reading.source, root, duplicateKeys: [] },
    }));
}

/** The key decides which hooks load, since even an empty map takes the place of `hooks/hooks.json`. */
function choiceOfHooks(reading: Reading): Capability[] {
  const at = nodeAt(reading, 'hooks');
  const value = hookSourcesOf(reading).map((item) => (item.kind === 'map' ? {} : plainValue(item)));
  return at
    ? [{ kind: 'setting', id: 'hooks', name: 'hooks', field: 'hooks', at, value, purpose: 'delegates' }]
    : [];
}

export const manifest: Reader = {
  ...ANY_MANIFEST,
  profile: defineProfile({
    name: 'codex-manifest',
    extends: ANY_MANIFEST.profile,
    fields: { hooks: F.descriptive(D.json) },
  }),
  parts: inlineHooks,
  capabilities: choiceOfHooks,
};

export const servers: ServersFile = {
  ...serversFile({ name: 'codex-servers', key: 'mcpServers', mayBeBare: true }),
  onRefusal: { code: 'invalid-settings', happens: 'none of these servers starts' },
};
