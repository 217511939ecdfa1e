// What Codex calls the parts of its hooks, and how it reads a file of them.

import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { events as claude } from '../claude/hooks.js';
import * as F from '../fields.js';
import { fromTable } from '../from-table.js';
import type { HostHooks, Subjects, Variable } from '../hooks/table.js';
import { NO_HOOKS } from '../mistakes.js';
import type { Reader, Reading } from '../reader.js';
import { EVENTS, HOOK_TOOLS, table } from './table.js';

const GUARD_EVENTS = ['PreToolUse', 'PermissionRequest'];

const TOOLS: Subjects = {
  of: 'tool',
  names: HOOK_TOOLS,
  // Which other tools there are depends on the model and on the features, but every shell is called Bash.
  others: /^mcp__|^(?!.*(shell|exec))[a-z]+_\w+$/,
  plainNames: /^[\w|]+$/,
};

/** People expect these, from Claude Code or by analogy. Codex gives a hook its input on standard input. */
const EXPECTED =
  /^((CLAUDE_|CODEX_)?TOOL_(INPUT|NAME)|(CLAUDE|CODEX)_(PROJECT_(DIR|ROOT)|PLUGIN_ROOT)|PLUGIN_ROOT)$/;

function variable(name: string, { role: { home } }: Reading): Variable | undefined {
  if (home?.plugin !== undefined && /^(CLAUDE_)?PLUGIN_ROOT$/.test(name))
    return { isSet: true, folder: home.folder };
  return EXPECTED.test(name) ? { isSet: false, name } : undefined;
}

const group = fromTable({ name: 'codex-hook-group', table, type: 'hookGroup' }).decoder;

export const events: HostHooks = {
  all: EVENTS,
  tools: HOOK_TOOLS,
  guards: GUARD_EVENTS,
  restricting: ['UserPromptSubmit'],
  // Its table of the hooks that the user has trusted or switched off.
  otherKeys: ['state'],
  // It skips those of Claude Code's events that it does not have.
  cannotBlock: ['SessionEnd', ...(claude.cannotBlock ?? []).filter((event) => !EVENTS.includes(event))],
  matchAll: ['*'],
  descriptiveKeys: ['statusMessage', 'description', 'comment', '_comment'],
  groups: () => D.array(group),
  sample: '[{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }]',
  subjectsOf: (event) => ([...GUARD_EVENTS, 'PostToolUse'].includes(event) ? TOOLS : undefined),
  commandKeyOf: ({ type, args }) => (type === 'command' && args === undefined ? 'command' : undefined),
  variable,
  pathStarts: { project: '"$(git rev-parse --show-toplevel)"/', plugin: '"$CLAUDE_PLUGIN_ROOT"/' },
  failsClosed: ({ onFailure }) => onFailure === 'block',
};

export const hooksFile: Reader = {
  profile: defineProfile({
    name: 'codex-hooks',
    fields: { description: F.descriptive(D.nullable(D.string)), hooks: F.holding('hooks', F.jsonMap) },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-hook', happens: NO_HOOKS },
  hooks: { events, onMalformed: NO_HOOKS },
};
