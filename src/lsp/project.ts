import { isDeepStrictEqual } from 'node:util';
import { weigh } from '../check/examine.js';
import { checkText, type Verdict } from '../check/file.js';
import { faultsAcrossFiles } from '../check/project.js';
import type { Diagnostic } from '../core/diagnostics/diagnostic.js';
import { type Fault, faultsOf, succeed } from '../core/diagnostics/fault.js';
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from '../engine/limits.js';
import { childPath, contentOf, type FileTree, parentPath, pathBelow, step } from '../engine/tree.js';
import type { Role } from '../hosts/host.js';
import { diskTree, notOurOwn } from '../trees/disk.js';
import { isMissing } from '../trees/places.js';
import { parseConfig } from '../workspace/config.js';
import type { Skips } from '../workspace/discover.js';
import { Locator } from '../workspace/locator.js';
import { CONFIG_FILE, Policy } from '../workspace/policy.js';
import { chosenRoles } from '../workspace/project.js';
import { type OpenFile, withBuffers } from './buffers.js';
import { emptySurvey, loadedFrom, type Survey, takeSurvey } from './survey.js';

/** What there is to say of one file. */
export interface Review {
  /** None if it is no definition. */
  readonly roles: readonly Role[];
  readonly faults: readonly Fault[];
  /** Of a config or a manifest, which need not be open. */
  readonly diagnostics: readonly Diagnostic[];
}

export const SILENCE: Review = { roles: [], faults: [], diagnostics: [] };

interface Checked extends OpenFile {
  readonly real: string;
  readonly source: string;
  readonly roles: readonly Role[];
  /** Without what the rules across files find. */
  readonly verdict: Verdict | undefined;
}

/** A folder in which `check` would run. */
export class Project {
  readonly #disk: FileTree;
  #tree: FileTree;
  #policy: Policy;
  #survey = emptySurvey();
  #surveying: Generator<void, Survey> | undefined;
  #isSurveyStale = true;
  #isForeign: Skips | undefined;
  /** What typing in a definition cannot change. Anything else drops it. */
  #view: { readonly locator: Locator; readonly checked: Map<string, Checked> } | undefined;
  #open: readonly OpenFile[] = [];
  /** The config and the manifests of the last review. */
  #settings = new Map<string, Review>();

  constructor(top: string) {
    this.#disk = diskTree([top]);
    this.#tree = this.#disk;
    this.#policy = new Policy({}, top);
  }

  /** By path. */
  review(open: readonly OpenFile[]): Map<string, Review> {
    this.#tree = withBuffers(this.#disk, open);
    const config = this.#followConfig();
    const before = this.#open;
    this.#open = open;
    const paths = (files: readonly OpenFile[]): string[] => files.map(({ path }) => path);
    if (!isDeepStrictEqual(paths(before), paths(open)) || this.#haveSettingsChanged(before))
      this.#view = undefined;
    this.#isSurveyStale ||= this.#haveSettingsChanged(before);

    this.#view ??= { locator: new Locator(this.#tree, this.#policy), checked: new Map() };
    const { locator, checked } = this.#view;
    this.#settings = new Map([config, ...this.#reviewManifests(locator, open)]);
    // A manifest that was just opened is known as one only now.
    this.#isSurveyStale ||= this.#haveSettingsChanged(before);
    for (const file of open) {
      if (checked.get(file.path)?.text !== file.text) checked.set(file.path, this.#check(file, locator));
    }
    return new Map([...this.#reviewDefinitions([...checked.values()]), ...this.#settings]);
  }

  #haveSettingsChanged(before: readonly OpenFile[]): boolean {
    const among = (files: readonly OpenFile[]): string[][] =>
      files.flatMap(({ path, text }) => (this.#settings.has(path) ? [[path, text]] : []));
    return !isDeepStrictEqual(among(before), among(this.#open));
  }

  /** Something on the disk was edited, or else made or removed. */
  noticeChange(path: string, isEdit: boolean): void {
    this.#view = undefined;
    const known = isEdit && this.#survey.definitions.get(this.#disk.resolve(path).real);
    if (known && !this.#surveying) known.loaded = loadedFrom(this.#disk, known, this.#policy);
    else this.#isSurveyStale ||= !this.#isPassedOver(path);
  }

  /** A build, an install or git itself can write thousands of files that no survey looks at. */
  #isPassedOver(path: string): boolean {
    const { top } = this.#policy;
    this.#isForeign ??= notOurOwn(top);
    let folder = this.#disk.resolve(top);
    for (const name of pathBelow(top, path).split('/')) {
      const entries = this.#disk.list(folder.real);
      if (!entries.ok) break;
      if (this.#isForeign(name, folder, entries.value)) return true;
      folder = step(this.#disk, folder, name, 'folder');
    }
    return false;
  }

  get needsSurvey(): boolean {
    return this.#isSurveyStale || this.#surveying !== undefined;
  }

  /** Tells whether a survey was completed. Until one is, the last one stands. */
  surveyUntil(deadline: number): boolean {
    if (!this.#surveying) [this.#isSurveyStale, this.#isForeign] = [false, undefined];
    const steps = this.#surveying ?? takeSurvey(new Locator(this.#tree, this.#policy), this.#disk);
    // If a step throws, the survey is given up.
    this.#surveying = undefined;
    let last = steps.next();
    while (!last.done && performance.now() < deadline) last = steps.next();
    if (last.done) [this.#survey, this.#view] = [last.value, undefined];
    else this.#surveying = steps;
    return last.done === true;
  }

  /** While the config is broken, the last sound one holds. */
  #followConfig(): [string, Review] {
    const { top, config: current } = this.#policy;
    const path = childPath(top, CONFIG_FILE);
    const { kind, real } = this.#tree.resolve(path);
    const isAbsent = kind === 'unknown' && isMissing(path);
    const config = parseConfig(path, isAbsent ? succeed('{}') : this.#tree.read(real, MAX_JSON_BYTES));
    if (!config.ok) return [path, { ...SILENCE, diagnostics: config.diagnostics }];

    if (!isDeepStrictEqual(config.value, current)) {
      this.#policy = new Policy(config.value, top);
      this.#survey = emptySurvey();
      [this.#surveying, this.#view, this.#isSurveyStale] = [undefined, undefined, true];
    }
    return [path, SILENCE];
  }

  #reviewManifests(locator: Locator, open: readonly OpenFile[]): [string, Review][] {
    return [...this.#survey.brokenPlugins, ...open.map(({ path }) => parentPath(path))]
      .flatMap((folder) => locator.around(folder).manifests)
      .map(({ file, declarations }) => [
        file.path,
        declarations.ok ? SILENCE : { ...SILENCE, diagnostics: declarations.diagnostics },
      ]);
  }

  #check({ path, text }: OpenFile, locator: Locator): Checked {
    const { policy } = locator;
    const file = { ...this.#tree.resolve(path), roles: locator.rolesOf(path) };
    const known = this.#survey.definitions.get(file.real);
    const throughLinks = known?.roles.filter((role) => role.path !== path) ?? [];
    const roles = [...chosenRoles(file, policy), ...throughLinks];
    const source = policy.sourceOf(known?.file.path ?? path);
    const refusals = roles.length === 0 ? [] : faultsOf(contentOf(this.#tree, file, MAX_FILE_BYTES));
    const verdict =
      refusals.length > 0 ? { faults: refusals, loaded: [] } : checkText(source, text, roles, policy.levels);
    return { path, text, real: file.real, source, roles, verdict };
  }

  #reviewDefinitions(checked: readonly Checked[]): [string, Review][] {
    const { levels } = this.#policy;
    const loaded = new Map(Array.from(this.#survey.definitions, ([real, saved]) => [real, saved.loaded]));
    for (const { real, verdict } of checked) loaded.set(real, verdict?.loaded ?? []);
    const across = faultsAcrossFiles([...loaded.values()].flat(), levels);

    return checked.map(({ path, source, roles, verdict }) => {
      const faults = verdict && weigh([...verdict.faults, ...(across.get(source) ?? [])], levels);
      return [path, faults ? { ...SILENCE, roles, faults } : SILENCE];
    });
  }
}
