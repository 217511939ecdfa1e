import { applyBaseline, openBaseline, updateBaseline } from '../../check/baseline.js';
import type { CheckedFile, FileOptions, Fix } from '../../check/file.js';
import { checkFiles } from '../../check/project.js';
import { type Finding, isError } from '../../core/diagnostics/finding.js';
import { UsageError } from '../../core/diagnostics/usage-error.js';
import { plural } from '../../core/diagnostics/wording.js';
import { openProject, type ProjectRequest } from '../../workspace/project.js';
import type { Format } from '../commands/options.js';
import { EXIT, printNote, printText } from '../output.js';
import { colors } from '../report/colors.js';
import { printReport } from '../report/index.js';
import { withProgress } from './progress.js';
import { withRepositoryPaths } from './repository-paths.js';

export interface CheckOptions
  extends Pick<ProjectRequest, 'preset' | 'profile' | 'config' | 'ignoreUnmatched'>,
    FileOptions {
  readonly format: Format;
  readonly strict?: boolean;
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<number> {
  assertConsistent(options);
  const isUpdate = options.updateBaseline ?? false;
  // Opened first, so that a broken one stops the run before any file is fixed.
  const stored =
    options.baseline === undefined ? undefined : openBaseline(options.baseline, { mayBeMissing: isUpdate });
  const project = openProject({ ...options, cwd: process.cwd(), paths });
  const all = checkFiles(project, withProgress(project.files), options);
  const baseline = stored && isUpdate ? updateBaseline(stored, project, all) : stored;
  const checked = baseline ? applyBaseline(baseline, project, all) : all;

  const isForGitHub = options.format === 'sarif' || options.format === 'github';
  const findings = isForGitHub
    ? withRepositoryPaths(checked, project.policy.top)
    : checked.flatMap((file) => file.findings);
  const baselined = baseline && all.flatMap((file) => file.findings).length - findings.length;
  // No fix is offered for errors that are hidden.
  const fixes = checked.flatMap((file) =>
    options.fix || file.findings.some(isError) ? (file.fix ?? []) : [],
  );

  for (const { source, remark } of [...project.notes, ...checked.flatMap(({ note }) => note ?? [])])
    printNote(source, remark);
  if (options.dryRun) {
    const { diffLines } = await import('./diff.js');
    const diff = fixes.flatMap(({ rewrite }) => (rewrite ? [...diffLines(rewrite), ''] : []));
    // In the other formats, standard output is for a program.
    printText(diff, options.format === 'text' ? process.stdout : process.stderr);
  }
  const hosts = project.policy.isAuto ? hostsFound(checked) : [];
  const summary = [
    ...hosts,
    tally(checked.length, findings),
    ...baselineSummary(baselined, isUpdate),
    ...fixSummary(fixes),
  ];
  printReport(options.format, { findings, facts: { files: checked.length, baselined }, summary });
  return findings.some((finding) => isError(finding) || options.strict) ? EXIT.failed : EXIT.ok;
}

function assertConsistent({ fix, dryRun, baseline, updateBaseline }: CheckOptions): void {
  if (dryRun && !fix) throw new UsageError('--dry-run goes with --fix.');
  if (updateBaseline && baseline === undefined)
    throw new UsageError('--update-baseline goes with --baseline FILE.');
  if (updateBaseline && dryRun)
    throw new UsageError('--update-baseline writes, so it cannot go with --dry-run.');
}

function hostsFound(checked: readonly CheckedFile[]): string[] {
  const titles = new Set(checked.flatMap(({ file }) => file.roles.flatMap(({ host }) => host?.title ?? [])));
  return titles.size === 0 ? [] : [`Found files for ${[...titles].sort().join(', ')}.`];
}

function tally(files: number, findings: readonly Finding[]): string {
  const errors = findings.filter(isError).length;
  const found =
    findings.length === 0
      ? 'no problems'
      : `${plural(errors, 'error')}, ${plural(findings.length - errors, 'warning')}`;
  return colors.bold(`Checked ${plural(files, 'file')}: ${found}.`);
}

function baselineSummary(hidden: number | undefined, isUpdate: boolean): string[] {
  if (hidden === undefined) return [];
  return [`The baseline ${isUpdate ? 'is written, and hides' : 'hides'} ${plural(hidden, 'finding')}.`];
}

function fixSummary(fixes: readonly Fix[]): string[] {
  const [first] = fixes;
  if (!first) return [];
  const count = fixes.reduce((sum, fix) => sum + fix.count, 0);
  const what = `${plural(count, 'error')} in ${plural(fixes.length, 'file')}`;
  if (first.written) return [`Mended ${what}.`];
  return [
    first.rewrite
      ? `--fix would mend ${what}. Nothing was written.`
      : `--fix can mend ${what}. Add --dry-run to see how.`,
  ];
}
