import type { CheckedFile, FileOptions, Fix } from '../../check/file.js';
import { checkFiles } from '../../check/project.js';
import { type Finding, isError } from '../../diagnostics/finding.js';
import { UsageError } from '../../diagnostics/usage-error.js';
import { plural } from '../../diagnostics/wording.js';
import { openProject, type ProjectRequest } from '../../workspace/project.js';
import type { Format } from '../commands/options.js';
import { EXIT, printNote, printText } from '../output.js';
import { colors } from '../report/colors.js';
import { printReport } from '../report/index.js';
import { withProgress } from './progress.js';

export interface CheckOptions extends Pick<ProjectRequest, 'preset' | 'profile' | 'config'>, FileOptions {
  readonly format: Format;
  readonly strict?: boolean;
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<number> {
  if (options.dryRun && !options.fix) throw new UsageError('--dry-run goes with --fix.');
  const project = openProject({ ...options, cwd: process.cwd(), paths });
  const checked = checkFiles(project, withProgress(project.files), options);
  const findings = checked.flatMap((file) => file.findings);
  const fixes = checked.flatMap(({ fix }) => fix ?? []);

  for (const { source, remark } of [...project.notes, ...checked.flatMap(({ note }) => note ?? [])])
    printNote(source, remark);
  if (options.dryRun) {
    const { diffLines } = await import('./diff.js');
    const diff = fixes.flatMap(({ rewrite }) => (rewrite ? [...diffLines(rewrite), ''] : []));
    // In the other formats, standard output is for a program.
    printText(diff, options.format === 'text' ? process.stdout : process.stderr);
  }
  const hosts = project.policy.isAuto ? hostsFound(checked) : [];
  const summary = [...hosts, tally(checked.length, findings), ...fixSummary(fixes)];
  printReport(options.format, { findings, facts: { files: checked.length }, summary });
  return findings.some((finding) => isError(finding) || options.strict) ? EXIT.failed : EXIT.ok;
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
