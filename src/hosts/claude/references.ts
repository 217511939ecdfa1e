// Names that point at nothing. Claude Code then runs a fork as its general-purpose agent, which has every tool.
import type { Problem } from '../../core/diagnostics/fault.js';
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

/** Each unknown name is compared with every known one, so past this many no near miss is looked for. */
const MAX_COMPARISONS = 2_000_000;

export const unknownName: Rule = {
  level: 'warning',
  summary: 'A name refers to no agent, skill or plugin',
  help: "A fork whose `agent` is not found runs as the general-purpose agent, with every tool, and so does the main agent that the settings name. So a near miss of an agent with restrictions is an error, and so is a plugin's own agent without the `plugin:` prefix. A name that is simply unknown is a warning, since the user's own folder may define it.",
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
    const candidates = references.length * defined.length > MAX_COMPARISONS ? [] : defined;
    return references.flatMap((reference) => {
      const problem = problemOf(
        reference,
        (text) => byName.get(`${reference.kind} ${text}`)?.[0],
        candidates,
      );
      return problem ? [{ ...problem, of: reference, at: reference.at, field: reference.referredBy }] : [];
    });
  },
};

function problemOf(
  reference: Name,
  find: (text: string) => Name | undefined,
  defined: readonly Name[],
): Problem | undefined {
  const { kind, text, role } = reference;
  const plugin = role.home?.plugin;
  const own = plugin === undefined ? undefined : find(`${plugin}:${text}`);

  if (kind === 'plugin') {
    const message =
      'Nothing of this plugin loads unless that one is installed, and no manifest here has its name.';
    return find(text)
      ? undefined
      : { message, hint: 'List it in the marketplace, or write NAME@MARKETPLACE.' };
  }
  if (kind === 'skill') {
    const skill = own ?? find(text);
    if (skill && !skill.isRestricted) return undefined;
    return skill
      ? {
          message: 'The agent starts without this skill, because the skill sets "disable-model-invocation".',
          hint: 'Remove that key, or this name.',
        }
      : {
          message: 'No skill here has this name, so the agent starts without it unless the user has one.',
          hint: 'Check the spelling.',
        };
  }

  const runsAs = `${role.kind === 'settings' ? 'the main agent' : 'the fork'} gets every tool`;
  if (own && role.kind !== 'settings') {
    const message = `Claude Code finds a plugin's agent only under the plugin's prefix, so ${runsAs}.`;
    return { message, hint: 'Write PLUGIN:AGENT.', loses: own.isRestricted ? 'restriction' : undefined };
  }
  if (own || find(text)) return undefined;
  if (plugin !== undefined && text.startsWith(`${plugin}:`)) {
    return {
      message: 'The plugin has no agent of this name, so Claude Code refuses to run the skill.',
      hint: 'Check the spelling.',
      loses: 'file',
    };
  }

  const isNear = (name: string | undefined): boolean =>
    name !== undefined &&
    (name.toLowerCase() === text.toLowerCase() ||
      (text.length >= 4 && isOneEditApart(name.toLowerCase(), text.toLowerCase())));
  const builtIn = BUILT_IN_AGENTS.find(isNear);
  const meant = defined.find(({ kind: its, text: name, role: { path = '', home } }) => {
    const isInReach = its === 'agent' && (home?.plugin === undefined || home.plugin === plugin);
    return (
      isInReach &&
      (isNear(name.split(':').at(-1)) || byFile({ path, below: path, declared: undefined }) === text)
    );
  });
  if (!builtIn && !meant) {
    return {
      message: `No agent here has this name, so ${runsAs} unless the user has one.`,
      hint: 'Check the spelling, or add the agent.',
    };
  }
  const isLost = builtIn ? RESTRICTED_BUILT_INS.includes(builtIn) : meant?.isRestricted;
  const hint = builtIn ? `Write ${builtIn}.` : `Write the "name" of ${meant?.source} exactly.`;
  return {
    message: `No agent has exactly this name, so ${runsAs}.`,
    hint,
    loses: isLost ? 'restriction' : undefined,
  };
}
