import { posix } from 'node:path';
import type { Profile } from '../core/decoders/profile.js';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { holds, pathBelow } from '../engine/tree.js';
import { MARKDOWN_BUT_README } from '../hosts/file-names.js';
import type { Fallback, Host, Role } from '../hosts/host.js';
import { HOSTS, hostOf, PRESET_NAMES, PRESETS } from '../hosts/hosts.js';
import type { Levels } from '../rules/registry.js';
import type { Config } from './config.js';
import { buildProfiles } from './config-profiles.js';
import { anyCaseMatcher, type Matcher, splitGlob, subtreeMatcher } from './glob.js';

export const CONFIG_FILE = 'frontmatter.config.json';

interface Pattern {
  readonly glob: string;
  readonly matches: Matcher;
  readonly role: Role;
}

/** What a config and the flags choose: the hosts, the globs that give profiles, what is ignored, and the rules' levels. */
export class Policy {
  readonly config: Config;
  /** The folder from which the globs go. */
  readonly top: string;
  readonly levels: Levels;
  /** Neither a preset nor `files` was chosen, or the preset is `auto`. */
  readonly isAuto: boolean;
  /** The hosts whose folders and plugins are looked for. */
  readonly hosts: readonly Host[];
  /** Those, and the hosts of the config's `files`. Of the latter's roots, only those that a manifest names count. */
  readonly allHosts: readonly Host[];
  readonly #profiles: ReadonlyMap<string, Profile>;
  readonly #files: readonly Pattern[];
  readonly #fallbacks: readonly (Fallback & { readonly host: Host })[];
  readonly #otherHomes: ReadonlySet<string>;
  readonly #ignored: readonly Matcher[];

  constructor(config: Config, top: string) {
    const { files = [], ignore = [], rules = {} } = config;
    const preset = config.preset ?? (files.length === 0 ? 'auto' : undefined);
    this.config = config;
    this.top = top;
    this.levels = rules;
    this.isAuto = preset === 'auto';
    const hosts = preset === undefined ? [] : PRESETS.get(preset);
    if (!hosts) throw new TypeError(`Unknown preset. Pass one of: ${PRESET_NAMES.join(', ')}`);
    this.hosts = hosts;

    this.#profiles = buildProfiles(config.profiles);
    this.#files = files.map(({ glob, profile: name, optional }) => {
      const profile = this.profileNamed(name);
      return { glob, matches: anyCaseMatcher(glob), role: { profile, host: hostOf(profile), optional } };
    });
    const implied = HOSTS.filter(
      (host) => !this.hosts.includes(host) && this.#files.some(({ role }) => role.host === host),
    );
    this.allHosts = [...hosts, ...implied];
    this.#fallbacks = this.hosts.flatMap((host) =>
      host.fallbacks.filter(({ auto }) => auto || !this.isAuto).map((fallback) => ({ ...fallback, host })),
    );
    // A standard with no folder of its own applies in everyone's.
    const own = this.hosts.flatMap(({ homes }) => homes);
    const others = own.length === 0 ? [] : HOSTS.flatMap(({ homes }) => homes);
    this.#otherHomes = new Set(others.filter((home) => !own.includes(home)));
    // Letter case counts here, and not above: in doubt, a file is checked.
    this.#ignored = ignore.map(subtreeMatcher);
  }

  profileNamed(name: string): Profile {
    const profile = this.#profiles.get(name);
    if (profile) return profile;
    const names = [...this.#profiles.keys()].join(', ');
    throw new UsageError(
      `There is no profile '${printable(name)}'. Choose one of ${names}, or define it in the config.`,
    );
  }

  /** A path as reports give it. */
  sourceOf(path: string): string {
    return holds(this.top, path) ? pathBelow(this.top, path) : posix.relative(this.top, path);
  }

  ignores(path: string): boolean {
    return this.#ignored.some((matches) => matches(this.#globbed(path)));
  }

  /** From the first of the config's `files` that matches. */
  configuredRole(path: string): Role | undefined {
    return this.#files.find(({ matches }) => matches(this.#globbed(path)))?.role;
  }

  fallbackRoles(path: string): Role[] {
    const globbed = this.#globbed(path);
    if (!MARKDOWN_BUT_README.test(globbed)) return [];
    const matching = this.#fallbacks.filter((fallback) => fallback.holds.test(globbed));
    if (matching.length === 0 || this.#isInOtherHome(globbed)) return [];
    return matching.map(({ profile, host, kind, skips, optional }, index) => ({
      profile,
      host,
      kind,
      optional,
      path,
      skipped: skips?.find(({ when }) => when.test(globbed))?.because,
      doubtful: index > 0,
    }));
  }

  /** Whether a glob could match below `path`, were it a folder. */
  mayHold(path: string): boolean {
    const folder = `${this.#globbed(path).toLowerCase()}/`;
    const overlaps = ({ glob }: Pattern): boolean => {
      const { base } = splitGlob(glob.toLowerCase());
      return base === '' || folder.startsWith(`${base}/`) || base.startsWith(folder);
    };
    return !this.ignores(path) && (this.hosts.length > 0 || this.#files.some(overlaps));
  }

  #isInOtherHome(path: string): boolean {
    return path
      .toLowerCase()
      .split('/')
      .some((name) => this.#otherHomes.has(name));
  }

  /** No glob matches `..`, and a path outside the top must still get its profile. */
  #globbed(path: string): string {
    return this.sourceOf(path).replace(/^(\.\.(\/|$))+/, '');
  }
}
