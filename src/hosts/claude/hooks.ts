// What Claude Code calls the parts of its hooks. What was not run is from its docs on hooks, as of 2026-08-22.
import { joinPath, parentPath } from '../../core/file-tree.js';
import { childOf } from '../../core/header/tree.js';
import { projectOf } from '../hooks/scripts.js';
import type { HostHooks, Subjects, Variable } from '../hooks/table.js';
import { type Reader, type Reading, sourceAt } from '../reader.js';
import { groups } from './hook-shapes.js';
import { EVENTS, MATCHED_VALUES } from './table.js';
import { tools } from './tools.js';

export const GUARD_EVENTS: readonly string[] = ['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand'];

export const TOOL_EVENTS = [
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PermissionRequest',
  'PermissionDenied',
];

const plainNames = /^[\w |,-]+$/;

const TOOLS: Subjects = {
  of: 'tool',
  names: [...(tools.names ?? []), ...(tools.aliases?.keys() ?? [])],
  retired: tools.retired,
  others: /^mcp__/,
  plainNames,
};

function subjectsOf(event: string): Subjects | undefined {
  if (TOOL_EVENTS.includes(event)) return TOOLS;
  const names = MATCHED_VALUES[event];
  return names && { of: 'value', names, plainNames };
}

/** People expect these. Claude Code sets only two folders, and gives a hook its input on standard input. */
const EXPECTED =
  /^((CLAUDE_)?TOOL_(INPUT|NAME|OUTPUT|RESULT|ARGS)|CLAUDE_(FILE_PATHS?|(PROJECT|PLUGIN|SKILL|WORKSPACE)_(DIR|ROOT|PATH))$)/;

function variable(name: string, reading: Reading): Variable | undefined {
  const { home, kind, path = '' } = reading.role;
  if (name === 'CLAUDE_PROJECT_DIR') return { isSet: true, folder: projectOf(reading) };
  if (name === 'CLAUDE_PLUGIN_ROOT') {
    if (home?.plugin !== undefined) return { isSet: true, folder: home.folder };
    // For a project's skill, it is the skill's own folder.
    if (home && kind === 'skill') return { isSet: true, folder: parentPath(path) };
    if (!home || kind === 'command') return { isSet: true };
  }
  const expected = EXPECTED.exec(name)?.[0];
  return expected === undefined || isInEnv(name, reading) ? undefined : { isSet: false, name: expected };
}

function isInEnv(name: string, reading: Reading): boolean {
  const { project } = reading.role;
  const settings = (project === undefined ? [] : ['settings.json', 'settings.local.json']).map((file) =>
    sourceAt(reading, joinPath(project ?? '/', `.claude/${file}`), 'json'),
  );
  return [reading.source, ...settings].some((source) => {
    const env = source && childOf(source.root, 'env');
    return env && childOf(env, name);
  });
}

/** It ignores the hooks of a plugin's agent, whose reader therefore does not say what a malformed one costs. */
export function runsHooks({ hooks }: Reader): boolean {
  return hooks?.onMalformed !== undefined;
}

export const events: HostHooks = {
  all: EVENTS,
  tools: tools.names ?? [],
  guards: GUARD_EVENTS,
  restricting: ['UserPromptSubmit', 'UserPromptExpansion', 'ConfigChange', 'PreModelSwitch'],
  cannotBlock:
    `CwdChanged DirectoryAdded FileChanged InstructionsLoaded MessageDisplay Notification PermissionDenied PostCompact
    PostToolUse PostToolUseFailure SessionEnd SessionStart Setup StopFailure SubagentStart WorktreeRemove`.split(
      /\s+/,
    ),
  matchAll: ['*'],
  descriptiveKeys: ['description', 'statusMessage', 'id', 'name', 'comment', '_comment'],
  groups,
  // It refuses a whole JSON file rather than run without one of its guards.
  isStrictAt: (event, { source }) => source.format === 'frontmatter' || GUARD_EVENTS.includes(event),
  sample: '[{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }]',
  subjectsOf,
  commandKeyOf: ({ type, shell }) => (type === 'command' && shell !== 'powershell' ? 'command' : undefined),
  variable,
  pathStarts: { project: '"$CLAUDE_PROJECT_DIR"/', plugin: '"$CLAUDE_PLUGIN_ROOT"/' },
  failsClosed: ({ onFailure }) => onFailure === 'block',
};
