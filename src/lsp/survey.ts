// What the findings of an open file need to know of the files that are not open.
import { checkText } from '../check/file.js';
import { toText } from '../core/diagnostics/text.js';
import { MAX_FILE_BYTES } from '../engine/limits.js';
import { contentOf, type FileTree } from '../engine/tree.js';
import type { Role } from '../hosts/host.js';
import type { Loaded } from '../rules/rule.js';
import type { Found } from '../workspace/discover.js';
import type { Locator } from '../workspace/locator.js';
import type { Policy } from '../workspace/policy.js';
import { chosenRoles, walk } from '../workspace/project.js';

export interface Survey {
  /** By their real paths. */
  readonly definitions: Map<string, Definition>;
  /** The folders that a broken manifest describes. */
  readonly brokenPlugins: string[];
}

export interface Definition {
  readonly file: Found;
  /** From every path that leads to it. */
  readonly roles: Role[];
  loaded: readonly Loaded[];
}

export function emptySurvey(): Survey {
  return { definitions: new Map(), brokenPlugins: [] };
}

/** Walks as `check` does, and pauses after each file, so that a large project never holds up an edit. */
export function* takeSurvey(locator: Locator, disk: FileTree): Generator<void, Survey> {
  const { policy } = locator;
  const survey = emptySurvey();
  for (const found of walk(locator, { argument: '.', path: policy.top }, false)) {
    if (found.manifest?.declarations.ok === false) survey.brokenPlugins.push(found.manifest.folder);
    const roles = chosenRoles(found, policy);
    const known = survey.definitions.get(found.real);
    if (roles.length > 0) {
      const file = known && known.file.links.length <= found.links.length ? known.file : found;
      known?.roles.push(...roles);
      survey.definitions.set(found.real, { file, roles: known?.roles ?? roles, loaded: [] });
    }
    yield;
  }
  for (const definition of survey.definitions.values()) {
    definition.loaded = loadedFrom(disk, definition, policy);
    yield;
  }
  return survey;
}

export function loadedFrom(disk: FileTree, { file, roles }: Definition, policy: Policy): readonly Loaded[] {
  const content = contentOf(disk, file, MAX_FILE_BYTES);
  const text = content.ok ? toText(content.value) : content;
  return (text.ok && checkText(policy.sourceOf(file.path), text.value, roles, policy.levels)?.loaded) || [];
}
