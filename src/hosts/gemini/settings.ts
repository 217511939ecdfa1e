// How Gemini CLI reads its settings and policies, and an extension's manifest.
import type { Capability } from '../../authority/capability.js';
import { isStrings } from '../../authority/values.js';
import { type Decoder, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import type { ToolTable } from '../../core/decoders/meaning.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { childPath, holds, joinPath } from '../../core/file-tree.js';
import type { Pair, ScalarNode } from '../../core/header/tree.js';
import { scalarsOf } from '../../core/near-miss/tool-lists.js';
import * as F from '../fields.js';
import { fromTable } from '../from-table.js';
import { DETAILS, pathsUnder } from '../manifests.js';
import { nodeAt, type Reader, type Reading, sourceAt } from '../reader.js';
import { serversWithDenials } from '../server-limits.js';
import { pairsIn } from '../servers.js';
import { unreadKeys } from '../stray-keys.js';
import { events } from './hooks.js';
import { sectionsIn, table } from './table.js';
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

const SECTIONS = sectionsIn(table.types.settings).filter((path) => !/^(ui|output|admin)\b/.test(path));

const POLICY_KEYS = ['policyPaths', 'adminPolicyPaths'];

export const generatedSettings = fromTable({
  name: 'gemini-settings',
  table,
  type: 'settings',
  meanings: {
    [SECTIONS.join(' ')]: { holds: 'section' },
    // What is in `core` needs no prompt, although its name does not say so.
    'tools.core tools.allowed': { authority: { kind: 'grant' }, tools },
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
    'mcp.allowed': { hasAuthority: true },
    hooks: { holds: 'hooks' },
    'model.name': { holds: 'model' },
    // The reader's capabilities describe the first three.
    [`mcpServers policyPaths adminPolicyPaths $schema ui output general.vimMode general.checkpointing.enabled general.enableNotifications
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

/** `core` refuses the tools that it leaves out. So does `allowed` with commands, once it lists one. */
function impliedDenials(reading: Reading): Capability[] {
  return pairsIn(nodeAt(reading, 'tools')).flatMap(({ key, value: at }) => {
    const isCommand = ({ text }: ScalarNode): boolean =>
      text.startsWith(`${SHELL}(`) || text.startsWith('ShellTool(');
    const limitsShell = key === 'allowed' && scalarsOf(at).some(isCommand);
    if (key !== 'core' && !limitsShell) return [];
    const items = [limitsShell ? 'every other command' : 'every other tool'];
    return {
      kind: 'denial',
      id: `${key} refuses`,
      field: `tools.${key}`,
      at,
      items,
      tools: undefined,
      vocabulary: items,
    };
  });
}

export const NO_START = 'every session in this project fails to start';

export const settings: Reader = {
  profile: generatedSettings.profile,
  format: 'json-with-comments',
  onRefusal: { code: 'invalid-settings', happens: NO_START },
  hooks: { events },
  capabilities: (reading) => [
    ...servers(reading),
    ...impliedDenials(reading),
    ...unreadKeys(reading, POLICY_KEYS),
  ],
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
  const named = root ? POLICY_KEYS.flatMap((key) => pathsUnder(root, key)) : [];
  // A path from the user's home, or from a variable, may lead here too.
  const mayName = (text: string): boolean => /^[~/$]/.test(text) || holds(joinPath(project, text), path);
  return project === reading.tree?.userHome || named.some(({ text }) => mayName(text));
}

/** We do not read the rules, so every key is unknown and any change to one is for review. */
export const policy: Reader = {
  profile: defineProfile({ name: 'gemini-policy', fields: {} }),
  format: 'toml',
  onRefusal: { code: 'invalid-settings', happens: 'none of these rules applies' },
  notChecked: (reading) => (isPolicyLoaded(reading) ? 'It sets permissions.' : undefined),
};
