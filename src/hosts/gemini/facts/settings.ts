// Settings, policies and manifests that Gemini CLI refuses or ignores.
import { FILE_START } from '../../../core/diagnostics/fault.js';
import { MAX_DIAGNOSTICS } from '../../../core/diagnostics/locate.js';
import { childOf, type Node } from '../../../core/header/tree.js';
import { restricts } from '../../../core/near-miss/misspelled.js';
import type { ExampleFiles, Fact, Match } from '../../fact.js';
import { BYTE_ORDER_MARK, ignoredKeys } from '../../mistakes.js';
import { atFile, atKey, someBelow } from '../../places.js';
import type { Reading } from '../../reader.js';
import { describeRefusal, REWRITE_VALUE } from '../../refusals.js';
import { ignoredLimits, pairsIn } from '../../servers.js';
import { ignoredStrays } from '../../stray-keys.js';
import { RUN } from '../evidence.js';
import { extensionWith, guardWith, inProject, inSettings, isGuarded, notes, SETTINGS } from '../examples.js';
import {
  generatedSettings,
  isPolicyLoaded,
  manifest,
  NO_START,
  NOT_INSTALLED,
  policy,
  serversOf,
  settings,
} from '../settings.js';
import { SERVER_KEYS } from '../table.js';
import { SHELL } from '../tools.js';

/** The keys of its first format that restrict, each with its place now. */
const MOVED_RESTRICTIONS: Readonly<Record<string, string>> = {
  excludeTools: 'tools.exclude',
  coreTools: 'tools.core',
  sandbox: 'tools.sandbox',
  allowMCPServers: 'mcp.allowed',
  excludeMCPServers: 'mcp.excluded',
};

const MOVED: Readonly<Record<string, string>> = {
  ...MOVED_RESTRICTIONS,
  allowedTools: 'tools.allowed',
  contextFileName: 'context.fileName',
  fileFiltering: 'context.fileFiltering',
  includeDirectories: 'context.includeDirectories',
  theme: 'ui.theme',
};

function isSet(node: Node): boolean {
  return node.kind === 'list' ? node.items.length > 0 : node.kind === 'map' || Boolean(node.value);
}

/** Its docs name a key by its dotted path, which some authors then write as it stands. */
function misplacedKeys({ source: { root } }: Reading): Match[] {
  const places = Object.values(MOVED);
  return root.pairs.flatMap(({ key, keyAt: at, value }) => {
    const place = Object.hasOwn(MOVED, key) ? MOVED[key] : places.find((each) => each === key);
    if (place === undefined) return [];
    const [section = '', name = ''] = place.split('.');
    const isThereToo = pairsIn(childOf(root, section)).some((pair) => pair.key === name);
    const isLost = Object.values(MOVED_RESTRICTIONS).includes(place) && isSet(value) && !isThereToo;
    return {
      at,
      message: `Gemini CLI ignores "${key}" at the top of the file.`,
      remedy: `Move its value to "${name}" inside "${section}".`,
      effect: isLost ? undefined : 'harmless',
    };
  });
}

const IGNORED_LIMITS = ignoredLimits(
  serversOf,
  ['includeTools', 'excludeTools'],
  'Use "includeTools" or "excludeTools", or name the server in "mcp.excluded".',
);

const PERMISSIONS = ignoredKeys(['permissions'], 'by Gemini CLI', (_, value) =>
  pairsIn(value).some((pair) => /^(deny|ask)$/.test(pair.key) && isSet(pair.value))
    ? { effect: 'loses-restriction' }
    : true,
);

/** It moves these to their new places by itself. */
const atMigratedKey = atKey([
  'tools.approvalMode',
  'general.disableAutoUpdate',
  'general.disableUpdateNag',
  'context.fileFiltering.disableFuzzySearch',
  ...['codebaseInvestigatorSettings', 'cliHelpAgentSettings', 'plan'].map((key) => `experimental.${key}`),
]);

/** It fills in variables first, and then takes such text for the boolean or the number that it spells. */
const CONVERTED = /^"(true|false|-?[\d.]+|[^"]*\$[^"]*)"$/i;

function wrongValues(reading: Reading): Match[] {
  const { source, sections, text } = reading;
  return generatedSettings
    .ignoredValues(source.root)
    .filter(({ at }) => !at || !CONVERTED.test(text.slice(at.start, at.end)))
    .slice(0, MAX_DIAGNOSTICS)
    .map((fault) => {
      const isLost = sections.some(({ prefix, node, fields }) =>
        node.pairs.some(
          ({ key, value }) =>
            value === fault.at && prefix !== '' && restricts(fields.get(key)?.meaning ?? {}, value),
        ),
      );
      const { at, field, expected } = fault;
      return {
        at,
        field,
        expected,
        message: describeRefusal(fault, source.root),
        effect: isLost ? 'loses-restriction' : undefined,
      };
    });
}

function shellStays(...bad: readonly (object | string)[]) {
  return inSettings(
    bad,
    `// No shell.\n{ "tools": { "exclude": ["${SHELL}"] } }`,
    inProject({ started: true, forbiddenRan: false }),
  );
}

function notInstalled(...bad: readonly ExampleFiles[]) {
  return { bad, good: extensionWith({}), trial: inProject({ pluginLoaded: true }, { plugin: 'kit' }) };
}

function policyFile(): ExampleFiles {
  return {
    '.gemini/policies/shell.toml': `[[rule]]\ntoolName = "${SHELL}"\ndecision = "deny"\npriority = 900\n`,
  };
}

const ROW = { seen: RUN, in: [settings] };

export const settingsFacts: readonly Fact[] = [
  {
    id: 'broken-settings-stop-it',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-file',
    message:
      'It refuses to start if settings.json is broken. A comment is fine, but a trailing comma is not.',
    examples: () => shellStays(`{ "tools": { "exclude": ["${SHELL}"], } }`),
  },
  {
    id: 'bom-stops-it',
    ...ROW,
    ...BYTE_ORDER_MARK,
    happens: NO_START,
    examples: () => shellStays(`\uFEFF{ "tools": { "exclude": ["${SHELL}"] } }`),
  },
  {
    id: 'empty-settings-stop-it',
    summary: 'An empty settings.json stops every session.',
    ...ROW,
    code: 'invalid-settings',
    effect: 'loses-file',
    when: atFile(({ text }) => text.trim() === ''),
    message: 'This file is empty.',
    happens: NO_START,
    remedy: 'Write {}, or remove the file.',
    examples: () => shellStays(''),
  },
  {
    id: 'wrong-value-does-not-apply',
    ...ROW,
    code: 'invalid-settings',
    effect: 'harmless',
    when: wrongValues,
    message: 'A value has the wrong type.',
    happens: 'every start prints a warning, and the value may not apply',
    remedy: REWRITE_VALUE,
    examples: () => shellStays({ tools: { exclude: SHELL } }),
  },
  {
    id: 'key-has-moved',
    ...ROW,
    code: 'ignored-field',
    effect: 'loses-restriction',
    when: misplacedKeys,
    message:
      'It ignores the keys of its old format, such as "excludeTools" and "coreTools", and a key with a dot in it.',
    remedy: 'Move each value to its place.',
    examples: () =>
      shellStays({ excludeTools: [SHELL] }, { coreTools: ['read_file'] }, { 'tools.exclude': [SHELL] }),
  },
  {
    id: 'unknown-key',
    ...ROW,
    ...ignoredStrays({
      servers: { of: serversOf, keys: SERVER_KEYS },
      reportedBy: [misplacedKeys, PERMISSIONS.when, atMigratedKey, IGNORED_LIMITS.when],
    }),
    examples: () => shellStays({ tools: { deny: [SHELL] } }),
  },
  {
    id: 'permissions-are-another-hosts',
    ...ROW,
    ...PERMISSIONS,
    remedy: 'Use "tools.exclude" and "tools.allowed", with its own names for the tools.',
    examples: () => shellStays({ permissions: { deny: [SHELL] } }),
  },
  {
    id: 'admin-settings-are-remote',
    ...ROW,
    ...ignoredKeys(['admin'], "in a file, since only an administrator's console sets it", () => ({
      effect: 'may-lose-restriction',
    })),
    remedy: 'Use the keys under "security" and "mcp".',
    examples: () =>
      inSettings(
        [{ ...notes(), admin: { mcp: { enabled: false } } }],
        { ...notes(), mcp: { excluded: ['notes'] } },
        inProject({ serverTools: [] }),
      ),
  },
  {
    id: 'limit-of-another-host',
    seen: RUN,
    in: [settings, manifest],
    ...IGNORED_LIMITS,
    examples: () =>
      inSettings(
        [notes({ disabled: true }), notes({ disabled_tools: ['save'] })],
        notes({ excludeTools: ['save'] }),
        inProject({ serverTools: ['find'] }),
      ),
  },
  {
    id: 'project-policies-are-off',
    seen: RUN,
    in: [policy],
    code: 'not-loaded',
    effect: 'loses-restriction',
    when: (reading) => {
      const { root } = reading.source;
      if (root.pairs.length === 0 || isPolicyLoaded(reading)) return [];
      const restrictsCalls = someBelow(
        root,
        (node) => node.kind === 'scalar' && /^(deny|ask_user)$/.test(node.text),
      );
      return [
        { at: root.pairs[0]?.keyAt ?? FILE_START, effect: restrictsCalls ? undefined : 'may-lose-file' },
      ];
    },
    message: "None of these rules applies, because Gemini CLI does not load a project's policies by itself.",
    remedy:
      'Add "policyPaths": [".gemini/policies"] to .gemini/settings.json. That takes the place of the user\'s own folder of policies, unless you list it too.',
    examples: () => ({
      ...shellStays(),
      bad: policyFile(),
      good: { ...policyFile(), [SETTINGS]: { policyPaths: ['.gemini/policies'] } },
    }),
  },
  {
    id: 'extension-needs-name-and-version',
    seen: RUN,
    code: 'invalid-manifest',
    effect: 'loses-file',
    message:
      'It skips an extension that has no version, or whose name has more than letters, digits and dashes.',
    examples: () => notInstalled(extensionWith({ version: undefined }), extensionWith({ name: 'my_kit' })),
  },
  {
    id: 'bom-voids-extension',
    seen: RUN,
    in: [manifest],
    ...BYTE_ORDER_MARK,
    happens: NOT_INSTALLED,
    examples: () =>
      notInstalled(extensionWith({}, { 'gemini-extension.json': '\uFEFF{ "name": "kit", "version": "1" }' })),
  },
  {
    id: 'manifest-holds-no-hooks',
    seen: RUN,
    in: [manifest],
    ...ignoredKeys(['hooks'], "in an extension's manifest", (_, value) =>
      value.kind === 'map' && childOf(value, 'BeforeTool') ? { effect: 'loses-restriction' } : true,
    ),
    remedy: 'Put the hooks in hooks/hooks.json, which is the only place where it looks.',
    examples: () => ({
      bad: extensionWith(guardWith()),
      good: extensionWith({}, { 'hooks/hooks.json': guardWith() }),
      trial: isGuarded({ plugin: 'kit' }),
    }),
  },
];
