import { withBounds, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';
import type { Metadata } from '../reader.js';
import { ALIASES, TOOL_NAMES, TOOL_PATTERN, tools } from './tools.js';

const { about, descriptive } = F;

const tool = D.refine(
  D.string,
  (name) => TOOL_NAMES.includes(name) || ALIASES.has(name) || TOOL_PATTERN.test(name),
  'a tool of Gemini CLI, such as read_file, replace, run_shell_command or mcp_server_tool',
);

const NAME = /^[a-z0-9_-]+$/;
const name = withBounds(
  D.refine(F.name, (value) => NAME.test(value), 'lower-case letters, digits, - and _'),
  { pattern: NAME.source },
);

const strings = D.array(D.string);
const server = D.struct({
  command: D.string,
  args: strings,
  env: D.record(D.string),
  cwd: D.string,
  url: D.string,
  http_url: D.string,
  headers: D.record(D.string),
  tcp: D.string,
  type: D.literal('sse', 'http'),
  timeout: D.number,
  trust: D.boolean,
  description: D.string,
  include_tools: strings,
  exclude_tools: strings,
  auth: F.jsonMap,
});

const LOCAL_KEYS = ['tools', 'mcp_servers', 'model', 'temperature', 'max_turns', 'timeout_mins'] as const;
const CARD_KEYS = ['agent_card_url', 'agent_card_json'] as const;

export function isRemote(metadata: Metadata): boolean {
  return metadata.kind === undefined ? CARD_KEYS.some((key) => key in metadata) : metadata.kind === 'remote';
}

const reads = ['kind', ...CARD_KEYS] as const;

export const geminiAgent = defineProfile({
  name: 'gemini-agent',
  closed: true,
  fields: {
    name: D.required(name),
    description: F.description,
    kind: about('Whether it runs here, or is reached over the network.', D.literal('local', 'remote')),
    display_name: about(
      'What the user sees it called.',
      descriptive(withMeaning(D.string, { freeText: true })),
    ),
    tools: about(
      "The only tools that it gets. Without the list, it gets its parent's.",
      F.allowList(D.array(tool), tools),
    ),
    mcp_servers: about('Servers whose tools it gets, by name.', F.holding('servers', D.record(server))),
    model: about("The model that runs it. The default is its parent's.", F.holding('model', D.string)),
    temperature: about('How much its answers vary.', descriptive(D.number)),
    max_turns: about('The most turns that it may take. The default is 30.', F.ceiling),
    timeout_mins: about('The most minutes that it may run. The default is 10.', F.ceiling),
    agent_card_url: about("Where a remote agent's card is fetched from.", F.text),
    agent_card_json: about("A remote agent's card, as JSON text.", F.text),
    auth: about(
      'How to sign in to a remote agent. A value that starts with ! is run as a command.',
      F.holding('command', F.jsonMap),
    ),
  },
  rules: [
    {
      field: 'description',
      reads,
      code: 'missing-field',
      holds: (metadata) => 'description' in metadata || isRemote(metadata),
      expected: 'a non-empty string',
      hint: 'This key is required. Add it.',
    },
    {
      field: 'kind',
      reads,
      holds: (metadata) => !isRemote(metadata) || CARD_KEYS.filter((key) => key in metadata).length === 1,
      expected: 'either "agent_card_url" or "agent_card_json" in a remote agent',
    },
    ...LOCAL_KEYS.map((field) => ({
      field,
      reads,
      holds: (metadata: Metadata) => !(field in metadata && isRemote(metadata)),
      expected: 'this key only in a local agent',
    })),
    ...[...CARD_KEYS, 'auth' as const].map((field) => ({
      field,
      reads,
      holds: (metadata: Metadata) => !(field in metadata) || isRemote(metadata),
      expected: 'this key only in a remote agent',
    })),
  ],
});

/** Where a value is not text, the host takes the rest of its line, so only a missing key costs the skill. */
const anyValue = withMeaning(D.json, { freeText: true });

export const geminiSkill = defineProfile({
  name: 'gemini-skill',
  fields: {
    name: D.required(about('What it is called.', anyValue)),
    description: D.required(about('What it does, and when to use it.', descriptive(anyValue))),
  },
});
