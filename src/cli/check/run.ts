import { type Finding, isError } from '../../core/diagnostics/finding.js';
import { printable } from '../../core/diagnostics/format.js';
import { UsageError } from '../../core/diagnostics/usage-error.js';
import { inWords, plural } from '../../core/diagnostics/wording.js';
import { relativePath } from '../../core/file-tree.js';
import { type CheckedFile, type CheckReport, checkAll, toReport } from '../../engine/check.js';
import { noMatch, openProject, type ProjectRequest } from '../../node/project.js';
import { repositoryAround } from '../../trees/git/ignored.js';
import type { Format } from '../commands/options.js';
import { EXIT, printNote, printText } from '../output.js';
import { colors } from '../report/colors.js';
import { printReport } from '../report/index.js';
import { Fixer } from './fixes.js';
import { withProgress } from './progress.js';

export interface CheckOptions
  extends Pick<ProjectRequest, 'preset' | 'profile' | 'config' | 'ignoreUnmatched'> {
  readonly format: Format;
  readonly strict?: boolean;
  readonly quiet?: boolean;
  readonly excerpt?: boolean;
  readonly fix?: boolean;
  readonly dryRun?: boolean;
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
}

const NAMED_FILES = 3;

export async function check(paths: readonly string[], options: CheckOptions): Promise<number> {
  assertConsistent(options);
  const { format, excerpt, quiet, updateBaseline: isUpdate = false } = options;
  // It is opened first, so that a broken one stops the run before any file is fixed.
  const baseline =
    options.baseline === undefined
      ? undefined
      : new (await import('../../node/baseline.js')).Baseline(options.baseline, isUpdate);
  const project = openProject({ ...options, cwd: process.cwd(), paths });
  const fixer = new Fixer(
    project,
    options.fix === true,
    options.dryRun ? (await import('./diff.js')).diffLines : undefined,
  );
  const all = withProgress(project.files.length, (onFile) =>
    checkAll(project, { excerpt, onFile, onFix: (file, fix) => fixer.take(file, fix) }),
  );
  if (
    all.length === 0 &&
    !options.ignoreUnmatched &&
    project.files.every(({ roles }) => roles[0]?.kind === 'unread')
  )
    throw noMatch({ ...options, paths });

  if (isUpdate) baseline?.update(project, all);
  const { checked, notes } = baseline?.apply(project, all) ?? { checked: all, notes: [] };
  for (const { source, remark } of [...project.notes, ...fixer.notes, ...notes]) printNote(source, remark);
  // In the other formats, standard output is for a program.
  if (options.dryRun) printText(fixer.diff(), format === 'text' ? process.stdout : process.stderr);

  const { findings: found, files, notChecked } = toReport(checked);
  const baselined = baseline && toReport(all).findings.length - found.length;
  const isShown = (finding: Finding): boolean => !quiet || isError(finding);
  const summary = [
    ...(project.policy.isAuto ? hostsFound(checked) : []),
    tally(files, found, quiet),
    ...notCheckedSummary(notChecked),
    ...(baselined === undefined
      ? []
      : [`The baseline ${isUpdate ? 'is written, and hides' : 'hides'} ${plural(baselined, 'finding')}.`]),
    ...fixer.summary(new Set(found.filter(isShown).map(({ source }) => source))),
  ];
  const findings =
    format === 'sarif' || format === 'github' ? withRepositoryPaths(checked, project.cwd) : found;
  printReport(format, {
    findings: findings.filter(isShown),
    facts: { files, baselined, notChecked },
    summary,
  });

  if (files === 0 && notChecked.length > 0 && !options.ignoreUnmatched) return EXIT.usage;
  return found.some((finding) => isError(finding) || options.strict) ? EXIT.failed : EXIT.ok;
}

function assertConsistent({ fix, dryRun, baseline, updateBaseline }: CheckOptions): void {
  if (dryRun && !fix) throw new UsageError('--dry-run goes with --fix.');
  if (updateBaseline && baseline === undefined)
    throw new UsageError('--update-baseline goes with --baseline FILE.');
  if (updateBaseline && dryRun)
    throw new UsageError('--update-baseline writes, so it cannot go with --dry-run.');
}

/** GitHub places a finding only by the path that git knows: from the repository's root, and through no symlink. */
function withRepositoryPaths(checked: readonly CheckedFile[], cwd: string): Finding[] {
  const root = repositoryAround(cwd) ?? cwd;
  return checked.flatMap(({ file, findings }) => {
    const source = relativePath(root, file.fault ? file.path : file.real) || '.';
    return findings.map((finding) => ({ ...finding, source }));
  });
}

function hostsFound(checked: readonly CheckedFile[]): string[] {
  const titles = new Set<string>();
  for (const { file, unread } of checked)
    for (const { host } of unread ? [] : file.roles) if (host) titles.add(host.title);
  return titles.size === 0 ? [] : [`Found files for ${inWords([...titles].sort())}.`];
}

function tally(files: number, findings: readonly Finding[], isQuiet = false): string {
  const errors = findings.filter(isError).length;
  const warnings = findings.length - errors;
  const counts = `${plural(errors, 'error')}, ${plural(warnings, 'warning')}${isQuiet && warnings > 0 ? ' (not shown)' : ''}`;
  return colors.bold(
    files === 0
      ? 'No file was checked.'
      : `Checked ${plural(files, 'file')}: ${findings.length === 0 ? 'no problems' : counts}.`,
  );
}

function notCheckedSummary(notChecked: CheckReport['notChecked']): string[] {
  if (notChecked.length === 0) return [];
  const named = notChecked.slice(0, NAMED_FILES).map(({ path }) => printable(path));
  const which = inWords(
    notChecked.length > NAMED_FILES ? [...named, `${notChecked.length - NAMED_FILES} more`] : named,
  );
  return [
    `Not checked: ${plural(notChecked.length, 'file')} that may carry authority (${which}). "list" says why.`,
  ];
}
