// What hangs on each changed path, gathered over every commit that a host might end up loading.
import type { Role } from '../hosts/host.js';
import { discover, distinctRoles, type Found, TOO_MANY_PATHS } from '../workspace/discover.js';
import { Locator } from '../workspace/locator.js';
import type { Policy } from '../workspace/policy.js';
import { type FileTree, parentPath } from '../workspace/tree.js';

export const MAX_CHANGED_DEFINITIONS = 5000;

export class Stakes {
  /** By each file's real path. It stops growing just past the limit. */
  readonly roles = new Map<string, readonly Role[]>();
  /** Paths whose change cannot be judged, each with the reason. */
  readonly unjudgeable = new Map<string, string>();
  isComplete = true;
  readonly #policy: Policy;
  readonly #changed: ReadonlySet<string>;

  constructor(policy: Policy, changed: ReadonlySet<string>) {
    this.#policy = policy;
    this.#changed = changed;
  }

  add(tree: FileTree): void {
    const locator = new Locator(tree, this.#policy);
    for (const found of discover(locator, tree.resolve('/'))) {
      if (found.fault === TOO_MANY_PATHS) this.isComplete = false;
      else if (this.#changed.has(found.real) || found.links.length > 0) this.#weigh(found, locator);
    }
  }

  #weigh(found: Found, locator: Locator): void {
    const { path, real, kind, manifest } = found;
    // The config can ignore neither a manifest nor what one names, or a change could bring in a definition unseen.
    const roles = this.#policy.ignores(path) ? found.roles.filter(({ declared }) => declared) : found.roles;
    const around = locator.around(parentPath(path));

    if (manifest) this.#giveUp(real, 'A plugin manifest changed, and it decides which files are loaded.');
    else if (kind === 'file' && roles.length > 0) this.#define(real, roles);
    else if (
      kind === 'file' &&
      /\.md$/i.test(path) &&
      around.manifests.some(({ declarations }) => !declarations.ok)
    ) {
      this.#giveUp(real, "Its plugin's manifest is broken, so it is not known whether this is a definition.");
    }

    const mayHoldMore = kind !== 'file' && (this.#policy.mayHold(path) || around.anchors.length > 0);
    if (!manifest && roles.length === 0 && !mayHoldMore) return;
    for (const link of found.links)
      this.#giveUp(link, 'A symlink or a submodule changed where definitions can lie.');
  }

  #define(real: string, roles: readonly Role[]): void {
    const known = this.roles.get(real);
    if (!this.#changed.has(real) || (!known && this.roles.size > MAX_CHANGED_DEFINITIONS)) return;
    this.roles.set(real, distinctRoles([...(known ?? []), ...roles]));
  }

  #giveUp(path: string, reason: string): void {
    if (this.#changed.has(path)) this.unjudgeable.set(path, reason);
  }
}
