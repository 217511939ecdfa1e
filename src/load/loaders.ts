import { type MetadataOf, type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { buildCatalog, type Catalog, type Plan } from './catalog.js';
import type { Root } from './discover.js';
import type { Layout } from './layout.js';
import { type ReadOptions, settingsOf } from './options.js';
import { type ReportOptions, report } from './report.js';
import { loaderTree } from './tree.js';
import { runAtOnce, runInSlices, type Work } from './work.js';

export interface LoadOptions<P extends ProfileChoice> extends ReadOptions, ReportOptions {
  readonly profile?: P | undefined;
  /** Folders, beside the roots, into which a symlink may lead. */
  readonly within?: readonly string[] | undefined;
}

export interface SkillOptions<P extends ProfileChoice> extends LoadOptions<P> {
  /** Highest priority first. A missing root is empty. */
  readonly roots: readonly { readonly path: string; readonly layout: Layout }[];
}

export interface AgentOptions<P extends ProfileChoice> extends LoadOptions<P> {
  /** Highest priority first. A missing root is empty. */
  readonly roots: readonly { readonly path: string }[];
}

/** Loads skills and commands. Their bodies are untouched. */
export function loadSkills<P extends ProfileChoice = 'skill'>(
  options: SkillOptions<P>,
): Promise<Catalog<MetadataOf<P>>>;
export function loadSkills(options: SkillOptions<ProfileChoice>): Promise<Catalog> {
  return runInSlices(skills(options));
}

/** What `loadSkills` gives, at once. */
export function loadSkillsSync<P extends ProfileChoice = 'skill'>(
  options: SkillOptions<P>,
): Catalog<MetadataOf<P>>;
export function loadSkillsSync(options: SkillOptions<ProfileChoice>): Catalog {
  return runAtOnce(skills(options));
}

/** Loads agents. A body that follows a header is trimmed at both ends. */
export function loadAgents<P extends ProfileChoice = 'agent'>(
  options: AgentOptions<P>,
): Promise<Catalog<MetadataOf<P>>>;
export function loadAgents(options: AgentOptions<ProfileChoice>): Promise<Catalog> {
  return runInSlices(agents(options));
}

/** What `loadAgents` gives, at once. */
export function loadAgentsSync<P extends ProfileChoice = 'agent'>(
  options: AgentOptions<P>,
): Catalog<MetadataOf<P>>;
export function loadAgentsSync(options: AgentOptions<ProfileChoice>): Catalog {
  return runAtOnce(agents(options));
}

function* skills(options: SkillOptions<ProfileChoice>): Work<Catalog> {
  const roots = options.roots.map(({ path, layout }): Root => {
    if (layout !== 'skills' && layout !== 'commands')
      throw new TypeError("A root's layout is 'skills' or 'commands'");
    return { path, layout };
  });
  const profile = resolveProfile(options.profile ?? 'skill');
  return yield* load({ roots, profile, trim: (body) => body }, options);
}

function* agents(options: AgentOptions<ProfileChoice>): Work<Catalog> {
  const roots = options.roots.map(({ path }): Root => ({ path, layout: 'commands' }));
  const profile = resolveProfile(options.profile ?? 'agent');
  return yield* load({ roots, profile, trim: (body) => body.trim() }, options);
}

function* load(
  plan: Omit<Plan<object>, 'tree' | 'namePrefix'>,
  options: LoadOptions<ProfileChoice>,
): Work<Catalog> {
  const paths = plan.roots.map(({ path }) => path);
  if (paths.some((path) => typeof path !== 'string')) throw new TypeError('A root is an object with a path');
  const settings = settingsOf(options);
  const tree = loaderTree(paths.concat(options.within ?? []), settings.fs);
  const catalog = yield* buildCatalog({ ...plan, tree, namePrefix: '' }, settings);
  yield* report(catalog, options);
  return catalog;
}
