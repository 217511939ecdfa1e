// How OpenCode reads `opencode.json`.
import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import * as F from '../fields.js';
import { fromTable } from '../from-table.js';
import type { Reader } from '../reader.js';
import { unreadReader } from '../unread.js';
import { otherCapabilities } from './capabilities.js';
import { entries, inJson, unreadEntries } from './entries.js';
import table from './generated.json' with { type: 'json' };
import { projectOf } from './layers.js';
import { GOVERNED_BY } from './permissions.js';
import { ruleFields } from './profiles.js';

/** These keys give their capabilities in capabilities.ts, entry by entry. */
const BY_ENTRY = { authority: { kind: 'descriptive' }, holds: 'servers' } as const;

const { profile } = fromTable({
  name: 'opencode-settings',
  table,
  type: 'config',
  meanings: {
    '$schema logLevel username layout watcher autoupdate attachment compaction tool_output': F.descriptive,
    'model small_model': { holds: 'model' },
    shell: { holds: 'command' },
    'server experimental enterprise': { holds: 'section' },
    tools: () => ruleFields.tools,
    permission: () =>
      withMeaning(ruleFields.permission, {
        authority: { kind: 'last-match', governedBy: GOVERNED_BY, isLayer: true },
      }),
    'agent mode command': () => F.descriptive(D.record(D.struct({}))),
    'agent mode': F.hasAuthority,
    // OpenCode also takes the next major version's form of these.
    model: (generated) => D.union(generated, F.holding('model', D.struct({ model: D.required(D.string) }))),
    skills: (generated) => D.union(generated, D.array(D.string)),
    mcp: () => F.jsonMap,
    'mcp lsp formatter plugin provider skills reference references': BY_ENTRY,
  },
});

export const settings: Reader = {
  ...inJson,
  profile,
  effective: ({ tools: _merged, ...values }, reading) => ({
    ...values,
    permission: projectOf(reading).rules,
  }),
  capabilities: (reading) => [...otherCapabilities(reading), ...unreadEntries(reading)],
  parts: entries,
  notChecked: (reading) => unreadEntries(reading)[0] && 'It has more agents or commands than we read.',
};

/** For the names that people give the file by mistake. */
export const misnamedSettings = unreadReader('may be meant to configure OpenCode', { format: 'jsonc' });
