// Cursor's hooks and servers. It cannot be run offline, so these are listed and compared, and nothing is said about them.
import { type HookTable, hooksIn } from '../../authority/programs.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { claudeSettingsWith } from '../claude/as-guest.js';
import { events as claude } from '../claude/hooks.js';
import * as F from '../fields.js';
import { type DataReader, nodeAt, type Reader } from '../reader.js';
import { serversFile } from '../servers.js';

const ONLY_OBSERVING = [
  ...['afterShellExecution', 'afterMCPExecution', 'afterFileEdit', 'afterTabFileEdit'],
  ...['afterAgentResponse', 'afterAgentThought', 'sessionEnd', 'postToolUseFailure'],
];

const OTHER_EVENTS = [
  ...[
    'beforeShellExecution',
    'beforeMCPExecution',
    'beforeReadFile',
    'beforeTabFileRead',
    'beforeSubmitPrompt',
  ],
  ...[
    'preToolUse',
    'postToolUse',
    'sessionStart',
    'stop',
    'subagentStart',
    'subagentStop',
    'preCompact',
    'workspaceOpen',
  ],
];

/** It takes hooks in Claude Code's form too. */
const events: HookTable = {
  ...claude,
  all: [...ONLY_OBSERVING, ...OTHER_EVENTS, ...claude.all],
  cannotBlock: [...ONLY_OBSERVING, ...(claude.cannotBlock ?? [])],
};

/** The readers below give the hooks themselves, with the table above. */
const hooks = F.descriptive(F.holding('hooks', D.json));

function runningHooks(reader: DataReader): DataReader {
  return {
    ...reader,
    notChecked: (reading) =>
      nodeAt(reading, 'hooks') && 'It runs hooks in Cursor, which we list but cannot try.',
    capabilities: (reading) => {
      const node = nodeAt(reading, 'hooks');
      return [...(node ? hooksIn(node, 'hooks', events) : []), ...(reader.capabilities?.(reading) ?? [])];
    },
  };
}

const anything = F.descriptive(D.json);

export const hooksFile: Reader = runningHooks({
  profile: defineProfile({
    name: 'cursor-hooks',
    fields: { hooks, version: D.json, description: anything, $schema: anything },
  }),
  format: 'jsonc',
});

export const claudeSettings: Reader = runningHooks(
  claudeSettingsWith('claude-settings-in-cursor', { hooks }),
);

export const servers: Reader = {
  ...serversFile({ name: 'cursor-servers', key: 'mcpServers', mayBeBare: true }),
  notChecked: () => 'It starts servers in Cursor, which we list but cannot try.',
  format: 'jsonc',
};
