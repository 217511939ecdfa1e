import type { Fault } from '../core/diagnostics/fault.js';
import type { Finding } from '../core/diagnostics/finding.js';
import { groupBy } from '../core/group-by.js';
import type { PresetName } from '../hosts/hosts.js';
import { CHECKER_RULES, type Levels, levelOf } from '../rules/registry.js';
import type { Loaded } from '../rules/rule.js';
import { openProject, type Project, type ProjectFile } from '../workspace/project.js';
import { type CheckedFile, checkFile, type FileOptions } from './file.js';

export interface ProjectOptions {
  /** The folder from which paths and globs go, and in which the config is looked for. */
  readonly cwd: string;
  /** Files, folders or globs. The default is all of `cwd`. */
  readonly paths?: readonly string[] | undefined;
  readonly preset?: PresetName | undefined;
  /** The path of a config, or its content, in place of frontmatter.config.json. */
  readonly config?: string | object | undefined;
}

export interface ProjectReport {
  /** How many files were checked. */
  readonly files: number;
  readonly findings: readonly Finding[];
}

/** Gives what `check --format json` prints, and rejects where that exits with 2. It prints and writes nothing. */
export async function checkProject({
  cwd,
  paths = ['.'],
  preset,
  config,
}: ProjectOptions): Promise<ProjectReport> {
  const project = openProject({ cwd, paths, preset, config });
  const checked = checkFiles(project, project.files, {});
  return { files: checked.length, findings: checked.flatMap(({ findings }) => findings) };
}

/** `files` are the project's, passed apart so that a caller can count them as they go. */
export function checkFiles(
  project: Project,
  files: Iterable<ProjectFile>,
  options: FileOptions,
): CheckedFile[] {
  const checked: CheckedFile[] = [];
  for (const file of files) {
    const outcome = checkFile(file, project, options);
    if (outcome) checked.push(outcome);
  }
  // No text is kept in memory, so the few files that a rule across files objects to are read again.
  const across = faultsAcrossFiles(
    checked.flatMap(({ loaded }) => loaded),
    project.policy.levels,
  );
  return checked.map((outcome) => {
    const more = across.get(outcome.file.source);
    const again = more && checkFile(outcome.file, project, { excerpt: options.excerpt }, more);
    return again ? { ...outcome, findings: again.findings } : outcome;
  });
}

/** By source. */
export function faultsAcrossFiles(all: readonly Loaded[], levels: Levels): Map<string, Fault[]> {
  const faults = CHECKER_RULES.filter(({ code }) => levelOf(code, levels) !== 'off').flatMap(
    ({ code, project }) => project?.(all).map((remark) => ({ ...remark, code })) ?? [],
  );
  return groupBy(faults, ({ source }) => source);
}
