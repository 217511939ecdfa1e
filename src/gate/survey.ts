import { basename, dirname } from 'node:path/posix';
import type { Setting } from '../check/check.js';
import { fail, succeed } from '../diagnostics/fault.js';
import type { ProfileName } from '../hosts/profiles.js';
import type { Root } from '../load/discover.js';
import { isDefinitionFile, isSkillFile } from '../load/layout.js';
import { decodeManifest, MANIFEST_PATH } from '../workspace/manifest.js';
import { MAX_PATHS_THROUGH_LINKS } from '../workspace/places.js';
import type { Policy } from '../workspace/policy.js';
import { MAX_JSON_BYTES, tooLarge } from '../workspace/read.js';
import type { Blobs } from './blobs.js';
import { childPath, parentPath, type Reached, type Snapshot } from './snapshot.js';

// For what a manifest names, where the policy does not cover the bundle's usual folders.
const BUNDLE_PROFILES = ['bundle-skill', 'agent'] as const;
const CLAUDE_PROFILES = ['claude-skill', 'claude-agent'] as const;

/** One way in which a host may load a file. */
export interface Role extends Setting {
  readonly profile: ProfileName;
}

/** Gathers, over several commits, which files are definitions and which paths decide that. */
export class Survey {
  /** By each file's real path. */
  readonly roles = new Map<string, Map<string, Role>>();
  /** Paths whose change cannot be judged, each with what it is. */
  readonly unjudgeable = new Map<string, string>();
  readonly #policy: Policy;
  readonly #blobs: Blobs;
  #pathsLeft = MAX_PATHS_THROUGH_LINKS;

  constructor(policy: Policy, blobs: Blobs) {
    this.#policy = policy;
    this.#blobs = blobs;
  }

  get isComplete(): boolean {
    return this.#pathsLeft >= 0;
  }

  async add(snapshot: Snapshot): Promise<void> {
    for (const reached of this.#walk(snapshot, '')) {
      const { path, kind, via } = reached;
      if (kind !== 'file') {
        if (via.length > 0 && (this.#policy.mayHold(path) || this.#policy.ruleFor(path)))
          this.#watchLinks(reached);
        continue;
      }
      const rule = this.#policy.ruleFor(path);
      if (rule) this.#define(reached, rule);
      if (isManifest(path) && !this.#policy.ignores(path)) await this.#addBundle(snapshot, reached);
    }
  }

  async #addBundle(snapshot: Snapshot, reached: Reached): Promise<void> {
    this.#watchLinks(reached);
    this.unjudgeable.set(reached.real, 'A plugin manifest changed, and it decides which files are loaded.');

    const bundle = parentPath(parentPath(reached.path));
    const entry = snapshot.tree.get(reached.real);
    const content =
      !entry || entry.size > MAX_JSON_BYTES
        ? fail(tooLarge(MAX_JSON_BYTES))
        : succeed(await this.#blobs.read(entry));
    const manifest = decodeManifest(reached.path, content);
    if (!manifest.ok) return this.#addBrokenBundle(snapshot, bundle);

    // A file that the manifest names gets the profile of the folder that it adds to, or stands in for.
    const profileAt = (path: string): ProfileName | undefined =>
      this.#policy.ruleFor(childPath(bundle, path))?.profile;
    const isForClaude = this.#policy.config.files?.some(({ profile }) => profile.startsWith('claude-'));
    const [skill, agent] = isForClaude ? CLAUDE_PROFILES : BUNDLE_PROFILES;
    for (const root of manifest.value.skillRoots) {
      const usual = root.layout === 'skills' ? 'skills/any/SKILL.md' : 'commands/any.md';
      this.#addRoot(snapshot, bundle, root, profileAt(usual) ?? skill);
    }
    for (const root of manifest.value.agentRoots)
      this.#addRoot(snapshot, bundle, root, profileAt('agents/any.md') ?? agent);
  }

  #addRoot(snapshot: Snapshot, bundle: string, root: Root, profile: ProfileName): void {
    if (!root.declared) return;
    const start = childPath(bundle, root.path).replace(/(^|\/)\.?\/?$/, '');
    const isWanted = root.layout === 'skills' ? isSkillFile : isDefinitionFile;
    for (const reached of this.#walk(snapshot, start)) {
      const { path, kind } = reached;
      if (kind !== 'file') {
        this.#watchLinks(reached);
      } else if (path === start || isWanted(basename(path))) {
        const rule = this.#policy.ruleFor(path);
        if (rule?.profile !== profile) this.#define(reached, { profile });
      }
    }
  }

  /** Another host may make more of the manifest than this one can, so any Markdown file could be loaded. */
  #addBrokenBundle(snapshot: Snapshot, bundle: string): void {
    for (const { path, kind, real } of this.#walk(snapshot, bundle)) {
      if (kind === 'file' && isDefinitionFile(basename(path)) && !this.#policy.ruleFor(path)) {
        this.unjudgeable.set(
          real,
          "Its plugin's manifest is broken, so it is not known whether this is a definition.",
        );
      }
    }
  }

  #define(reached: Reached, { profile, optional = false }: Role): void {
    this.#watchLinks(reached);
    const directory = dirname(reached.path) === '.' ? undefined : basename(dirname(reached.path));
    const roles = this.roles.get(reached.real) ?? new Map<string, Role>();
    this.roles.set(
      reached.real,
      roles.set(`${profile} ${optional} ${directory}`, { profile, optional, directory }),
    );
  }

  #watchLinks({ via }: Reached): void {
    for (const path of via)
      this.unjudgeable.set(path, 'A symlink or a submodule changed where definitions can lie.');
  }

  *#walk(snapshot: Snapshot, start: string): Generator<Reached> {
    for (const reached of snapshot.walk(start)) {
      if ((reached.via.length > 0 || start !== '') && --this.#pathsLeft < 0) return;
      yield reached;
    }
  }
}

function isManifest(path: string): boolean {
  return `/${path.toLowerCase()}`.endsWith(`/${MANIFEST_PATH}`);
}
