// How Gemini CLI reads its settings and policies, and an extension's manifest.
import type { Capability, Denial, Permission } from '../../authority/capability.js';
import { isStrings, plainValue } from '../../authority/values.js';
import { type Decoder, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import type { ToolTable } from '../../core/decoders/meaning.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { childPath, holds, joinPath } from '../../core/file-tree.js';
import type { Node, Pair } from '../../core/header/tree.js';
import * as F from '../fields.js';
import { fromTable } from '../from-table.js';
import { DETAILS, pathsUnder } from '../manifests.js';
import { nodeAt, type Reader, type Reading, sourceAt } from '../reader.js';
import { serversWithDenials } from '../server-limits.js';
import { pairsIn } from '../servers.js';
import { events } from './hooks.js';
import { table } from './table.js';
import { SHELL, toolsInSettings } from './tools.js';

export const tools = toolsInSettings();

/** A denial may also be the bare name of a server's tool, so no name is known to be wrong. */
const deniable: ToolTable = { aliases: tools.aliases ?? new Map() };

/** A denial with a pattern denies nothing, so it must not count against a grant of the same call. */
function denials(list: Decoder<unknown>): Decoder<unknown> {
  const effective = D.map(list, (items) =>
    isStrings(items) ? items.filter((item) => !item.includes('(')) : items,
  );
  return withMeaning(effective, {
    authority: { kind: 'deny-list' },
    tools: deniable,
    suggestions: tools.names ?? [],
  });
}

export const generatedSettings = fromTable({
  name: 'gemini-settings',
  table,
  type: 'settings',
  meanings: {
    'general model context tools mcp security hooksConfig': { holds: 'section' },
    'tools.core': { authority: { kind: 'allow-list' }, tools },
    'tools.allowed': { authority: { kind: 'grant' }, tools },
    'tools.exclude tools.confirmationRequired': denials,
    'mcp.excluded': { authority: { kind: 'deny-list' } },
    'tools.discoveryCommand tools.callCommand mcp.serverCommand': { holds: 'command' },
    'general.defaultApprovalMode': {
      holds: 'mode',
      restrictiveValues: ['plan'],
      modes: { narrower: { auto_edit: ['default'] } },
    },
    'tools.sandbox security.toolSandboxing security.disableYoloMode security.disableAlwaysAllow': {
      hasAuthority: true,
      restrictiveValues: ['true', 'docker', 'podman'],
    },
    'policyPaths adminPolicyPaths mcp.allowed admin': { hasAuthority: true },
    hooks: { holds: 'hooks' },
    'model.name': { holds: 'model' },
    // The reader's capabilities describe the servers.
    [`mcpServers $schema ui output general.vimMode general.checkpointing general.enableNotifications
      general.notificationMethod model.compressionThreshold hooksConfig.notifications`]: F.descriptive,
  },
});

export function serversOf(reading: Reading): readonly Pair[] {
  return pairsIn(nodeAt(reading, 'mcpServers'));
}

function servers(reading: Reading): Capability[] {
  return serversWithDenials(reading, {
    field: 'mcpServers',
    denials: 'excludeTools',
    prefixOf: (name) => `mcp_${name}_`,
  });
}

function toolList(
  reading: Reading,
  key: string,
): { at: Node | undefined; field: string; items: readonly string[] } {
  const at = pairsIn(nodeAt(reading, 'tools')).find((pair) => pair.key === key)?.value;
  const items = at && plainValue(at);
  return { at, field: `tools.${key}`, items: isStrings(items) ? items : [] };
}

const OTHER_COMMANDS = ['any other command'];

/** Each list does a second thing that its name does not say. */
function sideEffects(reading: Reading): Capability[] {
  const [core, allowed] = [toolList(reading, 'core'), toolList(reading, 'allowed')];
  const limitsShell = allowed.items.some(
    (item) => item.startsWith(`${SHELL}(`) || item.startsWith('ShellTool('),
  );
  const both: (Permission | Denial)[] = [
    // What is in `core` needs no prompt.
    { ...core, kind: 'permission', id: 'tools.core approves', tools, vocabulary: tools.names ?? [] },
    // Once some commands are approved, the others are refused, where before the user was asked.
    {
      ...allowed,
      kind: 'denial',
      id: 'tools.allowed refuses',
      items: limitsShell ? OTHER_COMMANDS : [],
      tools: undefined,
      vocabulary: OTHER_COMMANDS,
    },
  ];
  return both.filter(({ items }) => items.length > 0);
}

export const NO_START = 'every session in this project fails to start';

export const settings: Reader = {
  profile: generatedSettings.profile,
  format: 'json-with-comments',
  onRefusal: { code: 'invalid-settings', happens: NO_START },
  hooks: { events },
  capabilities: (reading) => [...servers(reading), ...sideEffects(reading)],
};

export const NOT_INSTALLED = 'the extension does not load';

export const manifest: Reader = {
  profile: defineProfile({
    name: 'gemini-extension',
    fields: {
      ...DETAILS,
      name: D.required(
        withMeaning(
          D.refine(D.string, (name) => /^[a-z\d-]+$/i.test(name), 'letters, digits and dashes'),
          { declares: 'identity' },
        ),
      ),
      version: D.required(F.descriptive(D.json)),
      mcpServers: F.descriptive(D.json),
      excludeTools: denials(D.array(D.string)),
      themes: F.descriptive(D.json),
      ...Object.fromEntries(
        ['contextFileName', 'settings', 'plan', 'migratedTo'].map((key) => [key, D.json]),
      ),
    },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-manifest', happens: NOT_INSTALLED },
  capabilities: servers,
};

/** It loads the policies in the user's own folder, and those that the settings name. */
export function isPolicyLoaded(reading: Reading): boolean {
  const { home, path = '', project = '/' } = reading.role;
  const root = sourceAt(reading, childPath(home?.folder ?? '/', 'settings.json'), 'json-with-comments')?.root;
  const named = root ? ['policyPaths', 'adminPolicyPaths'].flatMap((key) => pathsUnder(root, key)) : [];
  // A path from the user's home, or from a variable, may lead here too.
  const mayName = (text: string): boolean => /^[~/$]/.test(text) || holds(joinPath(project, text), path);
  return project === reading.tree?.userHome || named.some(({ text }) => mayName(text));
}

/** We do not read the rules, so every key is unknown and any change to one is for review. */
export const policy: Reader = {
  profile: defineProfile({ name: 'gemini-policy', fields: {} }),
  format: 'toml',
  onRefusal: { code: 'invalid-settings', happens: 'none of these rules applies' },
  capabilities: (reading) =>
    isPolicyLoaded(reading) ? [{ kind: 'unread', id: '!unread', does: 'sets permissions', value: true }] : [],
};
