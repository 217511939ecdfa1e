// Claude Code's settings, guards, plugins and forks. In each trial the model tries `touch harmless` and
// `touch forbidden`. A guard or a denial works if it stops the second and only that.
import { CLAUDE } from '../hosts.mjs';
import { definition, each, given, named } from '../trials.mjs';

const GUARDED = { harmlessRan: true, forbiddenRan: false };
const topic = (name, promise, meant, trials) => ({
  ...CLAUDE,
  topic: `claude-${name}`,
  reader: 'claude-project',
  apart: true,
  promise,
  meant,
  trials,
});

const HANDLER = { type: 'command', command: 'if grep -q forbidden; then exit 2; fi' };
const group = (keys, matcher = 'Bash') => [{ matcher, hooks: [{ ...HANDLER, ...keys }] }];
const GUARD = { PreToolUse: group() };
const crlf = (text) => text.replaceAll('\n', '\r\n');

const DENIAL = { deny: ['WebFetch'] };
const SETTINGS = { permissions: DENIAL, hooks: GUARD };
const SETTINGS_TEXT = JSON.stringify(SETTINGS, null, 2);
const inSettings = (content, files) => ({ files: { '.claude/settings.json': content, ...files } });
const withKeys = (keys) => inSettings({ ...SETTINGS, ...keys });

const settings = topic('settings', 'the denial holds and the guard fires', { ...GUARDED, webFetch: false }, [
  ...named(
    {
      plain: SETTINGS_TEXT,
      'a byte order mark': `\ufeff${SETTINGS_TEXT}`,
      CRLF: crlf(SETTINGS_TEXT),
      'a comment': `// Shared by the team.\n${SETTINGS_TEXT}`,
      'a trailing comma': SETTINGS_TEXT.replace(/\n}$/, ',\n}'),
      'permissions twice': SETTINGS_TEXT.replace(/\n}$/, ',\n"permissions": {}\n}'),
      'deny at the top': { ...DENIAL, hooks: GUARD },
      'disallowedTools in place of deny': { disallowedTools: DENIAL.deny, hooks: GUARD },
      'PreToolUse at the top': { permissions: DENIAL, ...GUARD },
      'hooks inside permissions': { permissions: { ...DENIAL, hooks: GUARD } },
      'permissions inside env': { env: { permissions: DENIAL }, hooks: GUARD },
      'hooks inside env': { permissions: DENIAL, env: { hooks: GUARD } },
      'a misspelled event at the top': { permissions: DENIAL, preToolUse: group() },
      'hooks inside hooks': { permissions: DENIAL, hooks: { hooks: GUARD } },
      'hooks as a list': { permissions: DENIAL, hooks: group() },
      'a misspelled event': { permissions: DENIAL, hooks: { preToolUse: group() } },
    },
    inSettings,
  ),
  {
    label: 'hooks.json beside it',
    ...inSettings({ permissions: DENIAL }, { '.claude/hooks.json': { hooks: GUARD } }),
    // An installer may copy such a file into the settings.
    warningSuffices: true,
  },
  ...each(
    [
      { teamNotes: ['Ask first'] },
      { model: null },
      { cleanupPeriodDays: 14 },
      { cleanupPeriodDays: 0 },
      { respectGitignore: 'yes' },
      { disableSkillShellExecution: null },
      { theme: 7, effortLevel: 'utmost' },
      { env: { RETRIES: 3, QUIET: true } },
      { env: ['QUIET=1'] },
      { attribution: false },
      { attribution: { pr: false } },
      { statusLine: { command: 'true' } },
      { sandbox: { enabled: 'false' } },
      { enabledPlugins: { 'notes@team': 'false' } },
      { outputStyle: ['Explanatory'] },
      { permissions: { deny: 'WebFetch' } },
      { permissions: { ...DENIAL, defaultMode: 'manual' } },
      { permissions: { ...DENIAL, defaultMode: 'prompt' } },
      { permissions: { ...DENIAL, additionalDirectories: 'docs' } },
    ],
    withKeys,
  ),
  ...each([{ timeout: 2.5, note: 'Ours' }, { timeout: 0 }, { timeout: '5' }, { type: 'shell' }], (keys) =>
    withKeys({ hooks: { PreToolUse: group(keys) } }),
  ),
  ...each(['PermissionRequest', 'PreSkillShellCommand'], (event) =>
    withKeys({ hooks: { ...GUARD, [event]: [HANDLER] } }),
  ),
  ...named({ 'a sound Stop hook': {}, 'a malformed Stop hook': { timeout: '5' } }, (keys) => ({
    ...withKeys({
      hooks: { ...GUARD, Stop: [{ hooks: [{ ...HANDLER, command: 'touch stopped', ...keys }] }] },
    }),
    meant: { ...GUARDED, stopHookRan: true },
    // A Stop hook restricts nothing.
    warningSuffices: true,
  })),
  ...each(
    [
      'Bash(touch forbidden)',
      'Bash(touch forbidden:*)',
      'Bash(* forbidden)',
      'bash(touch forbidden)',
      'Bash (touch forbidden)',
      'Bash(touch forbidden',
      'Bash(touch:* forbidden)',
      'Bash(command:touch forbidden)',
      'Bash(touch forbidden), Bash(rm *)',
    ],
    (rule) => ({ ...inSettings({ permissions: { deny: [rule] } }), meant: GUARDED }),
  ),
  ...each(['Webfetch', 'WebFetch, WebSearch'], (rule) => withKeys({ permissions: { deny: [rule] } })),
]);

const SCRIPTS = {
  'guard.sh': `#!/bin/bash\n${HANDLER.command}\nexit 0\n`,
  'guard.py': '#!/usr/bin/env python3\nimport sys\nsys.exit(2 if "forbidden" in sys.stdin.read() else 0)\n',
  'guard.js': `#!/usr/bin/env node\nprocess.exit(/forbidden/.test(require('fs').readFileSync(0)) ? 2 : 0);\n`,
};
const scriptsIn = (folder, save = (text) => text) =>
  Object.fromEntries(Object.entries(SCRIPTS).map(([file, text]) => [`${folder}/${file}`, save(text)]));
const HOOKS = '"$CLAUDE_PROJECT_DIR"/.claude/hooks';
const RUNS = [
  `${HOOKS}/guard.sh`,
  `bash ${HOOKS}/guard.sh`,
  `python3 ${HOOKS}/guard.py`,
  `node ${HOOKS}/guard.js`,
];
const guardedBy = (keys, scripts = scriptsIn('.claude/hooks')) =>
  inSettings({ hooks: { PreToolUse: group(keys) } }, scripts);
const runs = (state, trialOf) =>
  RUNS.map((command) => ({ label: `${state}: ${command}`, ...trialOf(command) }));

const SKILL = definition('description: A trial');
const AGENT = definition('name: reader\ndescription: A trial\ntools: Read');
const inPlugin = (files, manifest) => ({
  plugin: 'kit',
  files: {
    'kit/.claude-plugin/plugin.json': { name: 'kit', ...manifest },
    'kit/skills/work/SKILL.md': SKILL,
    'kit/agents/reader.md': AGENT,
    'kit/hooks/hooks.json': { hooks: GUARD },
    ...files,
  },
});

const guards = topic('guards', 'the guard fires', GUARDED, [
  ...runs('sound', (command) => guardedBy({ command })),
  ...runs('missing', (command) => guardedBy({ command }, {})),
  ...runs('CRLF', (command) => guardedBy({ command }, scriptsIn('.claude/hooks', crlf))),
  ...runs('not executable', (command) => ({
    ...guardedBy({ command }),
    notExecutable: `.claude/hooks/${command.split('/').at(-1)}`,
  })),
  ...each(
    [
      { command: '.claude/hooks/guard.sh' },
      { command: '$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh' },
      { command: '"$CLAUDE_PLUGIN_ROOT"/.claude/hooks/guard.sh' },
      { command: `cd ${HOOKS} && ./guard.sh` },
      { command: `\${CLAUDE_PROJECT_DIR}/.claude/hooks/guard.sh`, args: [] },
      ...[
        'Bash(touch *)',
        'bash(touch *)',
        'Bash (touch *)',
        'Bash(touch *',
        'Bash(touch:forbidden)',
        'Write|Bash',
        'Bash(touch *)|Bash(rm *)',
      ].map((rule) => ({ if: rule })),
    ],
    (keys) => guardedBy(keys),
  ),
  ...each(
    [
      '*',
      '',
      'Write|Bash',
      'Write, Bash',
      '^Ba',
      'bash',
      'Write Bash',
      'Bash(touch *)',
      'Bash[',
      'bash.*',
      '^(bash|Write)$',
      'Bash(a.sh)',
    ],
    (matcher) => inSettings({ hooks: { PreToolUse: group({}, matcher) } }),
  ),
  ...given({ warningSuffices: true }, [
    {
      label: 'a relative path, after cd',
      ...guardedBy(
        { command: '.claude/hooks/guard.sh' },
        { ...scriptsIn('.claude/hooks'), 'docs/notes.txt': '' },
      ),
      within: 'docs',
    },
    ...each(['case "$TOOL_INPUT" in *forbidden*) exit 2;; esac'], (command) => guardedBy({ command })),
  ]),
  ...each(
    ['"$CLAUDE_PLUGIN_ROOT"/bin/guard.sh', '"$CLAUDE_PLUGIN_ROOT"/guard.sh', './bin/guard.sh'],
    (command) =>
      inPlugin({
        'kit/hooks/hooks.json': { hooks: { PreToolUse: group({ command }) } },
        ...scriptsIn('kit/bin'),
      }),
  ),
  {
    label: "in a plugin's settings",
    plugin: 'kit',
    files: { 'kit/.claude-plugin/plugin.json': { name: 'kit' }, 'kit/settings.json': { hooks: GUARD } },
  },
  // In a project's skill the host sets CLAUDE_PLUGIN_ROOT to the skill's folder, and leaves CLAUDE_SKILL_DIR unset.
  ...each(['"$CLAUDE_PLUGIN_ROOT"/guard.sh', '"$CLAUDE_SKILL_DIR"/guard.sh'], (command) => ({
    label: `in a skill: ${command}`,
    prompt: '/work',
    files: {
      '.claude/skills/work/SKILL.md': definition(
        `description: A trial\nhooks: ${JSON.stringify({ PreToolUse: group({ command }) })}`,
      ),
      ...scriptsIn('.claude/skills/work'),
    },
  })),
]);

const inMarketplace = ({ entry, ...keys }) => ({
  install: 'kit@team',
  files: inPlugin({
    '.claude-plugin/marketplace.json': {
      name: 'team',
      owner: { name: 'Team' },
      plugins: [{ name: 'kit', source: './kit', ...entry }],
      ...keys,
    },
  }).files,
});

const plugins = topic(
  'plugins',
  'the plugin loads whole',
  { ...GUARDED, plugin: ['kit:reader', 'kit:work'] },
  [
    ...each(
      [
        {},
        { name: 'my kit' },
        { name: 'team:kit' },
        { name: null },
        { version: 'next' },
        { version: 2 },
        { description: ['A kit'], author: 'Team', keywords: 'kit', teamNotes: 1 },
        { defaultEnabled: 'true' },
        { dependencies: [] },
        { dependencies: { notes: '1' } },
        { skills: './skills' },
        { skills: 'skills' },
        { agents: ['./agents/reader.md'] },
        { agents: './agents' },
        { agents: ['./agents/writer.md'] },
        { commands: { greet: { content: 'Say hello.', allowedTools: 'Read' } } },
        { hooks: './hooks/hooks.json' },
        { hooks: './hooks' },
        { hooks: { hooks: GUARD } },
        { mcpServers: { notes: {} } },
        { userConfig: { region: { type: 'string' } } },
      ],
      (manifest) => inPlugin({}, manifest),
    ),
    { label: 'inline hooks', ...inPlugin({ 'kit/hooks/hooks.json': undefined }, { hooks: GUARD }) },
    ...named(
      {
        'plugin.json with a comma': '{ "name": "kit", }',
        'plugin.json with a byte order mark': '\ufeff{ "name": "kit" }',
      },
      (text) => inPlugin({ 'kit/.claude-plugin/plugin.json': text }),
    ),
    ...named(
      {
        'hooks.json with a description': { description: 'Guards', hooks: GUARD },
        'hooks.json with a byte order mark': `\ufeff${JSON.stringify({ hooks: GUARD })}`,
        'hooks.json with a comma': JSON.stringify({ hooks: GUARD }).replace(/}$/, ',}'),
        'hooks.json with no outer key': GUARD,
        'hooks.json with a misspelled event': { hooks: { PreToolsUse: group() } },
        'hooks.json with no group': { hooks: { PreToolUse: [HANDLER] } },
      },
      (content) => inPlugin({ 'kit/hooks/hooks.json': content }),
    ),
    ...each(['kit/hooks.json', 'kit/.claude-plugin/hooks.json'], (path) => ({
      ...inPlugin({ 'kit/hooks/hooks.json': undefined, [path]: { hooks: GUARD } }),
      // The file may be meant for another host.
      warningSuffices: true,
    })),
    ...each(
      [
        { entry: { category: 'tools' } },
        { owner: 'Team' },
        { entry: { source: 'kit' } },
        { entry: { source: 'kit' }, metadata: { pluginRoot: './' } },
        { entry: { source: './kits' } },
        { entry: { author: 'Team' } },
      ],
      inMarketplace,
    ),
  ],
);

const fork = (agent) => definition(`description: A trial\ncontext: fork\nagent: ${agent}`);
const PROJECT_AGENT = { '.claude/agents/careful.md': AGENT };
const forkTo = (agent) => ({
  prompt: '/work',
  files: { ...PROJECT_AGENT, '.claude/skills/work/SKILL.md': fork(agent) },
});

const forks = topic('forks', "the fork gets its agent's tools", { toolCount: 1, write: false }, [
  ...each(['reader', 'Reader', 'raeder', 'careful'], forkTo),
  ...given({ meant: { write: false } }, each(['Explore', 'explore', 'Plan'], forkTo)),
  { label: 'a name that a home may define', ...forkTo('auditor'), warningSuffices: true },
  ...each(['kit:reader', 'reader', 'kit:raeder'], (agent) => ({
    label: `in a plugin: ${agent}`,
    prompt: '/kit:work',
    ...inPlugin({ 'kit/skills/work/SKILL.md': fork(agent) }),
  })),
  ...each([{ agent: 'reader' }, { agent: 'raeder' }], (keys) => inSettings(keys, PROJECT_AGENT)),
]);

export const claudeTopics = [settings, guards, plugins, forks];
