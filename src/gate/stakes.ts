// What hangs on each changed path, gathered over every commit that a host might end up loading.
import { groupBy } from '../core/group-by.js';
import { childPath, nameOf, parentPath, type Reached } from '../engine/tree.js';
import type { Role } from '../hosts/host.js';
import { discover, distinctRoles, type Found, TOO_MANY_PATHS } from '../workspace/discover.js';
import type { Policy } from '../workspace/policy.js';
import { Carriers } from './carriers.js';
import { RISK } from './concerns.js';
import { type Commit, NamedFiles } from './named-files.js';
import type { Objects } from './objects.js';
import type { Watch } from './watched.js';

export const MAX_CHANGED_DEFINITIONS = 5000;

/** Links can give one file any number of roles that differ only in their folder's name. */
const MAX_ROLES = 16;

const LINK: Watch = { reason: 'It is a symlink or a submodule where authority can lie.', risk: RISK.wider };
const NAMED: Watch = { reason: 'A hook or a server names this file.', risk: RISK.runsCode };
const BESIDE_BROKEN: Watch = {
  reason: "Its plugin's manifest is broken, so it is not known whether this is a definition.",
  risk: RISK.unproved,
};
const ATTRIBUTES: Watch = {
  reason: 'An attribute may re-encode or filter files, so that a checkout differs from what was judged.',
  risk: RISK.runsCode,
  reading: { format: 'attributes' },
};

/** A file whose roles differ between two commits, because of what lies around it. */
export interface Shift {
  readonly id: string;
  readonly role: Role;
  readonly isGained: boolean;
}

/** Each map is by real path. They stop growing just past the limit. */
export class Stakes {
  readonly roles = new Map<string, readonly Role[]>();
  readonly watches = new Map<string, readonly Watch[]>();
  readonly shifts = new Map<string, Shift>();
  /** Those of base's new paths on which something hangs. */
  readonly loadedArrivals = new Set<string>();
  #isWalked = true;
  readonly #policy: Policy;
  readonly #changed: ReadonlySet<string>;
  readonly #arrivals: ReadonlySet<string>;
  readonly #carriers: Carriers;
  readonly #named: NamedFiles;
  /** The changed paths that have a capital, by their lower case. */
  readonly #capitalised: ReadonlyMap<string, readonly string[]>;

  constructor(policy: Policy, objects: Objects, changed: ReadonlySet<string>, arrivals: ReadonlySet<string>) {
    const hosts = policy.allHosts;
    this.#policy = policy;
    this.#changed = changed;
    this.#arrivals = arrivals;
    this.#carriers = new Carriers(hosts);
    const runKeys = [...new Set(hosts.flatMap((host) => host.runKeys ?? []))];
    this.#named = new NamedFiles(runKeys, objects, (file) => this.#watchNamed(file));
    const capitalised = [...changed].filter((path) => path !== path.toLowerCase());
    this.#capitalised = groupBy(capitalised, (path) => path.toLowerCase());
    for (const path of changed) {
      if (nameOf(path).toLowerCase() === '.gitattributes') this.#watch(path, ATTRIBUTES);
    }
  }

  get isOverLimit(): boolean {
    return (
      this.roles.size + this.watches.size > MAX_CHANGED_DEFINITIONS ||
      this.shifts.size > MAX_CHANGED_DEFINITIONS
    );
  }

  get isComplete(): boolean {
    return this.#isWalked && this.#named.isComplete;
  }

  /** `others` are the commits on the other side of the change, against which a file may gain or lose a role. */
  add(commit: Commit, others: readonly Commit[], isHead: boolean): void {
    for (const found of discover(commit.locator, commit.tree.resolve('/'))) {
      if (this.isOverLimit) return;
      if (found.fault === TOO_MANY_PATHS) this.#isWalked = false;
      else {
        const roles = this.#heeded(found.path, found.roles);
        this.#weigh(found, roles, commit);
        if (found.kind === 'file')
          for (const other of others) this.#findShift(found, roles, commit, other, isHead);
      }
    }
  }

  finish(): void {
    if (!this.isOverLimit) this.#named.finish();
  }

  /** The config can ignore neither a manifest nor what one names, or a change could bring in a definition unseen. */
  #heeded(path: string, roles: readonly Role[]): readonly Role[] {
    return roles.length > 0 && this.#policy.ignores(path) ? roles.filter(({ declared }) => declared) : roles;
  }

  #weigh(file: Found, roles: readonly Role[], commit: Commit): void {
    const { path, real, kind, manifest } = file;
    const around = commit.locator.around(parentPath(path));
    const carriers = this.#carriers.at(path, commit.locator);

    if (manifest) {
      const reading = { format: 'json', descriptive: manifest.format.descriptive } as const;
      this.#watch(real, {
        reason: 'It is a manifest, which decides what is loaded.',
        risk: RISK.wider,
        reading,
      });
      const listed = manifest.declarations.ok ? manifest.declarations.value : [];
      const folders = listed.flatMap(({ listedAt }) =>
        listedAt ? childPath(manifest.folder, listedAt) : [],
      );
      this.#named.add({ commit, file, format: 'json', folders });
    } else if (kind === 'file' && roles.length > 0) {
      this.#define(real, roles);
      this.#named.add({ commit, file, format: 'header' });
    } else if (/\.md$/i.test(path) && around.manifests.some(({ declarations }) => !declarations.ok)) {
      if (kind === 'file') this.#watch(real, BESIDE_BROKEN);
    }

    const isJson = /\.jsonc?$/i.test(path);
    for (const { does, descriptive = [] } of carriers) {
      const reading = { format: 'json', descriptive, isOrdered: true } as const;
      this.#watch(real, { reason: `It ${does}.`, risk: RISK.runsCode, ...(isJson && { reading }) });
    }
    if (isJson && carriers.some(({ descriptive }) => !descriptive))
      this.#named.add({ commit, file, format: 'json' });

    const mayHoldMore = kind !== 'file' && (this.#policy.mayHold(path) || around.anchors.length > 0);
    if (manifest || roles.length + carriers.length > 0 || mayHoldMore) {
      for (const link of file.links) this.#watch(link, LINK);
    }
  }

  #findShift(file: Found, roles: readonly Role[], commit: Commit, other: Commit, isGained: boolean): void {
    const hasManifests = ({ locator }: Commit): boolean =>
      locator.around(parentPath(file.path)).manifests.length > 0;
    if (roles.length === 0 || (!hasManifests(commit) && !hasManifests(other))) return;
    const there = this.#heeded(file.path, other.locator.rolesOf(file.path));
    const role = roles.find((each) => isLoaded(each) && !there.some((known) => loadsAlike(known, each)));
    const entry = role && commit.tree.entryAt(file.real);
    if (!role || !entry || other.tree.entryAt(file.real)?.kind !== 'file') return;
    // A file that leaves a root may gain a fallback's role, and then the loss is the news.
    if (!this.shifts.has(file.real) || (isGained && role.naming))
      this.shifts.set(file.real, { id: entry.id, role, isGained });
  }

  #define(real: string, roles: readonly Role[]): void {
    if (!this.#isAtStake(real)) return;
    const known = this.roles.get(real) ?? [];
    const isNeeded = (role: Role): boolean =>
      known.length < MAX_ROLES || !known.some((each) => each.profile === role.profile && !each.doubtful);
    this.roles.set(real, distinctRoles([...known, ...roles.filter(isNeeded)]));
  }

  #watchNamed({ path, real, kind, links }: Reached): void {
    if (kind === 'file') this.#watch(real, NAMED);
    for (const link of links) this.#watch(link, LINK);
    // On macOS and Windows a name finds its file whatever its capitals.
    const lowerCase = path.toLowerCase();
    for (const twin of [lowerCase, ...(this.#capitalised.get(lowerCase) ?? [])]) {
      if (twin !== real && !links.includes(twin)) this.#watch(twin, NAMED);
    }
  }

  #watch(path: string, watch: Watch): void {
    const known = this.watches.get(path) ?? [];
    if (!this.#isAtStake(path) || this.isOverLimit) return;
    const isKnown = known.some(
      ({ reason, reading }) => reason === watch.reason && !reading === !watch.reading,
    );
    if (!isKnown) this.watches.set(path, [...known, watch]);
  }

  #isAtStake(path: string): boolean {
    if (this.#arrivals.has(path)) this.loadedArrivals.add(path);
    return this.#changed.has(path);
  }
}

function isLoaded({ skipped, doubtful }: Role): boolean {
  return !skipped && !doubtful;
}

/** A role from a fallback glob is only a guess that some host loads the file. */
function loadsAlike(a: Role, b: Role): boolean {
  return isLoaded(a) && a.profile === b.profile && a.kind === b.kind && !a.naming === !b.naming;
}
