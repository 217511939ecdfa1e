// What the keys of `.claude/settings.json` mean. Their names and types are generated, and a change to a key that has
// no meaning here is for review.
import { isStrings, valueAt } from '../../authority/values.js';
import { INTERNAL, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import * as F from '../fields.js';
import type { Meanings, Overlay } from '../from-table.js';
import { permissionMode } from './profiles.js';
import { TOOLS_IN } from './tools.js';

const below = (section: string, keys: string): string => keys.replace(/\S+/g, `${section}.$&`);

const GRANTS = { authority: { kind: 'grant' } } as const;
const DENIES = { authority: { kind: 'deny-list' } } as const;
const restrictsWhen = (value: boolean): Overlay => ({ authority: { kind: 'switch', restrictsWhen: value } });
const hinted =
  (hint: string): Overlay =>
  (generated) =>
    F.withHint(hint, generated);

/** The host skips an item that is no string, and applies the other rules. */
const rules: Overlay = (generated) =>
  D.map(F.withHint('Put the rules in square brackets, as in ["Bash(rm *)"].', generated), (items) =>
    [items].flat().filter((item) => typeof item === 'string'),
  );

function namesOtherVariables(pair: unknown): boolean {
  const names: unknown = ['accessKeyIdVar', 'secretAccessKeyVar', 'sessionTokenVar'].flatMap(
    (key) => valueAt(pair, key) ?? [],
  );
  return (
    isStrings(names) &&
    names.every((name) => /^[a-z_]\w*$/i.test(name)) &&
    new Set(names).size === names.length
  );
}

export const SETTINGS_MEANINGS: Meanings = {
  'permissions sandbox sandbox.network sandbox.filesystem': { holds: 'section' },
  // What a malformed hook costs depends on its event, so the facts about hooks judge them.
  hooks: () => F.hasAuthority(F.holding('hooks', D.json)),
  agent: { refersTo: 'agent' },

  // These grant or restrict.
  [below('permissions', 'allow deny ask')]: rules,
  // The facts about tool rules judge each string, even an empty one.
  [below('permissions', 'allow.* deny.* ask.*')]: () => D.string,
  'permissions.allow': { ...GRANTS, tools: TOOLS_IN.skillGrant },
  'permissions.deny': { ...DENIES, tools: TOOLS_IN.skillDenyList },
  'permissions.ask': { authority: { kind: 'deny-list', stricterKey: 'deny' }, tools: TOOLS_IN.skillDenyList },
  'permissions.defaultMode': permissionMode[INTERNAL].meaning,
  // The only value of these is "disable", so they restrict whenever they are there.
  [below('permissions', 'disableBypassPermissionsMode disableAutoMode')]: (generated) =>
    F.restrictsWhen(
      true,
      D.map(
        F.withHint('To switch it off, write "disable". Otherwise remove the key.', generated),
        () => true,
      ),
    ),
  // The sandbox confines commands, but by default also runs them without a prompt. So neither value is the narrower.
  'sandbox.enabled': { holds: 'mode', hasAuthority: true, restrictiveValues: ['true'] },
  [`enabledMcpjsonServers permissions.additionalDirectories sandbox.excludedCommands
    ${below('sandbox.network', 'allowedDomains allowUnixSockets')}
    ${below('sandbox.filesystem', 'allowWrite allowRead')}`]: GRANTS,
  [`disabledMcpjsonServers
    ${below('sandbox.network', 'deniedDomains deny')}
    ${below('sandbox.filesystem', 'denyWrite denyRead deny')}`]: DENIES,
  [`disableSkillShellExecution disableRemoteControl disableWorkflows disableClaudeAiConnectors sandbox.failIfUnavailable
    ${below('permissions', 'blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting')}`]:
    restrictsWhen(true),
  [`enableAllProjectMcpServers skipDangerousModePermissionPrompt skipAutoPermissionPrompt skipWebFetchPreflight
    ${below('sandbox', 'autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox enableWeakerNetworkIsolation')}
    ${below('sandbox.network', 'allowAllUnixSockets allowLocalBinding')}`]: restrictsWhen(false),

  // The types say only that these are strings.
  'sandbox.credentials.awsPairs.*': (generated) =>
    D.refine(generated, namesOtherVariables, 'a map that names a different variable under each key'),

  // These run by themselves.
  [`apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh otelHeadersHelper
    processWrapper policyHelper policyHelpers sshHostCommands ${below('sandbox', 'ripgrep bwrapPath socatPath')}`]:
    {
      holds: 'command',
    },
  'statusLine subagentStatusLine fileSuggestion': (generated) =>
    withMeaning(F.withHint('Write it as { "type": "command", "command": "…" }.', generated), {
      holds: 'command',
      isDisplayOnly: true,
    }),

  'model advisorModel alwaysThinkingEnabled fastMode fallbackModel effortLevel': {
    holds: 'model',
  },
  enabledPlugins: hinted('Write it as { "PLUGIN@MARKETPLACE": true }.'),

  // These say nothing about what may run.
  [`$schema language timeZone timeFormat prUrlTemplate minimumVersion includeCoAuthoredBy includeGitInstructions
    respectGitignore spinnerTipsEnabled syntaxHighlightingDisabled verbose promptSuggestionEnabled prefersReducedMotion
    autoMemoryEnabled autoCompactEnabled showThinkingSummaries showTurnDuration terminalProgressBarEnabled
    todoFeatureEnabled voiceEnabled agentPushNotifEnabled autoScrollEnabled bashEditDiffEnabled emojiCompletionEnabled
    idleCompaction inputNeededNotifEnabled precomputeCompactionEnabled showClearContextOnPlanAccept showMessageTimestamps
    terminalTitleFromRename wheelScrollAccelerationEnabled cleanupPeriodDays skillListingMaxDescChars theme editorMode
    viewMode spinnerTipsOverride autoCompactWindow desktopSessionCleanupPeriodDays feedbackSurveyRate
    skillListingBudgetFraction voice tui defaultView feedbackDrafts companyAnnouncements spinnerVerbs attribution
    autoUpdatesChannel`]: F.descriptive,
};
