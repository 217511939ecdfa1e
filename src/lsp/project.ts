import { isDeepStrictEqual } from 'node:util';
import { checkText, type Verdict } from '../check/file.js';
import { faultsAcrossFiles } from '../check/project.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { type Fault, faultsOf, succeed } from '../diagnostics/fault.js';
import type { Role } from '../hosts/host.js';
import { parseConfig } from '../workspace/config.js';
import type { Skips } from '../workspace/discover.js';
import { diskTree, notOurOwn } from '../workspace/disk.js';
import { Locator } from '../workspace/locator.js';
import { isMissing } from '../workspace/places.js';
import { CONFIG_FILE, Policy } from '../workspace/policy.js';
import { chosenRoles } from '../workspace/project.js';
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from '../workspace/read.js';
import { childPath, contentOf, type FileTree, parentPath, pathBelow, step } from '../workspace/tree.js';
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

/**
 * A folder in which `check` would run. The config and the manifests above the open files are read again for
 * each review, so they are never out of date. Only the survey of the other files is kept.
 */
export class Project {
  readonly #disk: FileTree;
  #tree: FileTree;
  #policy: Policy;
  #survey = emptySurvey();
  #surveying: Generator<void, Survey> | undefined;
  #isSurveyStale = true;
  #isForeign: Skips | undefined;
  /** The text of each open config and manifest at the last review. */
  #openSettings = '';

  constructor(top: string) {
    this.#disk = diskTree([top]);
    this.#tree = this.#disk;
    this.#policy = new Policy({}, top);
  }

  /** By path. */
  review(open: readonly OpenFile[]): Map<string, Review> {
    this.#tree = withBuffers(this.#disk, open);
    const config = this.#followConfig();
    const locator = new Locator(this.#tree, this.#policy);
    const settings = new Map([config, ...this.#reviewManifests(locator, open)]);

    const openSettings = JSON.stringify(open.filter(({ path }) => settings.has(path)));
    this.#isSurveyStale ||= openSettings !== this.#openSettings;
    this.#openSettings = openSettings;
    return new Map([...this.#reviewDefinitions(locator, open), ...settings]);
  }

  /** Something on the disk was edited, or else made or removed. */
  noticeChange(path: string, isEdit: boolean): void {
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
    if (last.done) this.#survey = last.value;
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
      [this.#survey, this.#surveying, this.#isSurveyStale] = [emptySurvey(), undefined, true];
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

  #reviewDefinitions(locator: Locator, open: readonly OpenFile[]): [string, Review][] {
    const { tree, policy } = locator;
    const { definitions } = this.#survey;
    const checked = open.map(({ path, text }) => {
      const file = { ...tree.resolve(path), roles: locator.rolesOf(path) };
      const known = definitions.get(file.real);
      const throughLinks = known?.roles.filter((role) => role.path !== path) ?? [];
      const roles = [...chosenRoles(file, policy), ...throughLinks];
      const source = policy.sourceOf(known?.file.path ?? path);
      const refusals = roles.length === 0 ? [] : faultsOf(contentOf(tree, file, MAX_FILE_BYTES));
      const check = (more?: readonly Fault[]): Verdict | undefined =>
        refusals.length > 0
          ? { faults: refusals, loaded: [] }
          : checkText(source, text, roles, policy.levels, more);
      return { file, source, roles, check, verdict: check() };
    });

    const loaded = new Map(Array.from(definitions, ([real, definition]) => [real, definition.loaded]));
    for (const { file, verdict } of checked) loaded.set(file.real, verdict?.loaded ?? []);
    const across = faultsAcrossFiles([...loaded.values()].flat(), policy.levels);

    return checked.map(({ file, source, roles, check, verdict }) => {
      const faults = (across.has(source) ? check(across.get(source)) : verdict)?.faults;
      return [file.path, faults ? { ...SILENCE, roles, faults } : SILENCE];
    });
  }
}
