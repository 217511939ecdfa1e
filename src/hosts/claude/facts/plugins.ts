// Manifests and marketplaces of which Claude Code loads nothing, or not all.
import { joinPath } from '../../../core/file-tree.js';
import { childOf, type MapNode } from '../../../core/header/tree.js';
import type { Fact, Match, When } from '../../fact.js';
import { eventsOf, isKnown } from '../../hooks/read.js';
import { CLAUDE_MANIFEST, innerPath, KINDS_BY_KEY, pathsUnder, pluginRootOf } from '../../manifests.js';
import { atValue } from '../../places.js';
import { type Reading, sourceAt } from '../../reader.js';
import { describeRefusal, jsonRemedy, REWRITE_VALUE } from '../../refusals.js';
import { NOTHING_LOADS } from '../components.js';
import { RUN } from '../evidence.js';
import { definition, inProject, pluginWith } from '../examples.js';
import { manifest, manifestType } from '../manifest.js';
import { entry, NOT_INSTALLED } from '../marketplace.js';
import {
  asPlugin,
  installsKit,
  kitWith,
  LANGUAGE_SERVER,
  listing,
  loadsKit,
  MONITOR,
} from '../plugin-examples.js';

/** The paths under the keys of components, each with what lies there. */
function declaredPaths({ tree, role, source, failedKeys, sections }: Reading) {
  const folder = role.home?.plugin === undefined ? undefined : role.home.folder;
  if (!tree || folder === undefined || tree.resolve(folder).kind !== 'folder') return [];
  return Object.keys(KINDS_BY_KEY)
    .filter((key) => !failedKeys.includes(key.replace(/\..*/, '')))
    .flatMap((key) =>
      pathsUnder(source.root, key)
        .filter(({ text }) => !text.includes('://'))
        .map(({ text, at }) => {
          const path = joinPath(folder, innerPath(text) ?? '');
          return { key, at, field: (sections[0]?.prefix ?? '') + key, path, found: tree.resolve(path) };
        }),
    );
}

const missingPaths: When = (reading) =>
  declaredPaths(reading)
    .filter(({ found }) => found.kind === 'unknown' && found.links.length === 0)
    .map(({ key, at, field, path }) => ({
      at,
      field,
      expected: 'a path that exists',
      message: `This path does not exist, so Claude Code does not load these "${key}".`,
      // A build may write what git ignores.
      effect: reading.tree?.isIgnored?.(path) ? 'may-lose-file' : undefined,
    }));

/** The keys for which the host's own warning says so. */
const ONCE_REFUSED = /^(author|homepage|description|license|repository|keywords)\b/;

const ignoredDetails: When = ({ source: { root, text } }) =>
  manifestType.ignoredValues(root).map((fault) => {
    const { at, field = '', expected } = fault;
    const older = ONCE_REFUSED.test(field) ? ' Older versions of Claude Code do not load the plugin.' : '';
    return {
      at,
      field,
      expected,
      message: describeRefusal(fault, root) + older,
      remedy: jsonRemedy(fault, text),
    };
  });

function faultOfSource(reading: Reading): Match | undefined {
  const { tree, role, values } = reading;
  if (typeof values.source !== 'string') return undefined;
  if (!role.home)
    return {
      message: 'This source leads outside the marketplace.',
      remedy: 'Move the plugin into it, and use no "..".',
    };
  const whole = sourceAt(reading, role.path ?? '/', 'json');
  // With a `pluginRoot` in the marketplace, a source may go without `./`.
  if (!/^\.(\/|$)/.test(values.source) && !(whole && pluginRootOf(whole.root) !== undefined)) {
    const remedy = 'Put "./" before a folder. For another repository, write { "source": "url", "url": "…" }.';
    return { message: 'This source does not start with "./".', remedy };
  }
  const folder = tree?.resolve(role.home.folder);
  return folder?.kind === 'unknown' && folder.links.length === 0
    ? { message: 'This folder does not exist.' }
    : undefined;
}

function hasComponentsInBoth(reading: Reading): boolean {
  const { role, source, values } = reading;
  const hasComponents = (root: MapNode): boolean =>
    ['skills', 'commands', 'agents', 'hooks'].some((key) => childOf(root, key));
  if (values.strict !== false || !role.home || !hasComponents(source.root)) return false;
  const own = sourceAt(reading, joinPath(role.home.folder, CLAUDE_MANIFEST), 'json');
  return own !== undefined && hasComponents(own.root);
}

const OPTION = { type: 'string', title: 'Region', description: 'Where it runs' };

const skillsAt = (skills: string) =>
  pluginWith({
    [CLAUDE_MANIFEST]: { name: 'kit', skills },
    'lore/work/SKILL.md': definition('description: A trial'),
  });

const REFUSED = { seen: RUN, code: 'invalid-manifest', effect: 'loses-file' } as const;

export const pluginFacts: readonly Fact[] = [
  {
    id: 'wrong-value-voids-plugin',
    ...REFUSED,
    message: 'Nothing of a plugin loads if its name, its version or a path in its manifest is malformed.',
    examples: () => ({
      bad: [{ name: 'my kit' }, { version: 2 }, { skills: 'skills' }, { agents: './skills' }].map((keys) =>
        kitWith(keys),
      ),
      good: kitWith({ version: 'next', skills: './skills', mascot: 'owl' }),
      trial: loadsKit(),
    }),
  },
  {
    id: 'malformed-option-voids-plugin',
    ...REFUSED,
    message:
      'Nothing of a plugin loads if an option in "userConfig" has a hyphen in its name, an unknown key or unsound choices.',
    examples: () => ({
      bad: [
        { 'api-region': OPTION },
        { region: { ...OPTION, enum: ['north'] } },
        { region: { ...OPTION, options: ['north'], default: 'south' } },
      ].map((userConfig) => kitWith({ userConfig })),
      good: kitWith({ userConfig: { api_region: { ...OPTION, options: ['north'], default: 'north' } } }),
      trial: loadsKit(),
    }),
  },
  {
    id: 'malformed-program-voids-plugin',
    ...REFUSED,
    message: 'Nothing of a plugin loads if a server, a channel or a monitor in its manifest is malformed.',
    examples: () => ({
      bad: [
        { mcpServers: { notes: { command: 'true', args: '--quiet' } } },
        { channels: [{ displayName: 'Chat' }] },
        { lspServers: { go: { command: 'true' } } },
        { experimental: { monitors: [{ name: 'watch' }] } },
      ].map((keys) => kitWith(keys)),
      good: kitWith({
        mcpServers: { notes: { command: 'notes-server' } },
        channels: [{ server: 'notes' }],
        lspServers: { go: LANGUAGE_SERVER },
        experimental: { monitors: [MONITOR] },
      }),
      trial: loadsKit(),
    }),
  },
  {
    id: 'wrong-detail-is-ignored',
    seen: RUN,
    in: [manifest],
    code: 'invalid-manifest',
    effect: 'harmless',
    when: ignoredDetails,
    message:
      'A wrong value under a key that only describes the plugin costs only itself, but fails its validation.',
    happens: 'this value is ignored',
    remedy: REWRITE_VALUE,
    examples: () => ({
      bad: [{ author: 'Team' }, { keywords: 'kit' }, { homepage: 'kit' }].map((keys) => kitWith(keys)),
      good: kitWith({ author: { name: 'Team' }, keywords: ['kit'] }),
      trial: asPlugin({ isValid: true }),
    }),
  },
  {
    id: 'declared-path-is-missing',
    ...REFUSED,
    in: [manifest, entry],
    when: missingPaths,
    message:
      'What a manifest names is not loaded if the path does not exist, and the usual folder may not be either.',
    remedy: 'Correct the path, or remove it.',
    examples: () => ({
      bad: kitWith({ agents: ['./agents/writer.md'] }),
      good: kitWith({ agents: ['./agents/reader.md'] }),
      trial: loadsKit(),
    }),
  },
  {
    id: 'declared-skill-is-a-file',
    ...REFUSED,
    in: [manifest, entry],
    when: (reading) =>
      declaredPaths(reading)
        .filter(({ key, found }) => key === 'skills' && found.kind === 'file')
        .map(({ at, field }) => ({ at, field, expected: 'the path of a folder' })),
    message: 'This path names a file, but Claude Code loads skills only from folders.',
    remedy: 'Name the folder that holds SKILL.md.',
    examples: () => ({
      bad: skillsAt('./lore/work/SKILL.md'),
      good: skillsAt('./lore/work'),
      trial: inProject({ plugin: ['kit:work'] }, { plugin: 'kit' }),
    }),
  },
  {
    id: 'components-beside-the-manifest',
    seen: RUN,
    code: 'not-loaded',
    effect: 'may-lose-file',
    message:
      'Skills, commands and agents inside .claude-plugin are not loaded, unless the manifest names them.',
    examples: () => ({
      bad: ['agents/reader.md', 'commands/reader.md', 'skills/reader/SKILL.md'].map((path) =>
        pluginWith({ [`.claude-plugin/${path}`]: definition('name: reader\ndescription: A trial') }),
      ),
      good: pluginWith({
        [CLAUDE_MANIFEST]: { name: 'kit', agents: './.claude-plugin/agents/reader.md' },
        '.claude-plugin/agents/reader.md': definition('name: reader\ndescription: A trial'),
      }),
      trial: inProject({ plugin: ['kit:reader'] }, { plugin: 'kit' }),
    }),
  },
  {
    id: 'wrong-value-voids-marketplace',
    ...REFUSED,
    message: 'A marketplace with no owner, or with a wrong value outside its entries, cannot be added.',
    examples: () => ({
      bad: [{ owner: undefined }, { owner: 'Team' }, { version: 2 }].map((keys) => listing({}, keys)),
      good: listing({}),
      trial: installsKit(),
    }),
  },
  {
    id: 'wrong-value-voids-entry',
    ...REFUSED,
    message:
      "A wrong value in a marketplace's entry, even one that only describes it, keeps that plugin from being installed.",
    examples: () => ({
      bad: [{ author: 'Team' }, { tags: 'tools' }, { source: { source: 'local', path: './kit' } }].map(
        (keys) => listing(keys),
      ),
      good: listing({ author: { name: 'Team' }, tags: ['tools'] }),
      trial: installsKit(),
    }),
  },
  {
    id: 'unknown-event-voids-entry',
    ...REFUSED,
    in: [entry],
    when: (reading) =>
      eventsOf(reading)
        .filter((event) => !isKnown(event))
        .map(({ keyAt }) => ({ at: keyAt, field: 'plugins.hooks' })),
    message: "In a marketplace's entry, every key of the hooks must be an event.",
    happens: NOT_INSTALLED,
    remedy: 'Correct the key, or remove it.',
    examples: () => ({
      bad: listing({ hooks: { _comment: 'Ours', Stop: [] } }),
      good: listing({ hooks: { Stop: [] } }),
      trial: installsKit(),
    }),
  },
  {
    id: 'source-is-no-folder-of-marketplace',
    ...REFUSED,
    in: [entry],
    when: atValue('plugins.source', (_, reading) => faultOfSource(reading)),
    message: 'A source that is a path must start with "./", and name a folder of the marketplace.',
    happens: NOT_INSTALLED,
    remedy: 'Correct the path, or remove the entry.',
    examples: () => ({
      bad: ['kit', './kits', '../kit'].map((source) => listing({ source })),
      good: listing({ source: 'kit' }, { metadata: { pluginRoot: './' } }),
      trial: installsKit(),
    }),
  },
  {
    id: 'loose-entry-conflicts-with-manifest',
    ...REFUSED,
    in: [entry],
    when: atValue('plugins.strict', (_, reading) => hasComponentsInBoth(reading)),
    message:
      'With "strict": false, this entry and the plugin\'s plugin.json must not both list skills, commands, agents or hooks.',
    happens: NOTHING_LOADS,
    remedy: 'Remove "strict", or list them in only one of the two.',
    examples: () => ({
      bad: {
        ...listing({ strict: false, skills: './skills' }),
        ...kitWith({ agents: './agents/reader.md' }),
      },
      good: { ...listing({ skills: './skills' }), ...kitWith({ agents: './agents/reader.md' }) },
      trial: installsKit(),
    }),
  },
];
