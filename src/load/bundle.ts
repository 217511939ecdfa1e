import { basename, join, resolve } from 'node:path';
import type { JsonResult } from '../decode-json.js';
import type { DecodeFailure, Diagnostic, DiagnosticCode } from '../diagnostics/diagnostic.js';
import { refuse } from '../diagnostics/locate.js';
import { type MetadataOf, type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { unreadable } from '../workspace/faults.js';
import { decodeManifest, MANIFEST_PATH, type Manifest, NO_MANIFEST } from '../workspace/manifest.js';
import { isMissing, Places, resolveTarget } from '../workspace/places.js';
import { MAX_JSON_BYTES, readBounded } from '../workspace/read.js';
import { buildCatalog, type Catalog, type Plan } from './catalog.js';
import type { ReadOptions } from './options.js';
import { type ReportOptions, refusalsOf, report } from './report.js';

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
export async function loadBundle(options: BundleOptions & ReportOptions): Promise<BundleResult> {
  const bundle = await readBundle(options);
  if (bundle.ok) {
    await report(bundle.skills, options);
    await report(bundle.agents, options);
  }
  return bundle;
}

/** Lists what `loadBundle` would refuse, and reports nothing. */
export async function inspectBundle(options: BundleOptions): Promise<BundleIssue[]> {
  const bundle = await readBundle(options);
  const diagnostics = bundle.ok
    ? [bundle.skills, bundle.agents].flatMap(refusalsOf).flatMap(({ error }) => error.diagnostics)
    : bundle.diagnostics;
  return diagnostics.map(toIssue);
}

async function readBundle(options: BundleOptions): Promise<BundleResult> {
  const { path } = options;
  const skillProfile = resolveProfile(options.skillProfile ?? 'bundle-skill');
  const agentProfile = resolveProfile(options.agentProfile ?? 'agent');

  const folder = resolveTarget(path);
  if (!folder.ok) return refuse(path, '', folder.faults);
  if (!folder.value.isFolder)
    return refuse(path, '', [unreadable('A bundle is a folder, and this is none.')]);
  const places = new Places([path]);
  const manifest = readManifest(path, places);
  if (!manifest.ok) return manifest;

  const { name = basename(resolve(path)), skillRoots, agentRoots } = manifest.value;
  const load = ({ roots, profile, trim }: Omit<Plan<object>, 'places' | 'namePrefix'>): Promise<Catalog> => {
    const inBundle = roots.map((root) => ({ ...root, path: join(path, root.path) }));
    return buildCatalog({ roots: inBundle, profile, trim, places, namePrefix: `${name}:` }, options);
  };
  return {
    ok: true,
    name,
    skills: await load({ roots: skillRoots, profile: skillProfile, trim: (body) => body.trimStart() }),
    agents: await load({ roots: agentRoots, profile: agentProfile, trim: (body) => body.trim() }),
  };
}

function readManifest(bundle: string, places: Places): JsonResult<Manifest> {
  const source = join(bundle, MANIFEST_PATH);
  if (isMissing(source)) return { ok: true, value: NO_MANIFEST };

  const target = places.confine(resolveTarget(source));
  const content = target.ok ? readBounded(target.value.real, MAX_JSON_BYTES) : target;
  return decodeManifest(source, content, (path) => {
    const declared = resolveTarget(join(bundle, path));
    return declared.ok && !places.confine(declared).ok;
  });
}

function toIssue({ source, line, column, code, field }: Diagnostic): BundleIssue {
  const place = line !== undefined && column !== undefined && { line, column };
  return { path: source, ...place, code, ...(field !== undefined && { field }) };
}
