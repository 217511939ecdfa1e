import { diagnose } from '../../src/doctor/diagnose.js';
import { Repository } from '../../src/doctor/repository.js';
import { diskTree } from '../../src/trees/disk.js';
import { tree } from '../support/tree.js';

export const GATE = '.github/workflows/gate.yml';
export const OTHER = '.github/workflows/other.yml';

/** The diagnosis of `files`, where everything has an owner unless they say otherwise. */
export function diagnosed(files) {
  const root = tree({ CODEOWNERS: '* @team', ...files });
  return diagnose(new Repository(diskTree([root]), root));
}

export const found = (files) => diagnosed(files).findings.map(({ severity, code }) => `${severity} ${code}`);

export const ON_CHANGES = { pull_request: { types: ['opened', 'synchronize', 'edited'] }, merge_group: null };

/** A workflow with one job that can only read. A step that is a string is a script. JSON is YAML too. */
export function workflow(steps, { on = ON_CHANGES, ...job } = {}) {
  const full = steps.map((step) => (typeof step === 'string' ? { run: step } : step));
  return JSON.stringify({ on, jobs: { a: { permissions: { contents: 'read' }, steps: full, ...job } } });
}
