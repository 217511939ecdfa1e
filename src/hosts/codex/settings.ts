// How Codex reads `config.toml`, and an agent's file, which has the same keys.
import type { Capability } from '../../authority/capability.js';
import { childOf, type Node, type Pair } from '../../core/header/tree.js';
import * as F from '../fields.js';
import { fromTable, type Meanings } from '../from-table.js';
import { textAt } from '../manifests.js';
import { nodeAt, type Reader, type Reading } from '../reader.js';
import { serversWithDenials } from '../server-limits.js';
import { pairsIn } from '../servers.js';
import { unreadKeys } from '../stray-keys.js';
import { events } from './hooks.js';
import { table, UNREAD_TABLES, USER_ONLY_KEYS } from './table.js';

const meanings: Meanings = {
  sandbox_mode: {
    holds: 'mode',
    restrictiveValues: ['read-only'],
    modes: { widest: 'danger-full-access', narrower: { 'workspace-write': ['read-only'] } },
  },
  // With `never` Codex refuses what it would have asked about, so neither value is the wider one.
  approval_policy: { holds: 'mode', restrictiveValues: ['on-request', 'untrusted'] },
  'approvals_reviewer default_permissions': { holds: 'mode', restrictiveValues: [':read-only'] },
  web_search: {
    holds: 'mode',
    restrictiveValues: ['disabled'],
    modes: { narrower: { live: ['disabled'], indexed: ['disabled'], cached: ['disabled'] } },
  },
  // The readers' own capabilities describe these.
  [UNREAD_TABLES.join(' ')]: F.descriptive,
  'sandbox_workspace_write shell_environment_policy features': { holds: 'section' },
  'sandbox_workspace_write.network_access features.shell_tool': {
    authority: { kind: 'switch', restrictsWhen: false },
  },
  'sandbox_workspace_write.exclude_slash_tmp sandbox_workspace_write.exclude_tmpdir_env_var': {
    authority: { kind: 'switch', restrictsWhen: true },
  },
  hooks: { holds: 'hooks' },
  notify: { holds: 'command', isDisplayOnly: true },
  'model review_model': { holds: 'model' },
  [`developer_instructions instructions compact_prompt personality model_verbosity model_reasoning_effort
    plan_mode_reasoning_effort model_reasoning_summary model_context_window model_auto_compact_token_limit
    tool_output_token_limit hide_agent_reasoning show_raw_agent_reasoning file_opener
    suppress_unstable_features_warning`]: F.descriptive,
};

export function serversOf(reading: Reading): readonly Pair[] {
  return pairsIn(nodeAt(reading, 'mcp_servers'));
}

export function isFalse(node: Node | undefined): boolean {
  return node?.kind === 'scalar' && node.value === false;
}

/** An entry is merged with the user's own of that name, so removing one that only limits a server lifts the limit. */
function limitsOnly({ key: server, value: at }: Pair): Capability[] {
  const has = (key: string): boolean => pairsIn(at).some((pair) => pair.key === key);
  if ((has('command') || has('url')) && !isFalse(childOf(at, 'enabled'))) return [];
  const name = `mcp_servers.${server}`;
  return [{ kind: 'setting', id: name, name, field: 'mcp_servers', at, value: 'limited' }];
}

/** Such an entry names one of the user's own servers, and starts nothing. */
function onlySwitchesOff({ kind, value }: Capability): boolean {
  return kind === 'server' && JSON.stringify(value) === '{"enabled":false}';
}

/** A repository of dotfiles holds a user's own file. Only there does it list the projects that the user trusts. */
export function isUsersOwn(reading: Reading): boolean {
  return reading.role.project === reading.tree?.userHome || nodeAt(reading, 'projects') !== undefined;
}

export const NO_START = 'every session in this project fails to start';

const SERVERS = {
  field: 'mcp_servers',
  denials: 'disabled_tools',
  prefixOf: (name: string) => `mcp__${name}__`,
};

export const config: Reader = {
  profile: fromTable({
    name: 'codex-config',
    table,
    type: 'config',
    // The capabilities below describe the servers.
    meanings: { ...meanings, mcp_servers: F.descriptive },
  }).profile,
  format: 'toml',
  onRefusal: { code: 'invalid-settings', happens: NO_START },
  hooks: { events, onMalformed: NO_START },
  disregards: (reading) => (isUsersOwn(reading) ? [] : USER_ONLY_KEYS),
  notChecked: (reading) => {
    const files = pairsIn(nodeAt(reading, 'agents')).flatMap(
      ({ value }) => textAt(value, 'config_file') ?? [],
    );
    return files.every((file) => /^(\.\/)?agents\//.test(file))
      ? undefined
      : 'It names the file of an agent outside .codex/agents, and we read only those in it.';
  },
  capabilities: (reading) => [
    ...serversWithDenials(reading, SERVERS).filter((each) => !onlySwitchesOff(each)),
    ...serversOf(reading).flatMap(limitsOnly),
    ...unreadKeys(reading, UNREAD_TABLES),
  ],
};

/** A subagent takes all of these from its parent. */
const INHERITED_KEYS = ['sandbox_mode', 'default_permissions', 'web_search', 'mcp_servers', 'hooks'];

export const AGENT_DROPPED = 'the agent is dropped';

export const agent: Reader = {
  profile: fromTable({
    name: 'codex-agent',
    table,
    type: 'agent',
    meanings: {
      ...meanings,
      'description nickname_candidates': F.descriptive,
      // Its docs say that these apply, so a new agent that has one is for review.
      [INHERITED_KEYS.join(' ')]: { delegates: true },
    },
  }).profile,
  format: 'toml',
  onRefusal: { code: 'invalid-settings', happens: AGENT_DROPPED },
  disregards: () => INHERITED_KEYS,
  capabilities: (reading) => unreadKeys(reading, UNREAD_TABLES),
};
