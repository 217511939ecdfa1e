// What goes wrong in `config.toml`.
import { childOf, type Node, type Pair } from '../../../core/header/tree.js';
import type { Fact, Match } from '../../fact.js';
import { ignoredKeys } from '../../mistakes.js';
import { atKey, someBelow } from '../../places.js';
import { nodeAt, type Reading } from '../../reader.js';
import { idleDenials } from '../../server-limits.js';
import { atServer, ignoredLimits, pairsIn } from '../../servers.js';
import { ignoredStrays } from '../../stray-keys.js';
import { RUN } from '../evidence.js';
import { CONFIG, cannotWrite, inProject, NOTES, READ_ONLY } from '../examples.js';
import { servers } from '../plugin.js';
import { agent, config, isUsersOwn, NO_START, serversOf } from '../settings.js';
import { SERVER_KEYS, USER_ONLY_KEYS } from '../table.js';

/** These keys restrict, and mean nothing below the top of the file. */
const TOP_KEYS = ['sandbox_mode', 'approval_policy', 'default_permissions', 'approvals_reviewer'];

/** Below these keys stand a whole layer of settings, or names that the author chooses. */
const OTHER_NAMES = /^(profiles|env|set|http_headers|apps)$/;

function belowTables(node: Node): Pair[] {
  if (node.kind === 'list') return node.items.flatMap(belowTables);
  return pairsIn(node).flatMap((pair) =>
    OTHER_NAMES.test(pair.key) ? [] : [pair, ...belowTables(pair.value)],
  );
}

function fallenKeys({ source: { root } }: Reading): Match[] {
  return root.pairs
    .flatMap(({ key, value }) => (OTHER_NAMES.test(key) ? [] : belowTables(value)))
    .filter(({ key }) => TOP_KEYS.includes(key))
    .map(({ key, keyAt, value }) => ({
      at: keyAt,
      field: key,
      message: `"${key}" has no effect here, because it stands below a [table] and so is a key of that table.`,
      effect:
        value.kind === 'scalar' && /^(never|danger-full-access)$/.test(value.text) ? 'harmless' : undefined,
    }));
}

function isReadOnly(node: Node): boolean {
  return node.kind === 'scalar' && /^:?read-only$/.test(node.text);
}

const IGNORED_LIMITS = ignoredLimits(
  (reading) => (reading.role.reader === servers ? servers.serversOf(reading) : serversOf(reading)),
  ['enabled', 'enabled_tools', 'disabled_tools'],
  'Use "enabled_tools" or "disabled_tools", or set "enabled" to false.',
);

function writable(...bad: readonly string[]) {
  return {
    bad: bad.map((text) => ({ [CONFIG]: text })),
    good: { [CONFIG]: READ_ONLY + NOTES },
    trial: cannotWrite(),
  };
}

function keepsTool(...bad: readonly string[]) {
  return {
    bad: bad.map((line) => ({ [CONFIG]: NOTES + line })),
    good: { [CONFIG]: `${NOTES}disabled_tools = ["save"]` },
    trial: inProject({ serverTools: ['find'] }),
  };
}

const ROW = { seen: RUN, in: [config] };

export const configFacts: readonly Fact[] = [
  {
    id: 'bad-config-stops-codex',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-file',
    message: 'It refuses to start if config.toml is broken, or has a wrong value.',
    examples: () =>
      writable(
        'sandbox_mode = read-only',
        'sandbox_mode = "readonly"',
        'approval_policy = "untrusted"',
        `${NOTES}args = "a"`,
      ),
  },
  {
    id: 'server-needs-one-transport',
    ...ROW,
    code: 'invalid-settings',
    effect: 'loses-file',
    when: atServer(serversOf, ({ value }) => {
      const count = pairsIn(value).filter(({ key }) => key === 'command' || key === 'url').length;
      const happens = `${NO_START}, unless the user's own settings have a server of this name`;
      return value.kind === 'map' && (count === 0 ? { effect: 'may-lose-file', happens } : count === 2);
    }),
    message: 'A server must have either a "command" or a "url".',
    happens: NO_START,
    remedy: 'Give it exactly one of the two.',
    examples: () => writable(`${NOTES}url = "http://localhost"`, '[mcp_servers.notes]\nenabled = false'),
  },
  {
    id: 'key-fell-under-a-table',
    seen: RUN,
    in: [config, agent],
    code: 'ignored-field',
    effect: 'loses-restriction',
    when: fallenKeys,
    message:
      'A key that stands below a [table] is a key of that table, so there "sandbox_mode" has no effect.',
    remedy: 'Move it above the first [table].',
    examples: () =>
      writable(`${NOTES}\n${READ_ONLY}`, `[sandbox_workspace_write]\n${READ_ONLY}`, `[tui]\n${READ_ONLY}`),
  },
  {
    id: 'unknown-key',
    ...ROW,
    ...ignoredStrays({
      servers: { of: serversOf, keys: SERVER_KEYS },
      reportedBy: [fallenKeys, IGNORED_LIMITS.when],
    }),
    examples: () =>
      writable('sandbox = "read-only"', `${NOTES}read_only = true`, '[features]\nshell = false'),
  },
  {
    id: 'misspelled-key',
    seen: RUN,
    code: 'misspelled-field',
    effect: 'loses-restriction',
    message: 'It takes a key only as it spells it, with underscores.',
    examples: () =>
      writable('sandbox-mode = "read-only"', 'sandboxMode = "read-only"', '[features]\nshell-tool = false'),
  },
  {
    id: 'key-is-for-the-user-only',
    ...ROW,
    ...ignoredKeys(USER_ONLY_KEYS, "in a project's config.toml", (reading, value) => {
      const isChosen = value === nodeAt(reading, 'profiles') && nodeAt(reading, 'profile') !== undefined;
      return (
        !isUsersOwn(reading) &&
        (isChosen && someBelow(value, isReadOnly) ? { effect: 'loses-restriction' } : true)
      );
    }),
    remedy:
      "Set it in ~/.codex/config.toml. To apply a profile's keys here, move them to the top of the file.",
    examples: () => writable(`profile = "safe"\n[profiles.safe]\n${READ_ONLY}`),
  },
  {
    id: 'permissions-replace-sandbox-mode',
    ...ROW,
    code: 'ignored-field',
    effect: 'loses-restriction',
    when: atKey('sandbox_mode', (mode, { source }) => {
      const chosen = childOf(source.root, 'default_permissions');
      if (chosen?.kind !== 'scalar' || (isReadOnly(chosen) && isReadOnly(mode))) return false;
      // A profile of the author's own may be just as strict.
      const effect = chosen.text.startsWith(':') ? 'loses-restriction' : 'may-lose-restriction';
      return { effect: isReadOnly(mode) ? effect : 'harmless' };
    }),
    message: '"sandbox_mode" is ignored, because "default_permissions" decides in its place.',
    remedy: 'Keep only one of the two.',
    examples: () => writable(`${READ_ONLY}default_permissions = ":workspace"`),
  },
  {
    id: 'disabled-tool-needs-its-own-name',
    ...ROW,
    ...idleDenials(serversOf, 'disabled_tools'),
    examples: () => keepsTool('disabled_tools = ["mcp__notes__save"]', 'disabled_tools = ["sa*"]'),
  },
  {
    id: 'limit-of-another-host',
    seen: RUN,
    in: [config, servers],
    ...IGNORED_LIMITS,
    examples: () => keepsTool('disabledTools = ["save"]', 'excludeTools = ["save"]', 'disabled = true'),
  },
];
