// `check` on the disk, without a process.
import { execFileSync } from 'node:child_process';
import { checkAll, toReport } from '../../src/engine/check.js';
import { openProject } from '../../src/node/project.js';
import { brief } from '../support/engine.js';

export function checkDisk(cwd, { paths = ['.'], ...request } = {}) {
  const project = openProject({ cwd, paths, ...request });
  const report = toReport(checkAll(project));
  return {
    ...report,
    found: brief(report.findings),
    sources: report.findings.map(({ source }) => source),
    notes: project.notes.map(({ source, remark }) => `${source} ${remark}`),
  };
}

/** Makes `folder` a repository that tracks these paths, and gives it back. */
export function withGit(folder, ...tracked) {
  const options = { cwd: folder, env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' } };
  execFileSync('git', ['init', '--quiet', '--template='], options);
  if (tracked.length > 0) execFileSync('git', ['add', '--force', '--', ...tracked], options);
  return folder;
}
