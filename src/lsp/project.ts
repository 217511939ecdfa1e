import { isDeepStrictEqual } from 'node:util';
import type { Fault } from '../core/diagnostics/fault.js';
import type { Finding } from '../core/diagnostics/finding.js';
import { childPath, type FileTree, pathBelow, step } from '../core/file-tree.js';
import { faultsOfFile } from '../engine/check.js';
import type { Skips } from '../engine/discover.js';
import { mergeFaults } from '../engine/faults.js';
import { Locator } from '../engine/locator.js';
import { distinctRoles } from '../engine/merge-roles.js';
import { faultsAcrossFiles, namesIn } from '../engine/names.js';
import { CONFIG_FILE, Policy } from '../engine/policy.js';
import { selected } from '../engine/project.js';
import { readFile } from '../engine/read.js';
import { isManifest } from '../hosts/host.js';
import type { Reading } from '../hosts/reader.js';
import type { Name } from '../hosts/rule.js';
import { skipsOnDisk } from '../node/skips.js';
import { type OpenFile, withBuffers } from '../trees/buffers.js';
import { projectTree } from '../trees/disk.js';
import { repositoryAround } from '../trees/git/ignored.js';
import { configAt } from './config.js';
import { type Index, indexFiles, readSaved } from './saved-files.js';

/** All that the editor's features need to know of one file. */
export interface Analysis {
  /** None if no host loads it, or if it is not open. */
  readonly readings: readonly Reading[];
  readonly faults: readonly Fault[];
  /** Of the config, or of a manifest that is not open. */
  readonly findings: readonly Finding[];
  /** Those of the whole project, for completion. */
  readonly names: readonly Name[];
}

export const NO_ANALYSIS: Analysis = { readings: [], faults: [], findings: [], names: [] };

/** An open file, without what the rules across files find. */
interface Checked extends OpenFile, Omit<Analysis, 'findings'> {
  readonly real: string;
  readonly source: string;
}

/** A folder in which `check` would run. */
export class Project {
  #disk: FileTree;
  #tree: FileTree;
  #policy: Policy;
  #index: Index = new Map();
  /** The walk that is making the next index. */
  #indexing: Generator<void, Index> | undefined;
  #isIndexStale = true;
  #skips: Skips | undefined;
  /** Typing in a Markdown file changes no other file's result, so this is kept then. Any other change drops it. */
  #view: { readonly locator: Locator; readonly checked: Map<string, Checked> } | undefined;
  /** The path of each open file, with its text unless it is Markdown. */
  #open: readonly string[][] = [];
  /** The path and text of each open manifest. */
  #manifests: readonly string[][] = [];

  constructor(top: string) {
    this.#disk = projectTree([top]);
    this.#tree = this.#disk;
    this.#policy = new Policy({}, top);
  }

  /** Gives, by path, the open files, the config and the broken manifests. */
  analyse(open: readonly OpenFile[]): Map<string, Analysis> {
    this.#tree = withBuffers(this.#disk, open);
    const config = this.#followConfig();
    const state = open.map(({ path, text }) => (/\.md$/i.test(path) ? [path] : [path, text]));
    if (!isDeepStrictEqual(state, this.#open)) [this.#open, this.#view] = [state, undefined];

    this.#view ??= { locator: this.#locate(this.#tree), checked: new Map() };
    const { locator, checked } = this.#view;
    for (const file of open) {
      if (checked.get(file.path)?.text !== file.text) checked.set(file.path, this.#check(file, locator));
    }
    const files = [...checked.values()];
    const manifests = files.flatMap(({ path, text, readings }) =>
      readings.some(({ role }) => isManifest(role)) ? [[path, text]] : [],
    );
    if (!isDeepStrictEqual(manifests, this.#manifests))
      [this.#manifests, this.#isIndexStale] = [manifests, true];

    const broken = [...this.#index.values()].filter(({ errors }) => errors.length > 0);
    return new Map([
      ...broken.map(({ file, errors }): [string, Analysis] => [
        file.path,
        { ...NO_ANALYSIS, findings: errors },
      ]),
      ...this.#withNames(files),
      config,
    ]);
  }

  /** Something on the disk was edited, or else made or removed. */
  noticeChange(path: string, isEdit: boolean): void {
    // A new tree forgets what git said about ignored scripts.
    [this.#disk, this.#view] = [projectTree([this.#policy.top]), undefined];
    const known = isEdit && !this.#indexing && this.#index.get(this.#disk.resolve(path).real);
    if (known && !known.file.roles.some(isManifest))
      this.#index.set(known.file.real, readSaved(this.#disk, known.file, this.#policy));
    else this.#isIndexStale ||= !this.#isPassedOver(path);
  }

  /** A build, an install or git itself can write thousands of files that are not in the index. */
  #isPassedOver(path: string): boolean {
    const { top } = this.#policy;
    this.#skips ??= skipsOnDisk(this.#locate(this.#disk));
    let folder = this.#disk.resolve(top);
    for (const name of pathBelow(top, path).split('/')) {
      const entries = this.#disk.list(folder.real);
      if (!entries.ok) break;
      const entry = step(this.#disk, folder, name, entries.value.get(name) ?? 'folder');
      if (this.#skips(folder, entries.value)(entry)) return true;
      folder = entry;
    }
    return false;
  }

  get needsIndexing(): boolean {
    return this.#isIndexStale || this.#indexing !== undefined;
  }

  /** Works on a new index, and tells whether it is complete. Until it is, the last one is used. */
  indexUntil(deadline: number): boolean {
    if (!this.#indexing) [this.#isIndexStale, this.#skips] = [false, undefined];
    const steps = this.#indexing ?? indexFiles(this.#locate(this.#tree), this.#disk);
    // If a step throws, this index is given up.
    this.#indexing = undefined;
    let last = steps.next();
    while (!last.done && performance.now() < deadline) last = steps.next();
    if (last.done) [this.#index, this.#view] = [last.value, undefined];
    else this.#indexing = steps;
    return last.done === true;
  }

  #locate(tree: FileTree): Locator {
    const { top } = this.#policy;
    return new Locator(tree, this.#policy, { boundary: repositoryAround(top) ?? top });
  }

  /** While the config is broken, the last one that worked is used. */
  #followConfig(): [string, Analysis] {
    const { top, config: current } = this.#policy;
    const path = childPath(top, CONFIG_FILE);
    const { config, findings } = configAt(this.#tree, path);
    if (config && !isDeepStrictEqual(config, current)) {
      this.#policy = new Policy(config, top);
      this.#index = new Map();
      this.#indexing = undefined;
      this.#isIndexStale = true;
      this.#view = undefined;
    }
    return [path, { ...NO_ANALYSIS, findings }];
  }

  #check({ path, text }: OpenFile, locator: Locator): Checked {
    const reached = this.#tree.resolve(path);
    const saved = this.#index.get(reached.real)?.file;
    const [own] = selected([{ ...reached, roles: locator.rolesOf(path) }], this.#policy);
    const throughLinks = saved?.roles.filter((role) => role.path !== path) ?? [];
    const file = { ...reached, roles: distinctRoles([...(own?.roles ?? []), ...throughLinks]) };
    const readings = file.roles.length === 0 ? [] : readFile(this.#tree, file);
    const source = this.#policy.fromTop(saved?.path ?? path);
    const names = readings.flatMap((reading) => namesIn(reading, source));
    return {
      path,
      text,
      real: file.real,
      source,
      readings,
      names,
      faults: faultsOfFile(file, readings, this.#policy),
    };
  }

  /** Adds what the rules across files find. */
  #withNames(files: readonly Checked[]): [string, Analysis][] {
    const open = new Map(files.map((file) => [file.real, file]));
    const closed = [...this.#index.values()].filter(({ file }) => !open.has(file.real));
    // Of two files with one name the later gets the finding, which must be one that the user can see.
    const names = [...closed, ...open.values()].flatMap((file) => file.names);
    // Until the other files are known, every name that they define would seem to be missing.
    const isKnown = this.#index.size > 0 || !this.needsIndexing;
    const across = faultsAcrossFiles(
      isKnown ? names : names.filter(({ referredBy }) => !referredBy),
      () => names,
      this.#policy.levels,
    );

    return files.map(({ path, source, readings, faults }) => [
      path,
      { readings, names, findings: [], faults: mergeFaults([...faults, ...(across.get(source) ?? [])]) },
    ]);
  }
}
