import { isDeepStrictEqual } from 'node:util';
import type { Diagnostic } from '../core/diagnostics/diagnostic.js';
import { type Fault, succeed } from '../core/diagnostics/fault.js';
import type { Finding } from '../core/diagnostics/finding.js';
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import { childPath, type FileTree, pathBelow, step } from '../core/file-tree.js';
import { faultsOfFile } from '../engine/check.js';
import { parseConfig } from '../engine/config.js';
import { distinctRoles, type Skips } from '../engine/discover.js';
import { mergeFaults } from '../engine/faults.js';
import { Locator } from '../engine/locator.js';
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
import { isMissing } from '../trees/places.js';
import { readSaved, type Survey, takeSurvey } from './survey.js';

/** What there is to say of one file. */
export interface Review {
  /** None if no host loads it, or if it is not open. */
  readonly readings: readonly Reading[];
  readonly faults: readonly Fault[];
  /** Of the config, or of a manifest that is not open. */
  readonly findings: readonly Finding[];
  /** Those of the whole project, for completion. */
  readonly names: readonly Name[];
}

export const SILENCE: Review = { readings: [], faults: [], findings: [], names: [] };

/** An open file, without what the rules across files find. */
interface Checked extends OpenFile, Omit<Review, 'findings'> {
  readonly real: string;
  readonly source: string;
}

/** A folder in which `check` would run. */
export class Project {
  #disk: FileTree;
  #tree: FileTree;
  #policy: Policy;
  #survey: Survey = new Map();
  #surveying: Generator<void, Survey> | undefined;
  #isSurveyStale = true;
  #skips: Skips | undefined;
  /** Typing in a definition changes nothing else, so then this is kept. Any other change drops it. */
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

  /** By path. */
  review(open: readonly OpenFile[]): Map<string, Review> {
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
      [this.#manifests, this.#isSurveyStale] = [manifests, true];

    const broken = [...this.#survey.values()].filter(({ errors }) => errors.length > 0);
    return new Map([
      ...broken.map(({ file, errors }): [string, Review] => [file.path, { ...SILENCE, findings: errors }]),
      ...this.#reviewOpen(files),
      config,
    ]);
  }

  /** Something on the disk was edited, or else made or removed. */
  noticeChange(path: string, isEdit: boolean): void {
    // A new tree forgets what git said about ignored scripts.
    [this.#disk, this.#view] = [projectTree([this.#policy.top]), undefined];
    const known = isEdit && !this.#surveying && this.#survey.get(this.#disk.resolve(path).real);
    if (known && !known.file.roles.some(isManifest))
      this.#survey.set(known.file.real, readSaved(this.#disk, known.file, this.#policy));
    else this.#isSurveyStale ||= !this.#isPassedOver(path);
  }

  /** A build, an install or git itself can write thousands of files that no survey looks at. */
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

  get needsSurvey(): boolean {
    return this.#isSurveyStale || this.#surveying !== undefined;
  }

  /** Tells whether a survey was completed. Until one is, the last one stands. */
  surveyUntil(deadline: number): boolean {
    if (!this.#surveying) [this.#isSurveyStale, this.#skips] = [false, undefined];
    const steps = this.#surveying ?? takeSurvey(this.#locate(this.#tree), this.#disk);
    // If a step throws, the survey is given up.
    this.#surveying = undefined;
    let last = steps.next();
    while (!last.done && performance.now() < deadline) last = steps.next();
    if (last.done) [this.#survey, this.#view] = [last.value, undefined];
    else this.#surveying = steps;
    return last.done === true;
  }

  #locate(tree: FileTree): Locator {
    const { top } = this.#policy;
    return new Locator(tree, this.#policy, { boundary: repositoryAround(top) ?? top });
  }

  /** While the config is broken, the last sound one holds. */
  #followConfig(): [string, Review] {
    const { top, config: current } = this.#policy;
    const path = childPath(top, CONFIG_FILE);
    const { kind, real } = this.#tree.resolve(path);
    const isAbsent = kind === 'unknown' && isMissing(path);
    const config = parseConfig(path, isAbsent ? succeed('{}') : this.#tree.read(real, MAX_JSON_BYTES));
    if (!config.ok) return [path, { ...SILENCE, findings: config.diagnostics.map(toConfigFinding) }];

    if (!isDeepStrictEqual(config.value, current)) {
      [this.#policy, this.#survey] = [new Policy(config.value, top), new Map()];
      [this.#surveying, this.#view, this.#isSurveyStale] = [undefined, undefined, true];
    }
    return [path, SILENCE];
  }

  #check({ path, text }: OpenFile, locator: Locator): Checked {
    const reached = this.#tree.resolve(path);
    const saved = this.#survey.get(reached.real)?.file;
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

  #reviewOpen(files: readonly Checked[]): [string, Review][] {
    const open = new Map(files.map((file) => [file.real, file]));
    const closed = [...this.#survey.values()].filter(({ file }) => !open.has(file.real));
    // Of two files with one name the later gets the finding, which must be one that the user can see.
    const names = [...closed, ...open.values()].flatMap((file) => file.names);
    // Until the other files are known, every name that they define would seem to be missing.
    const isKnown = this.#survey.size > 0 || !this.needsSurvey;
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

function toConfigFinding(diagnostic: Diagnostic): Finding {
  const { field, expected, hint = 'Until it is fixed, the last config that worked is used.' } = diagnostic;
  const message = `The config cannot be used: expected ${expected}${field === undefined ? '' : ` in "${field}"`}.`;
  return { ...diagnostic, severity: 'error', message, remedy: hint, hosts: [] };
}
