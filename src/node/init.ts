// Writes the files of `init`. Each is created only where nothing is, so nothing can be lost.
import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import type { Workflow } from '../ci/workflow.js';
import { isError } from '../core/diagnostics/finding.js';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { childPath, parentPath } from '../core/file-tree.js';
import { checkAll, toReport } from '../engine/check.js';
import { CONFIG_FILE } from '../engine/policy.js';
import { errorCode } from '../trees/faults.js';
import { isMissing } from '../trees/places.js';
import { Baseline } from './baseline.js';
import { openProject } from './project.js';

const BASELINE_FILE = 'frontmatter.baseline.json';

export interface PlannedFile {
  readonly path: string;
  /** Something is there already, and stays as it is. */
  readonly isKept: boolean;
}

export interface Plan {
  readonly config: PlannedFile & { readonly text: string; readonly namesBaseline: boolean };
  /** Absent if there is no error to set aside. */
  readonly baseline: (PlannedFile & { readonly errors: number }) | undefined;
  readonly workflow: PlannedFile & Workflow;
  /** The titles of the hosts whose files were found. */
  readonly hosts: readonly string[];
  readonly write: () => void;
}

export function plan(root: string, workflow: Workflow): Plan {
  const planned = (path: string): PlannedFile => ({ path, isKept: !isMissing(childPath(root, path)) });
  const open = (config?: object) => openProject({ cwd: root, paths: ['.'], config, ignoreUnmatched: true });
  assertRealFolders(root, workflow.path);

  const config = planned(CONFIG_FILE);
  const found = open();
  const hosts = [...new Set(found.files.flatMap(({ roles }) => roles.flatMap(({ host }) => host ?? [])))];
  const preset = hosts.length > 0 ? hosts.map(({ name }) => name).sort() : 'auto';
  // A host that is named is looked for in more places, so the errors are those under the new config.
  const project = config.isKept ? found : open({ preset });
  const checked = checkAll(project);
  const errors = toReport(checked).findings.filter(isError).length;
  const namedBaseline = project.policy.config.baseline;
  const baseline = errors > 0 ? { ...planned(namedBaseline ?? BASELINE_FILE), errors } : undefined;
  if (baseline) assertRealFolders(root, baseline.path);
  // This throws for a baseline that `check` could not read, before anything is written.
  const recorded = baseline && new Baseline(childPath(root, baseline.path), true);
  const text = `${JSON.stringify({ preset, baseline: baseline?.path }, null, 2)}\n`;

  return {
    config: { ...config, text, namesBaseline: !config.isKept || namedBaseline !== undefined },
    baseline,
    workflow: { ...workflow, ...planned(workflow.path) },
    hosts: hosts.map(({ title }) => title).sort(),
    write() {
      // The baseline comes first, so that a run that fails leaves no config that names a missing one.
      if (!baseline?.isKept) recorded?.update(project, checked);
      create(root, CONFIG_FILE, text);
      create(root, workflow.path, workflow.text);
    },
  };
}

/** A cloned repository may hold a symlink named `.github`, which would lead the write outside it. */
function assertRealFolders(root: string, path: string): void {
  let folder = root;
  for (const name of path.split('/').slice(0, -1)) {
    folder = childPath(folder, name);
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new UsageError(
        `Nothing is written: ${printable(name)} is a symlink or a file, and init needs a folder there.`,
      );
  }
}

function create(root: string, path: string, text: string): void {
  const file = childPath(root, path);
  if (!isMissing(file)) return;
  try {
    mkdirSync(parentPath(file), { recursive: true });
    writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    throw new UsageError(`${path} cannot be written (${errorCode(error)}).`);
  }
}
