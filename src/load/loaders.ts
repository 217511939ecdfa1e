import { type MetadataOf, type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { Places } from '../workspace/places.js';
import { buildCatalog, type Catalog, type Plan } from './catalog.js';
import type { Root } from './discover.js';
import type { Layout } from './layout.js';
import type { ReadOptions } from './options.js';
import { type ReportOptions, report } from './report.js';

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
export async function loadSkills(options: SkillOptions<ProfileChoice>): Promise<Catalog> {
  const roots = options.roots.map(({ path, layout }): Root => {
    if (layout !== 'skills' && layout !== 'commands')
      throw new TypeError("A root's layout is 'skills' or 'commands'");
    return { path, layout };
  });
  return load({ roots, profile: resolveProfile(options.profile ?? 'skill'), trim: (body) => body }, options);
}

/** Loads agents. A body that follows a header is trimmed at both ends. */
export function loadAgents<P extends ProfileChoice = 'agent'>(
  options: AgentOptions<P>,
): Promise<Catalog<MetadataOf<P>>>;
export async function loadAgents(options: AgentOptions<ProfileChoice>): Promise<Catalog> {
  const roots = options.roots.map(({ path }): Root => ({ path, layout: 'commands' }));
  return load(
    { roots, profile: resolveProfile(options.profile ?? 'agent'), trim: (body) => body.trim() },
    options,
  );
}

async function load(
  plan: Omit<Plan<object>, 'places' | 'namePrefix'>,
  options: LoadOptions<ProfileChoice>,
): Promise<Catalog> {
  if (plan.roots.some(({ path }) => typeof path !== 'string'))
    throw new TypeError('A root is an object with a path');
  const places = new Places(plan.roots.map(({ path }) => path).concat(options.within ?? []));
  const catalog = await buildCatalog({ ...plan, places, namePrefix: '' }, options);
  await report(catalog, options);
  return catalog;
}
