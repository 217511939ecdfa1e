import { resolve } from 'node:path';
import { decodeRefusing, NEAR_MISSES } from '../decode.js';
import type { Profile } from '../decoders/profile.js';
import type { DecodeFailure } from '../diagnostics/diagnostic.js';
import { FrontmatterDecodeError } from '../diagnostics/error.js';
import { refuse } from '../diagnostics/locate.js';
import { findMalformedDelimiter } from '../near-miss/delimiter.js';
import type { Places } from '../workspace/places.js';
import { readBounded } from '../workspace/read.js';
import { type Allowance, type Candidate, discover, type Root } from './discover.js';
import { type Limits, limitsOf, type ReadOptions } from './options.js';
import { pace } from './pace.js';

export interface Definition<M> {
  readonly name: string;
  readonly path: string;
  readonly metadata: M;
  readonly body: string;
}

export interface Catalog<M = object> {
  readonly definitions: Definition<M>[];
  /** Each holds its directory or file name, so that nothing can stand in for it. */
  readonly refused: {
    readonly name: string;
    readonly path: string;
    readonly error: FrontmatterDecodeError;
  }[];
  /** `by` is the path of the file that holds the name. */
  readonly shadowed: { readonly name: string; readonly path: string; readonly by: string }[];
  /** If this is not empty, the load is incomplete. */
  readonly refusedRoots: { readonly path: string; readonly error: FrontmatterDecodeError }[];
}

/** What sets one loader apart from another. */
export interface Plan<M> {
  /** Highest priority first. */
  readonly roots: readonly Root[];
  readonly places: Places;
  readonly profile: Profile<M>;
  /** For a body that follows a header. */
  readonly trim: (body: string) => string;
  readonly namePrefix: string;
}

export async function buildCatalog<M extends object>(
  plan: Plan<M>,
  options: ReadOptions,
): Promise<Catalog<M>> {
  const limits = limitsOf(options);
  const catalog: Catalog<M> = { definitions: [], refused: [], shadowed: [], refusedRoots: [] };
  const holders = new Map<string, string>();
  const seenPaths = new Set<string>();
  const newAllowance = (): Allowance => ({ limit: limits.maxFiles, left: limits.maxFiles });
  // A stranger's manifest could otherwise multiply the limit by naming one folder in many ways.
  const forDeclaredRoots = newAllowance();

  /** Gives the path that held the name already, if one did. */
  function claim(name: string, path: string): string | undefined {
    const holder = holders.get(foldName(name));
    if (holder === undefined) holders.set(foldName(name), path);
    return holder;
  }

  for (const root of plan.roots) {
    const allowance = root.declared ? forDeclaredRoots : newAllowance();
    const { candidates, blindSpots } = await discover(root, plan.places, allowance);
    const loaded: Definition<M>[] = [];
    for (const candidate of candidates) {
      await pace();
      // Roots can overlap, and a file does not shadow itself.
      if (seenPaths.size === seenPaths.add(resolve(candidate.path)).size) continue;
      const result = load(candidate, plan, limits, options.strict);
      if ('diagnostics' in result) {
        const name = plan.namePrefix + candidate.name;
        catalog.refused.push({
          name,
          path: candidate.path,
          error: new FrontmatterDecodeError(result.diagnostics),
        });
        claim(name, candidate.path);
      } else {
        loaded.push(result);
      }
    }
    // Only now, so that a refused file holds its name against files that sort before it too.
    for (const definition of loaded) {
      await pace();
      const { name, path } = definition;
      const by = claim(name, path);
      if (by === undefined) catalog.definitions.push(definition);
      else catalog.shadowed.push({ name, path, by });
    }

    for (const { path, faults } of blindSpots) {
      catalog.refusedRoots.push({
        path,
        error: new FrontmatterDecodeError(refuse(path, '', faults).diagnostics),
      });
    }
    // Any file of a lower root could be standing in for one that was not seen.
    if (blindSpots.length > 0) break;
  }
  return catalog;
}

function load<M extends object>(
  { name: fallback, path, target }: Candidate,
  { profile, trim, namePrefix }: Plan<M>,
  { maxFileBytes }: Limits,
  strict: boolean | undefined,
): Definition<M> | DecodeFailure {
  const bytes = target.ok ? readBounded(target.value.real, maxFileBytes) : target;
  if (!bytes.ok) return refuse(path, '', bytes.faults);

  const inspectors = strict ? NEAR_MISSES : [findMalformedDelimiter];
  const result = decodeRefusing(inspectors, { source: path, content: bytes.value, profile });
  if (!result.ok) return result;

  const { metadata, body, hasFrontmatter } = result;
  const name = 'name' in metadata && typeof metadata.name === 'string' ? metadata.name : fallback;
  return { name: namePrefix + name, path, metadata, body: hasFrontmatter ? trim(body) : body };
}

/** By way of upper case, so that `ß` meets `SS` and the two lower-case sigmas meet. */
function foldName(name: string): string {
  // Normalising a run of combining marks takes quadratic time, and no file's name is this long.
  if (name.length > 1024) return name.toLowerCase().toUpperCase();
  return name.normalize('NFC').toLowerCase().toUpperCase().normalize('NFC');
}
