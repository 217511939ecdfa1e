// What a plugin's manifest and its entry in a marketplace can both say. Run: 2.1.358.
import type { Capability } from '../../authority/capability.js';
import { isStrings, plainValue } from '../../authority/values.js';
import { type Decoder, decoder, run, shapeOf, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { anyOf } from '../../core/decoders/shape.js';
import { joinPath } from '../../core/file-tree.js';
import { childOf } from '../../core/header/tree.js';
import * as F from '../fields.js';
import { inlineCommands } from '../inline-commands.js';
import { bounded, declaredPath } from '../manifest-paths.js';
import { innerPath, KINDS_BY_KEY, pathsUnder, textAt } from '../manifests.js';
import { type Check, nodeAt, type Reader, type Reading } from '../reader.js';
import { skill } from './definitions.js';
import { server } from './servers.js';
import { TOOLS_IN } from './tools.js';

export const NOTHING_LOADS = 'nothing of the plugin loads';

const strings = D.array(D.string);

export const name = F.withHint(
  'Use only letters, digits and dashes, as in my-plugin.',
  D.refine(D.string, (text) => /^[^\s:/\\@]+$/.test(text), 'a name without spaces, colons, slashes or @'),
);

export const person = F.withHint(
  'Write it as { "name": "…" }.',
  D.struct({ name: D.required(D.string), email: D.string }),
);

/** The keys that tell people about a plugin, as the host wants them. */
export const TYPED_DETAILS: Readonly<Record<string, Decoder<unknown>>> = {
  author: person,
  homepage: D.refine(D.string, (url) => /^[a-z][\w+.-]*:/i.test(url), 'a URL'),
  description: D.string,
  license: D.string,
  repository: F.withHint('Write only its URL.', D.string),
  keywords: F.withHint('Write it as ["a", "b"].', strings),
};

/** Unlike a union, it reports what is wrong with a single item in that item's own words. */
function oneOrMore(item: Decoder<unknown>): Decoder<unknown> {
  const list = bounded(D.array(item));
  return decoder('a path or a list', anyOf(shapeOf(item), shapeOf(list)), (node) =>
    run(node.kind === 'list' ? list : item, node),
  );
}

function fileEndingIn(ending: RegExp, expected: string): Decoder<string> {
  return D.refine(declaredPath(), (path) => ending.test(path), `the path of ${expected}`);
}

const agentFiles = F.withHint(
  'List each file, as in ["./agents/reviewer.md"]. If they are all in ./agents, remove the key.',
  fileEndingIn(/\.md$/, 'a .md file'),
);

const hookFile = F.withHint(
  'Name the file itself. If it is ./hooks/hooks.json, remove the key.',
  fileEndingIn(/\.json$/, 'a .json file'),
);

const serverFile = D.union(
  fileEndingIn(/\.(json|mcpb|dxt)$/, 'a .json file'),
  D.refine(D.string, (url) => /^https?:.*\.(mcpb|dxt)$/.test(url), 'the URL of a bundle'),
);

// The host takes empty content for none.
const command = D.refine(
  D.struct({ source: declaredPath(), content: D.string, allowedTools: strings }),
  ({ source, content }) => (source === undefined) === Boolean(content),
  'a command with either "source" or "content"',
);

export const COMPONENTS = {
  name: D.required(name),
  version: F.descriptive(D.string),
  ...Object.fromEntries(
    ['skills', 'outputStyles', 'themes', 'workflows'].map((key) => [key, oneOrMore(declaredPath())]),
  ),
  agents: oneOrMore(agentFiles),
  commands: D.union(oneOrMore(declaredPath()), bounded(D.record(command))),
  hooks: F.holding('hooks', oneOrMore(D.union(hookFile, F.jsonMap))),
  mcpServers: F.holding('servers', oneOrMore(D.union(serverFile, D.record(server)))),
  lspServers: F.holding('servers', oneOrMore(D.union(declaredPath(), F.jsonMap))),
  monitors: F.holding('command', D.union(D.string, D.array(D.json))),
  channels: D.array(D.json),
  dependencies: withMeaning(
    F.withHint(
      'List the names of the plugins, as in ["a", "b"].',
      D.array(D.union(D.string, D.struct({ name: D.required(D.string), marketplace: D.string }))),
    ),
    {
      refersTo: 'plugin',
    },
  ),
  userConfig: D.record(
    D.struct({
      type: D.required(D.literal('string', 'number', 'boolean', 'directory', 'file')),
      title: D.required(D.string),
      description: D.required(D.string),
    }),
  ),
  settings: F.jsonMap,
  defaultEnabled: D.boolean,
};

/** The text of an inline command is compared as a command, so the rest of `commands` is compared without it. */
function effective({ commands, ...rest }: Reading['values'], reading: Reading): Reading['values'] {
  const node = nodeAt(reading, 'commands');
  if (node?.kind !== 'map') return { ...rest, commands };
  const sources = node.pairs.flatMap(({ key, value }) =>
    childOf(value, 'source') ? [[key, textAt(value, 'source')]] : [],
  );
  return { ...rest, commands: Object.fromEntries(sources) };
}

export function grantsOfCommands(reading: Reading): Capability[] {
  const commands = nodeAt(reading, 'commands');
  return (commands?.kind === 'map' ? commands.pairs : []).flatMap(({ key, value }): Capability[] => {
    const at = value.kind === 'map' ? childOf(value, 'allowedTools') : undefined;
    const items = at && plainValue(at);
    const tools = TOOLS_IN.skillGrant;
    return isStrings(items)
      ? [
          {
            kind: 'permission',
            id: `commands.${key}`,
            field: 'commands',
            at,
            items,
            tools,
            vocabulary: tools.names ?? [],
          },
        ]
      : [];
  });
}

export const missingPaths: Check = (reading) => {
  const { tree, role, source, failedKeys, sections } = reading;
  const folder = role.home?.plugin === undefined ? undefined : role.home.folder;
  if (!tree || folder === undefined || tree.resolve(folder).kind !== 'folder') return [];
  return Object.keys(KINDS_BY_KEY).flatMap((key) =>
    (failedKeys.includes(key) ? [] : pathsUnder(source.root, key)).flatMap(({ text, at }) => {
      const path = joinPath(folder, innerPath(text) ?? '');
      const { kind, links } = tree.resolve(path);
      const isMissing = kind === 'unknown' && links.length === 0 && !text.includes('://');
      if (!isMissing && !(key === 'skills' && kind === 'file')) return [];
      return {
        code: 'invalid-manifest',
        at,
        field: (sections[0]?.prefix ?? '') + key,
        expected: isMissing ? 'a path that exists' : 'the path of a folder',
        message: isMissing
          ? `This path does not exist, so Claude Code does not load these "${key}".`
          : 'This path names a file, but Claude Code loads skills only from folders.',
        hint: isMissing ? 'Correct the path, or remove it.' : 'Name the folder that holds SKILL.md.',
        severity: isMissing && tree.isIgnored?.(path) ? 'warning' : undefined,
      } as const;
    }),
  );
};

/** The parts of a reader that follow from `COMPONENTS`. */
export const readsComponents = {
  format: 'json',
  effective,
  capabilities: grantsOfCommands,
  parts: (reading) => inlineCommands(reading, skill),
} as const satisfies Partial<Reader>;
