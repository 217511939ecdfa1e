import { type CheckReport, checkAll, toReport } from '../engine/check.js';
import type { Config } from '../engine/config.js';
import type { Preset } from '../engine/policy.js';
import { openProject } from './project.js';

export interface ProjectOptions {
  /** The folder from which paths and globs go, and from which the config is looked for. */
  readonly cwd: string;
  /** Files, folders or globs. The default is all of `cwd`. */
  readonly paths?: readonly string[] | undefined;
  readonly preset?: Preset | undefined;
  /** The path of a config, or its content, in place of frontmatter.config.json. */
  readonly config?: string | Config | undefined;
}

export type ProjectReport = CheckReport;

/** Gives what `check --format json` prints, and rejects where that prints an error. It prints and writes nothing. */
export async function checkProject({
  cwd,
  paths = ['.'],
  preset,
  config,
}: ProjectOptions): Promise<ProjectReport> {
  return toReport(checkAll(openProject({ cwd, paths, preset, config })));
}
