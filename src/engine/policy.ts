import type { Profile } from '../core/decoders/profile.js';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { relativePath } from '../core/file-tree.js';
import type { Fallback, Host, RoleByProfile } from '../hosts/host.js';
import { AUTO_HOSTS, HOSTS, homesOf, PRESET_NAMES, roleOfProfile } from '../hosts/hosts.js';
import type { Levels } from '../rules/registry.js';
import type { Config } from './config.js';
import { buildProfiles } from './config-profiles.js';
import { anyCaseMatcher, type Matcher, subtreeMatcher } from './glob.js';

export const CONFIG_FILE = 'frontmatter.config.json';

/** One name, several with commas between them, or a list. */
export type Preset = string | readonly string[];

/** What a config and the flags choose: the hosts, the globs that give profiles, what is ignored, and the rules' levels. */
export class Policy {
  readonly config: Config;
  /** The folder from which the globs go. */
  readonly top: string;
  readonly levels: Levels;
  /** No preset was chosen, or `auto` was. */
  readonly isAuto: boolean;
  /** The hosts that are asked for by name, and so are known to be in use. */
  readonly named: readonly Host[];
  /** The hosts whose folders and plugins are looked for. */
  readonly hosts: readonly Host[];
  /** The fallbacks that apply, each with its host and that host's folders. */
  readonly fallbacks: readonly (Fallback & { readonly host: Host; readonly homes: readonly string[] })[];
  readonly #profiles: ReadonlyMap<string, Profile>;
  readonly #files: readonly { readonly matches: Matcher; readonly role: RoleByProfile }[];
  readonly #ignored: readonly Matcher[];

  constructor(config: Config, top: string) {
    const { files = [], ignore = [], rules = {}, preset = 'auto' } = config;
    const names = [preset].flat().flatMap((each) => each.split(/\s*,\s*/));
    if (names.some((name) => !PRESET_NAMES.includes(name)) || names.length === 0)
      throw new TypeError(`Unknown preset. Pass one or more of: ${PRESET_NAMES.join(', ')}`);
    this.config = config;
    this.top = top;
    this.levels = rules;
    this.isAuto = names.includes('auto');
    this.named = HOSTS.filter(({ name }) => names.includes(name));
    this.hosts = HOSTS.filter(
      (host) => this.named.includes(host) || (this.isAuto && AUTO_HOSTS.includes(host)),
    );
    this.fallbacks = this.hosts.flatMap((host) =>
      host.fallbacks
        .filter(({ auto }) => auto || this.named.includes(host))
        .map((fallback) => ({ ...fallback, host, homes: homesOf(host) })),
    );

    this.#profiles = buildProfiles(config.profiles);
    this.#files = files.map(({ glob, profile, optional }) => ({
      matches: anyCaseMatcher(glob),
      role: {
        ...roleOfProfile(typeof profile === 'string' ? this.profileNamed(profile) : profile),
        optional,
      },
    }));
    // Letter case counts in `ignore` and not in `files`, so that in doubt a file is checked.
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

  ignores(path: string): boolean {
    return this.#ignored.some((matches) => matches(this.fromTop(path)));
  }

  /** From the first of the config's `files` that matches. */
  configuredRole(path: string): RoleByProfile | undefined {
    return this.#files.find(({ matches }) => matches(this.fromTop(path)))?.role;
  }

  mayHold(path: string): boolean {
    return !this.ignores(path);
  }

  /** The path as a glob sees it. No glob matches `..`, and a file outside the top must still get its profile. */
  fromTop(path: string): string {
    return relativePath(this.top, path).replace(/^(\.\.(\/|$))+/, '');
  }
}
