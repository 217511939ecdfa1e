// The engine over files in memory. They may be a stranger's upload, so no config among them has any effect.
import type { Finding } from './core/diagnostics/finding.js';
import { type CheckReport, checkAll, toReport } from './engine/check.js';
import { type Comparison, conclude, distinctItems, RISK } from './engine/compare/review.js';
import { compareTrees } from './engine/compare/trees.js';
import { type Config, configFromObject } from './engine/config.js';
import { toFindings } from './engine/findings.js';
import { type AuthorityList, listAll, unreadEntry } from './engine/list.js';
import { Policy, type Preset } from './engine/policy.js';
import { wholeProject } from './engine/project.js';
import { type Files, type MemoryTree, memoryTree } from './trees/memory.js';

export interface FilesOptions {
  /** The hosts that are in use. It takes the place of the config's. */
  readonly preset?: Preset | undefined;
  /** What `frontmatter.config.json` would hold. */
  readonly config?: Config | undefined;
}

/** Gives what `check --format json` prints for these files. */
export function checkFiles(files: Files, options?: FilesOptions): CheckReport {
  const memory = memoryTree(files);
  const report = toReport(checkAll(wholeProject(memory.tree, policyOf(options))));
  return { ...report, findings: [...badPaths(memory), ...report.findings] };
}

/** Gives what `list --format json` prints for these files. */
export function listAuthority(files: Files, options?: FilesOptions): AuthorityList {
  const { tree, rejected } = memoryTree(files);
  const list = listAll(wholeProject(tree, policyOf(options)));
  const unread = Array.from(rejected.keys(), (path) => unreadEntry(path, 'Its path cannot be used.'));
  return {
    ...list,
    refused: [...unread.map(({ path }) => ({ path })), ...list.refused],
    capabilities: [...list.capabilities, ...unread],
  };
}

/** Judges an update as the gate would. The changes hold the files' own text, so escape it. */
export function compareFiles(before: Files, after: Files, options?: FilesOptions): Comparison {
  const [old, now] = [memoryTree(before), memoryTree(after)];
  const { items } = compareTrees(old.tree, now.tree, policyOf(options));
  const errors = badPaths(now).map((finding) => ({
    source: finding.source,
    finding,
    changes: [],
    risk: RISK.error,
  }));
  return conclude(distinctItems([...errors, ...items]), 'changes');
}

function policyOf({ preset, config = {} }: FilesOptions = {}): Policy {
  return new Policy({ ...configFromObject(config), ...(preset !== undefined && { preset }) }, '/');
}

function badPaths({ rejected }: MemoryTree): Finding[] {
  return [...rejected].flatMap(([path, fault]) => toFindings(path, '', [fault]));
}
