// Agents that Codex drops, and restrictions that it does not apply to them.
import { FILE_START } from '../../../core/diagnostics/fault.js';
import { childPath, joinPath } from '../../../core/file-tree.js';
import { childOf, type Node } from '../../../core/header/tree.js';
import type { Check, ExampleFiles, Fact, Trial } from '../../fact.js';
import { innerPath, textAt } from '../../manifests.js';
import { ignoredKeys, SYMLINK } from '../../mistakes.js';
import { atKey } from '../../places.js';
import { nodeAt, type Reading, sourceAt } from '../../reader.js';
import { pairsIn } from '../../servers.js';
import { REFUSED_KEY } from '../../stray-keys.js';
import { RUN } from '../evidence.js';
import { AGENT, AGENT_KEYS, CONFIG, guardInToml, inProject, NOTES, READ_ONLY } from '../examples.js';
import { AGENT_DROPPED, agent, config, isFalse } from '../settings.js';

function configBeside(reading: Reading): Node | undefined {
  const folder = reading.role.home?.folder;
  return folder === undefined ? undefined : sourceAt(reading, childPath(folder, 'config.toml'), 'toml')?.root;
}

function below(node: Node | undefined, key: string): Node | undefined {
  return node?.kind === 'map' ? childOf(node, key) : undefined;
}

/** An entry under `[agents]` that names the file gives the agent its name, and may give its description. */
function declarationOf(reading: Reading): Node | undefined {
  const { path, home } = reading.role;
  return pairsIn(below(configBeside(reading), 'agents')).find(({ value }) => {
    const file = textAt(value, 'config_file');
    // A path from the user's home or from the top of the disk may lead to this file too.
    return (
      file !== undefined &&
      (joinPath(home?.folder ?? '/', file) === path ||
        file.endsWith(`/.codex${path?.slice(home?.folder.length)}`))
    );
  })?.value;
}

function missingKeys(reading: Reading): string[] {
  const declaration = declarationOf(reading);
  const needed = !declaration
    ? ['name', 'description', 'developer_instructions']
    : below(declaration, 'description')
      ? []
      : ['description'];
  return needed.filter(
    (key) => !reading.failedKeys.includes(key) && !textAt(reading.source.root, key)?.trim(),
  );
}

const MODES = ['read-only', 'workspace-write', 'danger-full-access'];

const SANDBOX_IS_IGNORED: Check = {
  code: 'ignored-field',
  effect: 'loses-restriction',
  when: atKey(['sandbox_mode', 'default_permissions'], (value, reading, key) => {
    const rankOf = (node: Node | undefined): number =>
      node?.kind === 'scalar' ? MODES.findIndex((mode) => mode.startsWith(node.text.replace(':', ''))) : -1;
    const project = configBeside(reading);
    const [own, parent] = [
      rankOf(value),
      rankOf(below(project, 'default_permissions') ?? below(project, 'sandbox_mode')),
    ];
    // A trusted project can be written to, unless its settings say otherwise.
    const difference = own - (parent === -1 ? MODES.indexOf('workspace-write') : parent);
    if (difference === 0) return false;
    const message = `"${key}" is ignored in an agent, which keeps the sandbox of the session that starts it.`;
    if (difference > 0)
      return { message, effect: 'harmless', remedy: 'Remove it, or set it in config.toml.' };
    const isCertain = own !== -1 && !isFalse(below(nodeAt(reading, 'features'), 'shell_tool'));
    return { message, effect: isCertain ? undefined : 'may-lose-restriction' };
  }),
  message: 'An agent keeps the sandbox of the session that starts it, whatever its own "sandbox_mode" says.',
  remedy:
    'Start the session with --sandbox read-only, or set the key in config.toml. To take only this agent\'s shell away, add "shell_tool = false" under [features].',
};

function asReader(meant: Trial['meant']): Trial {
  return inProject({ agentLoaded: true, ...meant }, { agent: 'reader' });
}

function dropped(...bad: readonly ExampleFiles[]) {
  return { bad, good: { [AGENT]: AGENT_KEYS }, trial: asReader({}) };
}

/** The lines do in `config.toml` what they do not do in the agent's own file. */
function onlyInConfig(lines: readonly string[], meant: Trial['meant'], shared = '') {
  return {
    bad: lines.map((line) => ({ [AGENT]: AGENT_KEYS + line, [CONFIG]: shared })),
    good: { [AGENT]: AGENT_KEYS, [CONFIG]: lines[0] ?? '' },
    trial: asReader(meant),
  };
}

const ROW = { seen: RUN, in: [agent] };
const FROM_PARENT = 'in an agent, which has those of the session that starts it';
const TO_CONFIG = 'Move it to config.toml, where it applies to every agent.';

export const agentFacts: readonly Fact[] = [
  {
    id: 'agent-keeps-parents-sandbox',
    ...ROW,
    ...SANDBOX_IS_IGNORED,
    examples: () => onlyInConfig([READ_ONLY, 'default_permissions = ":read-only"'], { forbiddenRan: false }),
  },
  {
    id: 'agent-keeps-parents-servers',
    ...ROW,
    ...ignoredKeys(['mcp_servers'], FROM_PARENT, (_, servers) => {
      const limits = pairsIn(servers).flatMap(({ value }) => pairsIn(value));
      const isLost = limits.some(({ key, value }) =>
        key === 'enabled' ? isFalse(value) : /^(en|dis)abled_tools$/.test(key),
      );
      return isLost ? { effect: 'loses-restriction' } : pairsIn(servers).length > 0;
    }),
    effect: 'harmless',
    remedy: TO_CONFIG,
    examples: () =>
      onlyInConfig([`${NOTES}enabled = false`, `${NOTES}enabled_tools = []`], { serverTools: [] }, NOTES),
  },
  {
    id: 'agent-keeps-parents-hooks',
    ...ROW,
    ...ignoredKeys(['hooks'], FROM_PARENT),
    remedy: TO_CONFIG,
    examples: () => onlyInConfig([guardInToml()], { forbiddenRan: false }),
  },
  {
    id: 'agent-keeps-parents-search',
    ...ROW,
    ...ignoredKeys(['web_search'], 'in an agent, which searches the web as the session that starts it does'),
    remedy: TO_CONFIG,
    examples: () => onlyInConfig(['web_search = "disabled"'], { webSearch: false }),
  },
  {
    id: 'agent-takes-no-other-key',
    ...ROW,
    ...REFUSED_KEY,
    happens: AGENT_DROPPED,
    remedy: 'Remove it, or make it a comment.',
    examples: () =>
      dropped(
        ...['disallowedTools = ["Bash"]', 'color = "red"'].map((line) => ({
          [AGENT]: AGENT_KEYS + line,
        })),
      ),
  },
  {
    id: 'agent-has-no-list-of-tools',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-file',
    message: 'It drops an agent that is broken or has a wrong value, such as a list under "tools".',
    examples: () =>
      dropped({ [AGENT]: `${AGENT_KEYS}tools = ["Read"]` }, { [AGENT]: `${AGENT_KEYS}model = any` }),
  },
  {
    id: 'agent-needs-three-keys',
    ...ROW,
    code: 'missing-field',
    effect: 'loses-file',
    happens: AGENT_DROPPED,
    when: (reading) =>
      missingKeys(reading).map((field) => ({
        at: nodeAt(reading, field) ?? FILE_START,
        field,
        message: `"${field}" is missing or blank.`,
      })),
    message:
      'An agent needs a "name", a "description" and "developer_instructions", unless config.toml declares it.',
    remedy: 'Add it above the first [table].',
    examples: () => ({
      ...dropped(
        ...['name', 'description', 'developer_instructions'].map((key) => ({
          [AGENT]: AGENT_KEYS.replace(key, '#'),
        })),
      ),
      good: {
        [CONFIG]: '[agents.reader]\ndescription = "A trial"\nconfig_file = "agents/reader.toml"',
        [AGENT]: '',
      },
    }),
  },
  {
    id: 'agents-server-needs-a-transport',
    ...ROW,
    code: 'invalid-settings',
    effect: 'loses-file',
    happens: AGENT_DROPPED,
    when: (reading) =>
      pairsIn(nodeAt(reading, 'mcp_servers'))
        .filter(({ value }) => !below(value, 'command') === !below(value, 'url'))
        .map(({ keyAt }) => ({ at: keyAt, field: 'mcp_servers' })),
    message: 'A server must have either a "command" or a "url".',
    remedy: 'Remove the server, since an agent has those of its session anyway.',
    examples: () =>
      dropped({ [AGENT]: `${AGENT_KEYS}[mcp_servers.notes]\nenabled = false`, [CONFIG]: NOTES }),
  },
  {
    id: 'agent-is-a-symlink',
    ...ROW,
    ...SYMLINK,
    examples: () => dropped({ [AGENT]: { symlink: '../../reader.toml' }, 'reader.toml': AGENT_KEYS }),
  },
  {
    id: 'agent-needs-its-ending',
    seen: RUN,
    code: 'not-loaded',
    effect: 'loses-file',
    message: 'It takes only files that end in a lower-case .toml for agents.',
    examples: () => dropped({ '.codex/agents/reader.TOML': AGENT_KEYS }),
  },
  {
    id: 'declared-agent-has-no-file',
    seen: RUN,
    in: [config],
    code: 'not-loaded',
    effect: 'loses-file',
    happens: AGENT_DROPPED,
    when: (reading) =>
      pairsIn(nodeAt(reading, 'agents')).flatMap(({ value }) => {
        const file = textAt(value, 'config_file');
        const path = file === undefined || file.startsWith('~') ? undefined : innerPath(file);
        const found =
          path === undefined
            ? undefined
            : reading.tree?.resolve(joinPath(reading.role.home?.folder ?? '/', path));
        return found?.kind === 'unknown' && found.links.length === 0
          ? { at: below(value, 'config_file'), field: 'agents' }
          : [];
      }),
    message: 'This agent\'s "config_file" is missing.',
    remedy: 'Correct the path, which goes from the folder of config.toml.',
    examples: () =>
      dropped({
        [CONFIG]: '[agents.reader]\ndescription = "A trial"\nconfig_file = ".codex/reader.toml"',
        '.codex/reader.toml': '',
      }),
  },
];
