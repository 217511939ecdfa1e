// The engine on files in memory, for every test that does not need a process or a disk.
import { checkFiles, compareFiles } from '../../src/index.js';

/** Each finding as `source code field`. */
export const brief = (findings) =>
  findings.map(({ source, code, field }) => [source, code, field].filter(Boolean).join(' '));

export function check(files, preset, config) {
  const report = checkFiles(files, { preset, config });
  return { ...report, found: brief(report.findings) };
}

/** `change` holds only what differs from `before`. `null` removes a file. */
export function compare(before, change, preset, config) {
  const after = Object.entries({ ...before, ...change }).filter(([, content]) => content !== null);
  const comparison = compareFiles(before, new Map(after), { preset, config });
  return { ...comparison, found: brief(comparison.findings) };
}
