// `.claude/settings.json`. One wrong value in any typed key makes Claude Code ignore the whole file. Run: 2.1.358.
import { type Decoder, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { restricts } from '../../core/near-miss/misspelled.js';
import * as F from '../fields.js';
import { type Check, nodeAt, type Reader } from '../reader.js';
import { events, unknownEvents } from './hooks.js';
import { idleMatchers } from './matchers.js';
import { permissionMode } from './profiles.js';
import { permissionRule } from './tool-rules.js';
import { TOOLS_IN } from './tools.js';

/** The same decoder for each of the keys, which are separated by blanks. */
function each(keys: string, decoder: Decoder<unknown>): Record<string, Decoder<unknown>> {
  return Object.fromEntries(
    keys
      .trim()
      .split(/\s+/)
      .map((key) => [key, decoder]),
  );
}

const strings = D.array(D.string);
const flag = F.orNull(D.boolean);
const disable = D.literal('disable');
const statusLine = D.struct({
  type: D.required(D.literal('command')),
  command: D.required(D.string),
  padding: D.number,
});

/** An item that is no string costs only itself. */
const rules = D.map(D.array(D.json), (items) => items.filter((item) => typeof item === 'string'));
const denials = F.denyList(withMeaning(rules, { tools: TOOLS_IN.skillDenyList }));

/** Each item gives something, and is no tool. */
const grants = withMeaning(strings, { authority: { kind: 'grant' } });

/** Its presence restricts. */
const prohibition = F.restrictsWhen(
  true,
  D.map(disable, () => true),
);

const permissions = D.struct({
  deny: denials,
  ask: withMeaning(denials, { authority: { kind: 'deny-list', stricterKey: 'deny' } }),
  allow: withMeaning(rules, { authority: { kind: 'grant' }, tools: TOOLS_IN.skillGrant }),
  additionalDirectories: grants,
  defaultMode: permissionMode,
  ...each('disableBypassPermissionsMode disableAutoMode', prohibition),
  ...each(
    'blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting',
    F.restrictsWhen(true, D.boolean),
  ),
});

const section = (fields: Record<string, Decoder<unknown>>): Decoder<unknown> =>
  F.holding('section', D.struct(fields));

const sandbox = section({
  ...each('enabled failIfUnavailable', F.restrictsWhen(true, D.boolean)),
  ...each(
    'autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox enableWeakerNetworkIsolation',
    F.restrictsWhen(false, D.boolean),
  ),
  excludedCommands: grants,
  network: section({
    ...each('allowedDomains allowUnixSockets', grants),
    ...each('allowAllUnixSockets allowLocalBinding', F.restrictsWhen(false, D.boolean)),
    deniedDomains: F.denyList(strings),
  }),
  filesystem: section({
    ...each('allowWrite allowRead', grants),
    ...each('denyWrite denyRead', F.denyList(strings)),
  }),
});

const profile = defineProfile({
  name: 'claude-settings',
  fields: {
    permissions: F.holding('section', permissions),
    sandbox,
    hooks: F.hasAuthority(F.holding('hooks', D.json)),
    agent: withMeaning(D.string, { refersTo: 'agent' }),

    // These run by themselves.
    ...each(
      'apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh otelHeadersHelper processWrapper',
      F.holding('command', D.string),
    ),
    ...each('statusLine fileSuggestion', F.holding('command', statusLine)),
    ...each('subagentStatusLine policyHelper sshHostCommands', F.holding('command', D.json)),

    ...each('model advisorModel', F.holding('model', D.string)),
    ...each('alwaysThinkingEnabled fastMode', F.holding('model', D.boolean)),
    ...each('fallbackModel availableModels', F.holding('model', strings)),
    effortLevel: F.holding('model', D.json),

    // Every change to these is for review.
    ...each('env modelOverrides worktree pluginConfigs autoMode skillOverrides', F.jsonMap),
    ...each('outputStyle plansDirectory autoMemoryDirectory claudeMd downloadsMirrorUrl', D.string),
    ...each('allowedHttpHookUrls httpHookAllowedEnvVars claudeMdExcludes', strings),
    ...each(
      'enabledMcpjsonServers',
      withMeaning(D.union(strings, D.string), { authority: { kind: 'grant' } }),
    ),
    ...each(
      'disabledMcpjsonServers',
      withMeaning(D.union(strings, D.string), { authority: { kind: 'deny-list' } }),
    ),
    ...each(
      'enableAllProjectMcpServers skipDangerousModePermissionPrompt skipAutoPermissionPrompt skipWebFetchPreflight',
      withMeaning(flag, { authority: { kind: 'switch', restrictsWhen: false } }),
    ),
    ...each(
      'disableSkillShellExecution disableRemoteControl disableWorkflows disableClaudeAiConnectors',
      withMeaning(flag, { authority: { kind: 'switch', restrictsWhen: true } }),
    ),
    // It switches the guards off with the other hooks, so neither value is the safe one.
    disableAllHooks: D.boolean,
    enabledPlugins: D.record(D.union(D.boolean, strings)),
    extraKnownMarketplaces: D.json,
    defaultShell: D.literal('bash', 'powershell'),

    // These say nothing about what may run, but a wrong value voids the file all the same.
    ...each('$schema language timeZone prUrlTemplate minimumVersion', F.descriptive(D.string)),
    ...each(
      `includeCoAuthoredBy includeGitInstructions respectGitignore spinnerTipsEnabled syntaxHighlightingDisabled verbose
      promptSuggestionEnabled prefersReducedMotion autoMemoryEnabled autoCompactEnabled showThinkingSummaries showTurnDuration
      terminalProgressBarEnabled todoFeatureEnabled voiceEnabled`,
      F.descriptive(D.boolean),
    ),
    ...each('cleanupPeriodDays skillListingMaxDescChars', F.descriptive(F.wholeNumberFrom(1))),
    ...each('theme editorMode viewMode spinnerTipsOverride autoCompactWindow', F.descriptive(D.json)),
    companyAnnouncements: F.descriptive(strings),
    spinnerVerbs: F.descriptive(
      D.struct({ mode: D.required(D.literal('append', 'replace')), verbs: D.required(strings) }),
    ),
    attribution: F.descriptive(
      D.union(D.boolean, D.struct({ commit: D.string, pr: D.string, sessionUrl: D.boolean })),
    ),
    autoUpdatesChannel: F.descriptive(D.literal('latest', 'stable', 'rc')),
  },
});

/** Keys that people expect to work here, each with where it belongs. All but the last restrict. */
const MISPLACED: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    ['deny', 'ask', 'disableBypassPermissionsMode', 'defaultMode'].map((key) => [
      key,
      'Move it under "permissions".',
    ]),
  ),
  disallowedTools: 'List the tools under "deny" in "permissions".',
  ignorePatterns: 'Write a rule such as Read(./secrets/**) under "deny" in "permissions".',
  mcpServers: 'Move the servers to .mcp.json.',
};

const misplacedKeys: Check = ({ sections }) =>
  sections.flatMap(({ prefix, node, fields }) =>
    node.pairs
      .filter(
        ({ key, value }) =>
          /^(permissions\.)?$/.test(prefix) &&
          !fields.has(key) &&
          Object.hasOwn(MISPLACED, key) &&
          restricts({ authority: { kind: 'deny-list' } }, value),
      )
      .map(({ key, keyAt, value }) => ({
        code: 'ignored-field',
        at: keyAt,
        message: `Claude Code does not read "${key}" here, so it has no effect.`,
        hint: MISPLACED[key],
        loses:
          key === 'mcpServers' ||
          (key === 'defaultMode' && !restricts({ restrictiveValues: ['plan'] }, value))
            ? undefined
            : 'restriction',
      })),
  );

const rulesThatAreNoText: Check = ({ sections }) =>
  sections.flatMap(({ prefix, node }) =>
    node.pairs.flatMap(({ key, value }) =>
      (prefix === 'permissions.' && /^(deny|ask)$/.test(key) && value.kind === 'list' ? value.items : [])
        .filter((item) => item.kind !== 'scalar' || typeof item.value !== 'string')
        .map((at) => ({
          code: 'denies-nothing',
          at,
          field: prefix + key,
          message: 'This denies nothing, because a rule must be a string.',
          hint: 'Write it as "Tool" or "Tool(pattern)".',
        })),
    ),
  );

const VOID = 'the whole file is ignored, with every denial and hook in it';

export const settings: Reader = {
  profile,
  format: 'json',
  onRefusal: { code: 'invalid-settings', happens: VOID },
  judgeRule: permissionRule,
  hooks: { events, onMalformed: VOID },
  checks: [idleMatchers, unknownEvents, misplacedKeys, rulesThatAreNoText],
};

export const pluginSettings: Reader = {
  profile: defineProfile({
    name: 'claude-plugin-settings',
    fields: {
      agent: withMeaning(D.string, { refersTo: 'agent' }),
      subagentStatusLine: F.holding('command', D.json),
      $schema: F.descriptive(D.json),
    },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-settings', happens: "the plugin's settings are ignored" },
  ignoredKeys: [
    {
      keys: ['permissions'],
      because: "in a plugin's settings",
      hint: 'Block the calls with a PreToolUse hook, or ask users to add the rules to their own settings.',
      losesRestriction: (reading) =>
        restricts({ holds: 'section' }, nodeAt(reading, 'permissions') ?? reading.source.root),
    },
  ],
};
