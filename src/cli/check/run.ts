import { type Finding, isError } from '../../core/diagnostics/finding.js';
import { UsageError } from '../../core/diagnostics/usage-error.js';
import { plural } from '../../core/diagnostics/wording.js';
import { joinPath, relativePath } from '../../core/file-tree.js';
import { type CheckedFile, checkAll, toReport } from '../../engine/check.js';
import type { Baseline } from '../../node/baseline.js';
import { type DiskProject, noMatch, openProject, type ProjectRequest } from '../../node/project.js';
import { withExcerpts } from '../../report/excerpt.js';
import { repositoryAround } from '../../trees/git/ignored.js';
import type { Format } from '../commands/options.js';
import { EXIT, printNote, printText } from '../output.js';
import { printReport } from '../report/index.js';
import { readingWidth, showsExcerpts } from '../report/terminal.js';
import { Fixer } from './fixes.js';
import { withProgress } from './progress.js';
import { guessedFilesLine, hostsFound, notCheckedLine, tally } from './summary.js';

export interface CheckOptions
  extends Pick<ProjectRequest, 'preset' | 'profile' | 'config' | 'ignoreUnmatched'> {
  readonly format: Format;
  readonly strict?: boolean;
  readonly quiet?: boolean;
  readonly excerpt?: boolean;
  readonly fix?: boolean;
  readonly dryRun?: boolean;
  /** It is `false` with `--no-baseline`. */
  readonly baseline?: string | false;
  readonly updateBaseline?: boolean;
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<number> {
  assertConsistent(options);
  const { format, quiet, ignoreUnmatched, updateBaseline: isUpdate = false } = options;
  const project = openProject({ ...options, cwd: process.cwd(), paths });
  // A broken baseline must stop the run before any file is fixed.
  const baseline = await openBaseline(project, options);
  const annotate = showsExcerpts(options) ? withExcerpts : undefined;
  const fixer = await createFixer(project, options);
  const all = withProgress(project.files.length, (onFile) =>
    checkAll(project, { annotate, onFile, onFix: (file, fix) => fixer.take(file, fix) }),
  );
  // Every file may turn out to be of no interest, as notes in a folder named `agents` are.
  if (all.length === 0 && !ignoreUnmatched && project.files.every(({ roles }) => roles[0]?.kind === 'unread'))
    throw noMatch({ ...options, paths });

  if (isUpdate) baseline?.update(project, all);
  const { checked, notes } = baseline?.apply(project, all) ?? { checked: all, notes: [] };
  for (const { source, remark } of [...project.notes, ...fixer.notes, ...notes]) printNote(source, remark);

  const report = toReport(checked);
  const { files, findings, notChecked } = report;
  const baselined = baseline && toReport(all).findings.length - findings.length;
  const isShown = (finding: Finding): boolean => !quiet || isError(finding);
  const isForGitHub = format === 'sarif' || format === 'github';
  printReport(
    format,
    {
      findings: (isForGitHub ? withRepositoryPaths(checked, project.cwd) : findings).filter(isShown),
      facts: { files, baselined, notChecked },
      summary: [
        ...(project.policy.isAuto && options.profile === undefined ? hostsFound(checked) : []),
        tally(report, quiet),
        ...notCheckedLine(report),
        ...guessedFilesLine(checked),
        ...(baselined === undefined
          ? []
          : [
              `The baseline ${isUpdate ? 'is written, and hides' : 'hides'} ${plural(baselined, 'finding')}.`,
            ]),
        ...fixer.summary(new Set(findings.filter(isShown).map(({ source }) => source))),
      ],
    },
    readingWidth(options),
  );

  if (files === 0 && notChecked.length > 0 && !ignoreUnmatched) return EXIT.usage;
  return findings.some((finding) => isError(finding) || options.strict) ? EXIT.failed : EXIT.ok;
}

function assertConsistent({ fix, dryRun, updateBaseline }: CheckOptions): void {
  if (dryRun && !fix) throw new UsageError('--dry-run goes with --fix.');
  if (updateBaseline && dryRun)
    throw new UsageError('--update-baseline writes, so it cannot go with --dry-run.');
}

async function openBaseline(
  { policy, sourceOf }: DiskProject,
  options: CheckOptions,
): Promise<Baseline | undefined> {
  const { top, config } = policy;
  const path =
    options.baseline ?? (config.baseline !== undefined && sourceOf(joinPath(top, config.baseline)));
  if (path !== false)
    return new (await import('../../node/baseline.js')).Baseline(path, options.updateBaseline ?? false);
  if (options.updateBaseline)
    throw new UsageError('--update-baseline goes with --baseline FILE, or with "baseline" in the config.');
  return undefined;
}

async function createFixer(project: DiskProject, { fix, dryRun, format }: CheckOptions): Promise<Fixer> {
  if (!dryRun) return new Fixer(project, fix ? 'write' : 'count');
  const { diffLines } = await import('./diff.js');
  // In the other formats, standard output is for a program.
  const stream = format === 'text' ? process.stdout : process.stderr;
  return new Fixer(project, 'show', (source, each) => printText([...diffLines(source, each), ''], stream));
}

/** GitHub places a finding only by the path that git knows: from the repository's root, and through no symlink. */
function withRepositoryPaths(checked: readonly CheckedFile[], cwd: string): Finding[] {
  const root = repositoryAround(cwd) ?? cwd;
  return checked.flatMap(({ file, findings }) => {
    const source = relativePath(root, file.fault ? file.path : file.real) || '.';
    return findings.map((finding) => ({ ...finding, source }));
  });
}
