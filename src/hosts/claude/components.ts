// What the keys mean that a plugin's manifest and its entry in a marketplace share.
import type { Capability } from '../../authority/capability.js';
import { isStrings, plainValue, valueAt } from '../../authority/values.js';
import { type Decoder, decoder, INTERNAL, run, shapeOf, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { childOf } from '../../core/header/tree.js';
import * as F from '../fields.js';
import type { Meanings, Overlay } from '../from-table.js';
import { inlineCommands } from '../inline-commands.js';
import { bounded, declaredPath } from '../manifest-paths.js';
import { DETAILS, textAt } from '../manifests.js';
import { nodeAt, type Reader, type Reading } from '../reader.js';
import { skill } from './definitions.js';
import { TOOLS_IN } from './tools.js';

export const NOTHING_LOADS = 'nothing of the plugin loads';

/** It also has the keys that authors write for other hosts and catalogues, so that a change to one passes the gate. */
export const details = defineProfile({ name: 'details', fields: DETAILS });

export const name: Overlay = () =>
  F.withHint(
    'Use only letters, digits and dashes, as in my-plugin.',
    D.refine(
      withMeaning(D.string, { declares: 'identity' }),
      (text) => /^[^\s:/\\@]+$/.test(text),
      'a name without spaces, colons, slashes or @',
    ),
  );

export const person: Overlay = (generated) =>
  F.descriptive(F.withHint('Write it as { "name": "…" }.', generated));

/** A string in this place is a path, which `path` reads. A list or a map may name only so many. */
function paths(path: Decoder<unknown>): Overlay {
  return (generated) => {
    // A list's items and a map's entries have one dotted path, and an entry that may be anything is no path.
    if (shapeOf(generated).kind === 'any') return generated;
    return decoder(generated[INTERNAL].expected, shapeOf(generated), (node) => {
      if (node.kind === 'scalar') return run(run(generated, node).ok ? path : generated, node);
      const counted = run(bounded<unknown>(node.kind === 'list' ? D.array(D.json) : F.jsonMap), node);
      return counted.ok ? run(generated, node) : counted;
    });
  };
}

function fileEndingIn(ending: RegExp, expected: string): Decoder<string> {
  return D.refine(declaredPath(), (path) => ending.test(path), `the path of ${expected}`);
}

const jsonFile = fileEndingIn(/\.json$/, 'a .json file');

const agentFile = F.withHint(
  'List each file, as in ["./agents/reviewer.md"]. If they are all in ./agents, remove the key.',
  fileEndingIn(/\.md$/, 'a .md file'),
);

const serverFile = D.union(
  fileEndingIn(/\.(json|mcpb|dxt)$/, 'a .json file'),
  D.refine(D.string, (url) => /^https?:.*\.(mcpb|dxt)$/.test(url), 'the URL of a bundle'),
);

/** Each of these keys takes one path, or a list of them. */
const oneOrMore = (keys: string): string => keys.replace(/\S+/g, '$& $&.*');

const refined =
  (holds: (value: unknown) => boolean, expected: string): Overlay =>
  (generated) =>
    D.refine(generated, holds, expected);

function hasUniqueNames(monitors: unknown): boolean {
  const names = Array.isArray(monitors) ? monitors.map((monitor) => valueAt(monitor, 'name')) : [];
  return new Set(names).size === names.length;
}

export const monitorList: Overlay = (generated) =>
  withMeaning(D.refine(generated, hasUniqueNames, 'a list in which no two monitors have one name'), {
    holds: 'command',
    isDisplayOnly: true,
  });

/** The host takes any other value here for none, but the keys of a map have meanings of their own. */
const section: Overlay = (generated) => {
  const { shape } = generated[INTERNAL];
  const shapes = (each: typeof shape): (typeof shape)[] =>
    each.kind === 'union' ? each.members.flatMap(shapes) : [each];
  const map = shapes(shape).find(({ kind }) => kind === 'struct') ?? shape;
  return F.holding('section', decoder('a map', map, generated[INTERNAL].run));
};

function offersSoundChoices(option: unknown): boolean {
  const [choices, chosen] = [valueAt(option, 'options'), valueAt(option, 'default')];
  if (!Array.isArray(choices)) return true;
  const isOneString =
    valueAt(option, 'type') === 'string' && !valueAt(option, 'multiple') && !valueAt(option, 'sensitive');
  return (
    isOneString && (chosen === undefined ? valueAt(option, 'required') === true : choices.includes(chosen))
  );
}

export const COMPONENTS: Meanings = {
  name,
  author: person,
  homepage: (generated) =>
    D.refine(generated, (url) => typeof url === 'string' && URL.canParse(url), 'a URL'),
  repository: (generated) => F.withHint('Write only its URL.', generated),
  keywords: (generated) => F.withHint('Write it as ["a", "b"].', generated),
  metadata: F.descriptive,

  [`${oneOrMore('skills commands outputStyles themes workflows experimental.themes')} commands.*.source`]:
    paths(declaredPath()),
  types: paths(fileEndingIn(/\.d\.ts$/, 'a .d.ts file')),
  [oneOrMore('agents')]: paths(agentFile),
  [oneOrMore('hooks')]: paths(
    F.withHint('Name the file itself. If it is ./hooks/hooks.json, remove the key.', jsonFile),
  ),
  [oneOrMore('mcpServers')]: paths(serverFile),
  [`${oneOrMore('lspServers')} monitors experimental.monitors`]: paths(jsonFile),
  'commands.*': refined(
    (command) =>
      typeof command === 'string' ||
      (valueAt(command, 'source') === undefined) !== (valueAt(command, 'content') === undefined),
    'a command with either "source" or "content"',
  ),
  'userConfig.* channels.*.userConfig.*': refined(
    offersSoundChoices,
    'a plain string that is required or has one of its "options" as its "default", if it has "options"',
  ),
  dependencies: (generated) =>
    withMeaning(F.withHint('List the names of the plugins, as in ["a", "b"].', generated), {
      refersTo: 'plugin',
    }),

  'skills commands agents': { declares: 'definitions' },
  hooks: { holds: 'hooks' },
  'mcpServers lspServers': { holds: 'servers' },
  'monitors experimental.monitors': monitorList,
  experimental: section,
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

/** The parts of a reader that follow from `COMPONENTS`. */
export const readsComponents = {
  format: 'json',
  effective,
  capabilities: grantsOfCommands,
  parts: (reading) => inlineCommands(reading, skill),
} as const satisfies Partial<Reader>;
