// Names that refer to nothing. Claude Code then runs a fork as its general-purpose agent, which has every tool.

import { holds } from '../../../core/file-tree.js';
import { groupBy } from '../../../core/group-by.js';
import { isOneEditApart } from '../../../core/near-miss/distance.js';
import type { Among, ExampleFiles, Fact, Match } from '../../fact.js';
import { byFile } from '../../naming.js';
import type { Name } from '../../rule.js';
import { BUILT_IN_AGENTS, RESTRICTED_BUILT_INS } from '../definitions.js';
import { RUN } from '../evidence.js';
import { agentWith, definition, inProject, pluginWith, SKILL, skillWith } from '../examples.js';

/** Each unknown name is compared with every known one, so past this many only exact names are looked for. */
const MAX_COMPARISONS = 2_000_000;

/** `judge` gets each reference of this kind, a way to look a name up, and the definitions that it could have meant. */
function amongNames(
  kind: Name['kind'],
  judge: (reference: Name, find: Find, candidates: () => readonly Name[]) => Match | undefined,
): Among {
  return (names, all) => {
    const references = names
      .filter((name) => name.kind === kind && name.referredBy !== undefined)
      .filter(({ text }) => kind !== 'agent' || !BUILT_IN_AGENTS.includes(text));
    if (references.length === 0) return [];
    const defined = all().filter((name) => name.kind === kind && name.referredBy === undefined);
    const byName = groupBy(defined, ({ text }) => text);
    const isSmall = references.length * defined.length <= MAX_COMPARISONS;
    return references.flatMap((reference) => {
      const isVisible = (name: Name): boolean => !isSmall || isInReach(name, reference);
      const find: Find = (text) => byName.get(text)?.find(isVisible);
      const match = judge(reference, find, () => (isSmall ? defined.filter(isVisible) : []));
      return match ? [{ ...match, of: reference, at: reference.at, field: reference.referredBy }] : [];
    });
  };
}

/** Looks for a definition of the reference's kind. */
type Find = (text: string) => Name | undefined;

/** Any plugin may be installed, but a project sees nothing of the project beside it, and a plugin nothing of its namesake. */
function isInReach({ kind, role }: Name, { role: from }: Name): boolean {
  if (kind === 'plugin') return true;
  if (role.home?.plugin !== undefined)
    return role.home.plugin !== from.home?.plugin || role.home.folder === from.home.folder;
  const place = from.project ?? from.path;
  return !role.project || !place || holds(role.project, place) || holds(place, role.project);
}

function inOwnPlugin({ text, role: { home } }: Name, find: Find): Name | undefined {
  return home?.plugin === undefined ? undefined : find(`${home.plugin}:${text}`);
}

function unknownSkill(reference: Name, find: Find): Match | undefined {
  const skill = inOwnPlugin(reference, find) ?? find(reference.text);
  if (!skill) return {};
  if (!skill.isRestricted) return undefined;
  return {
    message: 'The agent starts without this skill, because the skill sets "disable-model-invocation".',
    remedy: `Remove that key from ${skill.source}, or remove the skill from this list.`,
  };
}

function unknownAgent(reference: Name, find: Find, agents: () => readonly Name[]): Match | undefined {
  const { text, role } = reference;
  const [plugin, isFork] = [role.home?.plugin, role.kind !== 'settings'];
  const effect = `${isFork ? 'the skill runs as the general-purpose agent, with' : 'the main agent gets'} every tool`;
  const lossOf = (isRestricted = false): Match => (isRestricted ? { effect: 'loses-restriction' } : {});

  const own = inOwnPlugin(reference, find);
  if (own && isFork) {
    return {
      message: `Claude Code finds a plugin's agent only with the plugin's name before it, so ${effect}.`,
      remedy: "Put the plugin's name and a colon before it, as in my-plugin:reviewer.",
      ...lossOf(own.isRestricted),
    };
  }
  if (own || find(text)) return undefined;

  const builtIn = BUILT_IN_AGENTS.find((name) => isNearMiss(text, name));
  const meant = builtIn ? undefined : agents().find((agent) => mayBeMeant(agent, reference));
  const remedy = builtIn
    ? `Change it to ${builtIn}.`
    : meant && `Use the "name" in ${meant.source}, exactly as it is written there.`;
  if (isFork && plugin !== undefined && text.startsWith(`${plugin}:`)) {
    const message = 'This plugin has no agent of this name, so Claude Code refuses to run the skill.';
    return { message, remedy, effect: 'loses-file' };
  }
  if (remedy === undefined) {
    return {
      message: `No agent here has this name, so unless the user has installed one, ${effect}.`,
    };
  }
  return {
    message: `No agent has exactly this name, so ${effect}.`,
    remedy,
    ...lossOf(builtIn ? RESTRICTED_BUILT_INS.includes(builtIn) : meant?.isRestricted),
  };
}

/** People also write the name of the agent's file, which plays no part. */
function mayBeMeant({ text: name, role: { path = '', home } }: Name, { text, role }: Name): boolean {
  const plugin = home?.plugin;
  if (isNearMiss(text, name)) return true;
  const isPrefixed = plugin !== undefined && text.startsWith(`${plugin}:`);
  if (plugin !== undefined && plugin !== role.home?.plugin && !isPrefixed) return false;
  const bare = isPrefixed ? text.slice(plugin.length + 1) : text;
  return (
    isNearMiss(bare, name.slice(name.lastIndexOf(':') + 1)) ||
    byFile({ path, below: path, declared: undefined }) === bare
  );
}

/** It differs in case or in its separators, or by one edit if it is long enough for that to be no chance. */
function isNearMiss(typed: string, name: string): boolean {
  const [a = '', b = ''] = [typed, name].map((each) => each.toLowerCase().replace(/[\s_-]/g, ''));
  return a === b || (a.length >= 4 && isOneEditApart(a, b));
}

function forkingTo(agent: string): ExampleFiles {
  return { ...agentWith('tools: Read'), ...skillWith(`context: fork\nagent: ${agent}`) };
}

function forkingInPluginTo(agent: string): ExampleFiles {
  return pluginWith({
    'agents/reader.md': definition('name: reader\ndescription: A trial\ntools: Read'),
    'skills/work/SKILL.md': definition(`description: A trial\ncontext: fork\nagent: ${agent}`),
  });
}

function preloading(name: string, lines = ''): ExampleFiles {
  return {
    ...agentWith(`skills: [${name}]`),
    ...skillWith(lines, 'Sort by colour.\n'),
    '.claude/commands/start.md': definition('description: A trial\ncontext: fork\nagent: reader'),
  };
}

function needing(...dependencies: readonly string[]): ExampleFiles {
  return pluginWith({
    '.claude-plugin/plugin.json': { name: 'kit', dependencies },
    'skills/work/SKILL.md': definition('description: A trial'),
  });
}

const ROW = { seen: RUN, code: 'unknown-name', effect: 'harmless' } as const;

export const nameFacts: readonly Fact[] = [
  {
    id: 'unknown-agent-gets-every-tool',
    ...ROW,
    among: amongNames('agent', unknownAgent),
    message: 'Where "agent" names no agent, the general-purpose one runs, with every tool.',
    remedy: 'Check the spelling, or add the agent.',
    examples: () => ({
      bad: ['raeder', 'explore', 'auditor'].map(forkingTo),
      good: forkingTo('reader'),
      trial: inProject({ write: false }, { prompt: '/work' }),
    }),
  },
  {
    id: 'plugin-agent-needs-its-prefix',
    ...ROW,
    effect: 'loses-restriction',
    message: "A plugin's skill finds that plugin's agent only as PLUGIN:NAME.",
    examples: () => ({
      bad: ['reader', 'kit:raeder'].map(forkingInPluginTo),
      good: forkingInPluginTo('kit:reader'),
      trial: inProject({ write: false }, { prompt: '/kit:work', plugin: 'kit' }),
    }),
  },
  {
    id: 'unknown-skill-is-not-preloaded',
    ...ROW,
    among: amongNames('skill', unknownSkill),
    message: 'No skill here has this name, so the agent starts without it unless the user has installed one.',
    remedy: "Write the skill's bare name, not a path, or remove it. A plugin's skill is PLUGIN:NAME.",
    examples: () => ({
      bad: [preloading(SKILL), preloading('work', 'disable-model-invocation: true')],
      good: preloading('work'),
      trial: inProject({ isSent: true }, { prompt: '/start', sent: 'Sort by colour.' }),
    }),
  },
  {
    id: 'unknown-dependency-voids-plugin',
    ...ROW,
    among: amongNames('plugin', ({ text }, find) => (find(text) ? undefined : {})),
    message:
      'No plugin here has this name, and nothing of this plugin loads unless the one it depends on is installed.',
    remedy: 'Add that plugin to the marketplace, or name its marketplace, as in NAME@MARKETPLACE.',
    examples: () => ({
      bad: needing('notes'),
      good: needing(),
      trial: inProject({ plugin: ['kit:work'] }, { plugin: 'kit' }),
    }),
  },
];
