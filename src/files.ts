// The engine over files in memory. They may be a stranger's upload, so no config among them has any effect.
import type { Finding } from './core/diagnostics/finding.js';
import { type CheckReport, checkAll, toReport } from './engine/check.js';
import { compareTrees } from './engine/compare/trees.js';
import { type Config, configFromObject } from './engine/config.js';
import { toFindings } from './engine/findings.js';
import { Policy, type Preset } from './engine/policy.js';
import { type Project, wholeProject } from './engine/project.js';
import { type Comparison, conclude, distinctItems } from './report/changes/comparison.js';
import { itemsOf } from './report/changes/items.js';
import { maskedLinesIn } from './report/file-lines.js';
import { listAll } from './report/list/index.js';
import type { AuthorityList } from './report/list/listed.js';
import { type Files, type MemoryTree, memoryTree } from './trees/memory.js';

export interface FilesOptions {
  /** The hosts that are in use. It takes the place of the config's. */
  readonly preset?: Preset | undefined;
  /** What `frontmatter.config.json` would hold. */
  readonly config?: Config | undefined;
  /** Is called before each file is checked or listed. */
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

/** Gives what `check --format json` prints for these files. */
export function checkFiles(files: Files, options?: FilesOptions): CheckReport {
  const memory = memoryTree(files);
  const project = wholeProject(memory.tree, policyOf(options));
  const report = toReport(checkAll(project, { onFile: progressOf(project, options) }));
  return { ...report, findings: [...badPaths(memory), ...report.findings] };
}

/** Gives what `list --format json` prints for these files. */
export function listAuthority(files: Files, options?: FilesOptions): AuthorityList {
  const { tree, rejected } = memoryTree(files);
  const project = wholeProject(tree, policyOf(options));
  return listAll(project, { onFile: progressOf(project, options), badPaths: [...rejected.keys()] });
}

/** The lines of one of the files, with secrets masked and control characters escaped. Of a file that we do not read, only the keys are left. */
export function maskedLines(files: Files, path: string, options?: FilesOptions): string[] {
  return maskedLinesIn(wholeProject(memoryTree(files).tree, policyOf(options)), path);
}

/** Judges an update as the gate would. The changes hold the files' own text, so escape it. */
export function compareFiles(before: Files, after: Files, options?: FilesOptions): Comparison {
  const [old, now] = [memoryTree(before), memoryTree(after)];
  const { files, unfollowed } = compareTrees(old.tree, now.tree, policyOf(options));
  const rejected = Array.from(now.rejected, ([path, fault]) => ({
    path: `/${path}`,
    readings: [],
    errors: [fault],
    changes: [],
  }));
  return conclude(distinctItems([...itemsOf(rejected), ...itemsOf(files)]), unfollowed, 'changes');
}

function policyOf({ preset, config = {} }: FilesOptions = {}): Policy {
  return new Policy({ ...configFromObject(config), ...(preset !== undefined && { preset }) }, '/');
}

function progressOf({ files }: Project, options?: FilesOptions): (index: number) => void {
  return (index) => options?.onProgress?.(index, files.length);
}

function badPaths({ rejected }: MemoryTree): Finding[] {
  return [...rejected].flatMap(([path, fault]) => toFindings(path, '', [fault]));
}
