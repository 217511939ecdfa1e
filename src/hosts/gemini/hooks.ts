// What Gemini CLI calls the parts of its hooks, and how it reads an extension's file of them.

import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';
import { projectOf } from '../hooks/scripts.js';
import type { HostHooks, Subjects, Variable } from '../hooks/table.js';
import { NO_HOOKS } from '../mistakes.js';
import type { Reader, Reading } from '../reader.js';
import { EVENTS } from './table.js';
import { TOOL_NAMES } from './tools.js';

const TOOLS: Subjects = { of: 'tool', names: TOOL_NAMES, others: /^\^?(mcp_(?!_)|discovered_tool_)/ };

/** People expect these, from Claude Code or by analogy. Gemini CLI gives a hook its input on standard input. */
const EXPECTED =
  /^((CLAUDE_|GEMINI_)?TOOL_(INPUT|NAME)|(CLAUDE|GEMINI)_(PLUGIN|PROJECT|EXTENSION)_ROOT|extensionPath)$/;

function variable(name: string, reading: Reading): Variable | undefined {
  const { home } = reading.role;
  if (/^(GEMINI_CWD|(GEMINI|CLAUDE)_PROJECT_DIR)$/.test(name))
    return { isSet: true, folder: projectOf(reading) };
  if (name === 'extensionPath' && home?.plugin !== undefined) return { isSet: true, folder: home.folder };
  return EXPECTED.test(name) ? { isSet: false, name } : undefined;
}

/** Its schema of the settings takes more, but it skips a hook that is not of this shape when it comes to run them. */
const group = D.struct({
  matcher: D.nullable(D.string),
  hooks: D.required(
    D.array(D.struct({ type: D.required(D.literal('command')), command: D.required(D.nonEmptyString) })),
  ),
});

export const events: HostHooks = {
  all: EVENTS,
  tools: TOOL_NAMES,
  guards: ['BeforeTool'],
  restricting: ['BeforeAgent', 'BeforeToolSelection'],
  // Earlier versions had these in place of `hooksConfig`.
  otherKeys: ['enabled', 'disabled', 'notifications'],
  cannotBlock: ['Notification', 'PreCompress', 'SessionEnd', 'SessionStart'],
  matchAll: ['*'],
  // A hook's `name` is not among them, since the settings can switch a hook off by its name.
  descriptiveKeys: ['description', 'comment', '_comment'],
  groups: () => D.array(group),
  sample: '[{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }]',
  subjectsOf: (event) => (event === 'BeforeTool' || event === 'AfterTool' ? TOOLS : undefined),
  commandKeyOf: ({ type, args }) => (type === 'command' && args === undefined ? 'command' : undefined),
  variable,
  pathStarts: { project: '"$GEMINI_PROJECT_DIR"/', plugin: `"$\{extensionPath}"/` },
  // Every status above 1 refuses the call, and a shell that cannot start a script gives 126 or 127.
  failsClosed: () => true,
};

export const hooksFile: Reader = {
  profile: defineProfile({
    name: 'gemini-hooks',
    fields: {
      $schema: F.descriptive(D.json),
      description: F.descriptive(D.json),
      hooks: D.required(F.holding('hooks', F.jsonMap)),
    },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-hook', happens: NO_HOOKS },
  hooks: { events },
};
