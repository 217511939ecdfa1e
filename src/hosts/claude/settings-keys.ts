// The keys of `.claude/settings.json`. One wrong value in any of them makes Claude Code ignore the whole file. Run: 2.1.358.
import { type Decoder, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';
import { permissionMode } from './profiles.js';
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
const disable = F.withHint(
  'To switch it off, write "disable". Otherwise remove the key.',
  D.literal('disable'),
);
const statusLine = F.withHint(
  'Write it as { "type": "command", "command": "…" }.',
  D.struct({ type: D.required(D.literal('command')), command: D.required(D.string), padding: D.number }),
);

/** An item that is no string costs only itself. */
const rules = D.map(
  F.withHint('Put the rules in square brackets, as in ["Bash(rm *)"].', D.array(D.json)),
  (items) => items.filter((item) => typeof item === 'string'),
);
const denials = F.denyList(withMeaning(rules, { tools: TOOLS_IN.skillDenyList }));

/** A list of things that are allowed, such as folders or domains. */
const grants = withMeaning(strings, { authority: { kind: 'grant' } });

/** Its only value is "disable", so the key restricts whenever it is there. */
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
  // The sandbox confines commands, but by default also runs them without a prompt. So neither value is the narrower.
  enabled: withMeaning(D.boolean, { holds: 'mode', hasAuthority: true, restrictiveValues: ['true'] }),
  failIfUnavailable: F.restrictsWhen(true, D.boolean),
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

export const settingsProfile = defineProfile({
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
    enabledPlugins: F.withHint(
      'Write it as { "PLUGIN@MARKETPLACE": true }.',
      D.record(D.union(D.boolean, strings)),
    ),
    extraKnownMarketplaces: D.json,
    defaultShell: D.literal('bash', 'powershell'),
    ...each('disableAutoMode disableDeepLinkRegistration', disable),
    ...each(
      `allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp allowManagedHooksOnly allowManagedMcpServersOnly
      allowManagedPermissionRulesOnly allowNestedModelAccessUnderForceLogin autoContinueAtUsageLimit autoDreamEnabled
      autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills disableCommandPluginSources
      disableReplyCheck disableSideloadFlags disableWindowsBashCommandSplit enableArtifact enableWorkflows
      enforceAvailableModels fastModePerSessionOptIn fileCheckpointingEnabled forceRemoteSettingsRefresh
      isolatePeerMachines remoteControlAtStartup respondToBashCommands switchModelsOnFlag syncClaudeAiPlugins
      syncClaudeAiSkills useAutoModeDuringPlan workflowKeywordTriggerEnabled wslInheritsWindowsSettings`,
      flag,
    ),
    ...each('requiredMinimumVersion requiredMaximumVersion pluginTrustMessage attributionProject', D.string),
    ...each(
      'strictKnownMarketplaces allowedMarketplaces blockedMarketplaces allowedChannelPlugins sshConfigs',
      D.array(D.json),
    ),
    ...each('parentSettingsBehavior managedSourcesBehavior', D.literal('first-wins', 'merge')),
    pluginSuggestionMarketplaces: strings,
    forceLoginOrgUUID: D.union(D.string, strings),
    remote: F.jsonMap,
    daemonColdStart: D.literal('transient', 'ask'),
    workflowSizeGuideline: D.literal('unrestricted', 'small', 'medium', 'large'),

    // These say nothing about what may run, but a wrong value voids the file all the same.
    ...each('$schema language timeZone timeFormat prUrlTemplate minimumVersion', F.descriptive(D.string)),
    ...each(
      `includeCoAuthoredBy includeGitInstructions respectGitignore spinnerTipsEnabled syntaxHighlightingDisabled verbose
      promptSuggestionEnabled prefersReducedMotion autoMemoryEnabled autoCompactEnabled showThinkingSummaries showTurnDuration
      terminalProgressBarEnabled todoFeatureEnabled voiceEnabled agentPushNotifEnabled autoScrollEnabled bashEditDiffEnabled
      emojiCompletionEnabled idleCompaction inputNeededNotifEnabled precomputeCompactionEnabled showClearContextOnPlanAccept
      showMessageTimestamps terminalTitleFromRename wheelScrollAccelerationEnabled`,
      F.descriptive(D.boolean),
    ),
    ...each('cleanupPeriodDays skillListingMaxDescChars', F.descriptive(F.wholeNumberFrom(1))),
    ...each('theme editorMode viewMode spinnerTipsOverride autoCompactWindow', F.descriptive(D.json)),
    ...each(
      'desktopSessionCleanupPeriodDays feedbackSurveyRate skillListingBudgetFraction',
      F.descriptive(D.number),
    ),
    voice: F.descriptive(F.jsonMap),
    tui: F.descriptive(D.literal('default', 'fullscreen')),
    defaultView: F.descriptive(D.literal('chat', 'transcript')),
    feedbackDrafts: F.descriptive(D.literal('notify', 'quiet', 'off')),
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
