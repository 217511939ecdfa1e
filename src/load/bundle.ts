import type { DecodeFailure, Diagnostic, DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import { refuse } from '../core/diagnostics/locate.js';
import { unreadable } from '../core/file-tree.js';
import { type MetadataOf, type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { AllowedFolders, resolveTarget } from '../trees/places.js';
import { buildCatalog, type Catalog } from './catalog.js';
import type { Root } from './discover.js';
import { contentsOf } from './manifest.js';
import { type ReadOptions, settingsOf } from './options.js';
import type { Format, Texts } from './reader.js';
import { type ReportOptions, refusalsOf, report } from './report.js';
import { loaderTree } from './tree.js';
import { runAtOnce, runInSlices, type Work } from './work.js';

export interface BundleOptions<
  S extends ProfileChoice = ProfileChoice,
  A extends ProfileChoice = ProfileChoice,
> extends ReadOptions {
  /** The plugin's folder. */
  readonly path: string;
  /** For skills and commands. The default is `bundle-skill`. */
  readonly skillProfile?: S | undefined;
  /** The default is `agent`. */
  readonly agentProfile?: A | undefined;
}

export type BundleResult<S = object, A = object> =
  | { readonly ok: true; readonly name: string; readonly skills: Catalog<S>; readonly agents: Catalog<A> }
  | DecodeFailure;

/** Where a bundle is at fault. It holds no text from any file. */
export interface BundleIssue {
  readonly path: string;
  readonly line?: number;
  readonly column?: number;
  readonly code: DiagnosticCode;
  readonly field?: string;
}

/** Loads a plugin's skills, commands and agents, each named `bundle:name`. */
export function loadBundle<S extends ProfileChoice = 'bundle-skill', A extends ProfileChoice = 'agent'>(
  options: BundleOptions<S, A> & ReportOptions,
): Promise<BundleResult<MetadataOf<S>, MetadataOf<A>>>;
export function loadBundle(options: BundleOptions & ReportOptions): Promise<BundleResult> {
  return runInSlices(load(options));
}

/** What `loadBundle` gives, at once. */
export function loadBundleSync<S extends ProfileChoice = 'bundle-skill', A extends ProfileChoice = 'agent'>(
  options: BundleOptions<S, A> & ReportOptions,
): BundleResult<MetadataOf<S>, MetadataOf<A>>;
export function loadBundleSync(options: BundleOptions & ReportOptions): BundleResult {
  return runAtOnce(load(options));
}

/** Lists what `loadBundle` would refuse, and reports nothing. */
export async function inspectBundle(options: BundleOptions): Promise<BundleIssue[]> {
  const bundle = await runInSlices(readBundle(options));
  const diagnostics = bundle.ok
    ? [bundle.skills, bundle.agents].flatMap(refusalsOf).flatMap(({ diagnostics }) => diagnostics)
    : bundle.diagnostics;
  return diagnostics.map(toIssue);
}

function* load(options: BundleOptions & ReportOptions): Work<BundleResult> {
  const bundle = yield* readBundle(options);
  if (bundle.ok) {
    yield* report(bundle.skills, options);
    yield* report(bundle.agents, options);
  }
  return bundle;
}

function* readBundle(options: BundleOptions): Work<BundleResult> {
  const { path } = options;
  const settings = settingsOf(options);
  const skillProfile = resolveProfile(options.skillProfile ?? 'bundle-skill');
  const agentProfile = resolveProfile(options.agentProfile ?? 'agent');

  const folder = resolveTarget(path, settings.fs);
  if (!folder.ok) return refuse(path, '', folder.faults);
  if (!folder.value.isFolder)
    return refuse(path, '', [unreadable('A bundle is a folder, and this is none.')]);
  const allowed = new AllowedFolders([path], settings.fs);
  const contents = contentsOf(path, allowed, settings.fs);
  if (!contents.ok) return contents;

  const { name, roots } = contents.value;
  const tree = loaderTree([path], settings.fs);
  const texts: Texts = new Map();
  const catalogOf = (roots: readonly Root[], format: Format<object>): Work<Catalog> =>
    buildCatalog({ ...format, roots, tree, namePrefix: `${name}:` }, settings, texts);
  const skillRoots = roots.filter(({ kind }) => kind !== 'agent');
  const agentRoots = roots.filter(({ kind }) => kind === 'agent');
  return {
    ok: true,
    name,
    skills: yield* catalogOf(skillRoots, { profile: skillProfile, trim: (body) => body.trimStart() }),
    agents: yield* catalogOf(agentRoots, { profile: agentProfile, trim: (body) => body.trim() }),
  };
}

function toIssue({ source, line, column, code, field }: Diagnostic): BundleIssue {
  const place = line !== undefined && column !== undefined && { line, column };
  return { path: source, ...place, code, ...(field !== undefined && { field }) };
}
