// Names that refer to nothing. Claude Code then runs a fork as its general-purpose agent, which has every tool.
import type { Problem } from '../../core/diagnostics/fault.js';
import { holds } from '../../core/file-tree.js';
import { groupBy } from '../../core/group-by.js';
import { isOneEditApart } from '../../core/near-miss/distance.js';
import { byFile } from '../naming.js';
import type { Name, Rule } from '../rule.js';

/** Explore and Plan cannot write. */
const RESTRICTED_BUILT_INS = ['Explore', 'Plan'];
export const BUILT_IN_AGENTS = [
  ...RESTRICTED_BUILT_INS,
  'general-purpose',
  'claude',
  'claude-code-guide',
  'statusline-setup',
];

/** Each unknown name is compared with every known one, so past this many only exact names are looked for. */
const MAX_COMPARISONS = 2_000_000;

export const unknownName: Rule = {
  level: 'warning',
  summary: 'A name refers to no agent, skill or plugin',
  help: "If the `agent` of a forked skill is not found, Claude Code runs the skill as its general-purpose agent, with every tool. The same goes for `agent` in the settings. So it is an error to misspell the name of an agent that has restrictions, or to name a plugin's own agent without the `PLUGIN:` prefix. A name that is simply unknown is a warning, since the user's `~/.claude` may define it.",
  expected: 'the name of something that is defined',
  checkNames: (names, all) => {
    const references = names
      .filter(({ referredBy }) => referredBy !== undefined)
      .filter((name) => name.kind !== 'agent' || !BUILT_IN_AGENTS.includes(name.text));
    if (references.length === 0) return [];
    const defined = all().filter(
      ({ referredBy, role }) => referredBy === undefined && role.host?.name === 'claude',
    );
    const byName = groupBy(defined, ({ kind, text }) => `${kind} ${text}`);
    const isSmall = references.length * defined.length <= MAX_COMPARISONS;
    const agents = isSmall ? defined.filter(({ kind }) => kind === 'agent') : [];
    return references.flatMap((reference) => {
      const isVisible = (name: Name): boolean => !isSmall || isInReach(name, reference);
      const find: Find = (text) => byName.get(`${reference.kind} ${text}`)?.find(isVisible);
      const problem =
        reference.kind === 'agent'
          ? unknownAgent(reference, find, () => agents.filter(isVisible))
          : (reference.kind === 'skill' ? unknownSkill : unknownPlugin)(reference, find);
      return problem ? [{ ...problem, of: reference, at: reference.at, field: reference.referredBy }] : [];
    });
  },
};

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

function unknownPlugin({ text }: Name, find: Find): Problem | undefined {
  if (find(text)) return undefined;
  return {
    message:
      'No plugin here has this name, and nothing of this plugin loads unless the one it depends on is installed.',
    hint: 'Add that plugin to the marketplace, or name its marketplace, as in NAME@MARKETPLACE.',
  };
}

function unknownSkill(reference: Name, find: Find): Problem | undefined {
  const skill = inOwnPlugin(reference, find) ?? find(reference.text);
  if (!skill) {
    return {
      message:
        'No skill here has this name, so the agent starts without it unless the user has installed one.',
      hint: "Write the skill's bare name, not a path, or remove it. A plugin's skill is PLUGIN:NAME.",
    };
  }
  if (!skill.isRestricted) return undefined;
  return {
    message: 'The agent starts without this skill, because the skill sets "disable-model-invocation".',
    hint: `Remove that key from ${skill.source}, or remove the skill from this list.`,
  };
}

function unknownAgent(reference: Name, find: Find, agents: () => readonly Name[]): Problem | undefined {
  const { text, role } = reference;
  const [plugin, isFork] = [role.home?.plugin, role.kind !== 'settings'];
  const effect = `${isFork ? 'the skill runs as the general-purpose agent, with' : 'the main agent gets'} every tool`;
  const lossOf = (isRestricted = false): Problem => (isRestricted ? { loses: 'restriction' } : {});

  const own = inOwnPlugin(reference, find);
  if (own && isFork) {
    return {
      message: `Claude Code finds a plugin's agent only with the plugin's name before it, so ${effect}.`,
      hint: "Put the plugin's name and a colon before it, as in my-plugin:reviewer.",
      ...lossOf(own.isRestricted),
    };
  }
  if (own || find(text)) return undefined;

  const builtIn = BUILT_IN_AGENTS.find((name) => isNearMiss(text, name));
  const meant = builtIn ? undefined : agents().find((agent) => mayBeMeant(agent, reference));
  const hint = builtIn
    ? `Change it to ${builtIn}.`
    : meant && `Use the "name" in ${meant.source}, exactly as it is written there.`;
  if (isFork && plugin !== undefined && text.startsWith(`${plugin}:`)) {
    const message = 'This plugin has no agent of this name, so Claude Code refuses to run the skill.';
    return { message, hint: hint ?? 'Check the spelling, or add the agent.', loses: 'file' };
  }
  if (hint === undefined) {
    return {
      message: `No agent here has this name, so unless the user has installed one, ${effect}.`,
      hint: 'Check the spelling, or add the agent.',
    };
  }
  return {
    message: `No agent has exactly this name, so ${effect}.`,
    hint,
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
