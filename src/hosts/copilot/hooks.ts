// What Copilot CLI calls the parts of its hooks. It takes its own spelling of an event, and Claude Code's.
import { type Decoder, decoder, run } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { ANY } from '../../core/decoders/shape.js';
import { childOf } from '../../core/header/tree.js';
import { events as claude } from '../claude/hooks.js';
import * as F from '../fields.js';
import { projectOf } from '../hooks/scripts.js';
import type { HostHooks, Subjects } from '../hooks/table.js';
import { textAt } from '../manifests.js';
import generated from './generated.json' with { type: 'json' };

const { names } = generated;

function inBothSpellings(...events: readonly string[]): string[] {
  return names.events.filter((event) => events.includes(event.charAt(0).toLowerCase() + event.slice(1)));
}

const GUARDS = inBothSpellings('preToolUse', 'permissionRequest');

/** Each holds a command line. The last three are VS Code's. */
const SHELL_KEYS = ['bash', 'powershell', 'command', 'linux', 'osx', 'windows'];

const seconds = D.refine(D.number, (value) => value > 0, 'a number above 0');
const texts = D.array(D.string);

/** The package has no schema for a hook, so `npm run test:hosts` holds these types against the program. */
function entries(event: string): Decoder<unknown> {
  const hasMatcher = names.eventsWithMatchers.includes(event);
  const matcher = hasMatcher ? F.withHint('For every call, leave the key out.', D.nonEmptyString) : D.json;
  const common = { matcher, timeout: seconds, timeoutSec: seconds };
  const isAuthorizing = GUARDS.includes(event) || /^premcp/i.test(event);
  const url = isAuthorizing
    ? D.refine(D.string, (text) => /^https:/i.test(text), 'a URL that starts with https:')
    : D.refine(D.string, (text) => /^https?:/i.test(text), 'a URL');
  const command = D.refine(
    D.struct({
      ...common,
      ...Object.fromEntries([...SHELL_KEYS, 'exec', 'cwd'].map((key) => [key, D.string])),
      args: texts,
      env: D.record(D.string),
    }),
    (values) => 'exec' in values !== SHELL_KEYS.some((key) => key in values),
    'a hook with "bash", "powershell" or "command", or else with "exec"',
  );
  const typed = D.discriminatedUnion('type', {
    command,
    http: D.struct({ ...common, url: D.required(url), headers: D.record(D.string), allowedEnvVars: texts }),
    ...(names.eventsWithPrompts.includes(event) && {
      prompt: D.struct({ prompt: D.required(D.nonEmptyString) }),
    }),
  });
  const handler = decoder<unknown>('a hook', ANY, (node) =>
    run<unknown>(childOf(node, 'type') ? typed : command, node),
  );
  const group = D.struct({ hooks: D.array(handler) });
  const groupWithMatcher = D.struct({ matcher, hooks: D.array(handler) });
  return D.array(
    decoder<unknown>('a hook', ANY, (node) => {
      if (childOf(node, 'hooks')?.kind !== 'list') return run(handler, node);
      // It ignores a group's matcher that is no text.
      return run<unknown>(textAt(node, 'matcher') === undefined ? group : groupWithMatcher, node);
    }),
  );
}

const decoders = new Map<string, Decoder<unknown>>();

/** The table lacks the tools that it has only on Windows, with some models or with a user at the screen. */
const TOOLS = [
  ...names.tools,
  'powershell',
  'apply_patch',
  'str_replace_editor',
  'rg',
  'web_search',
  'ask_user',
];

/** A server's tool is named SERVER-TOOL. */
const OWN_NAMES: Subjects = { of: 'tool', names: TOOLS, others: /-/, isAnchored: true, refusesStar: true };

const CLAUDES_NAMES: Subjects = {
  of: 'tool',
  names: [...(claude.subjectsOf('PreToolUse')?.names ?? []), ...TOOLS],
  others: /-|^mcp__/,
  plainNames: /^[\w |-]+$/,
  isAnchored: true,
};

export const events: HostHooks = {
  all: names.events,
  tools: [...TOOLS, ...claude.tools],
  guards: ['preToolUse', ...GUARDS.filter((event) => event !== 'preToolUse')],
  restricting: [],
  // It skips those of Claude Code's events that it does not have.
  cannotBlock: [
    ...(claude.cannotBlock ?? []),
    ...inBothSpellings('sessionStart', 'sessionEnd', 'subagentStart', 'notification', 'errorOccurred'),
  ],
  matchAll: ['*', '**'],
  descriptiveKeys: claude.descriptiveKeys ?? [],
  groups: (event) => {
    const found = decoders.get(event) ?? entries(event);
    decoders.set(event, found);
    return found;
  },
  sample: '[{ "type": "command", "bash": "…" }]',
  subjectsOf: (event) => {
    if (!/^(pre|post)ToolUse$/i.test(event)) return undefined;
    return /^[A-Z]/.test(event) ? CLAUDES_NAMES : OWN_NAMES;
  },
  // Where a hook has a folder or arguments of its own, we do not work out what it starts.
  commandKeyOf: (handler) =>
    (handler.cwd ?? '.') === '.' && !('args' in handler)
      ? ['bash', 'command'].find((key) => key in handler)
      : undefined,
  variable: (name, reading) =>
    name === 'CLAUDE_PROJECT_DIR' ? { isSet: true, folder: projectOf(reading) } : undefined,
  pathStarts: { project: './', plugin: '"$PLUGIN_ROOT"/' },
  failsClosed: () => true,
};
