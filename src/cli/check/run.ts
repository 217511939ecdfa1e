import { isError } from '../../diagnostics/finding.js';
import type { Notice } from '../../diagnostics/notice.js';
import { UsageError } from '../../diagnostics/usage-error.js';
import { plural } from '../../diagnostics/wording.js';
import type { Format } from '../commands/options.js';
import { EXIT, printText } from '../output.js';
import { colors } from '../report/colors.js';
import { printReport } from '../report/index.js';
import { checkFile, type FileOptions, type FileOutcome, type Mend } from './file.js';
import { type PolicyOptions, readPolicy } from './policy.js';
import { withProgress } from './progress.js';
import { selectFiles } from './select.js';

export interface CheckOptions extends PolicyOptions, FileOptions {
  readonly format: Format;
  readonly strict?: boolean;
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<number> {
  if (options.dryRun && !options.fix) throw new UsageError('--dry-run goes with --fix.');
  const policy = await readPolicy(options);

  const outcomes: FileOutcome[] = [];
  for (const file of withProgress(selectFiles(paths, policy, options.profile))) {
    const outcome = checkFile(file, policy, options);
    if (outcome) outcomes.push(outcome);
  }
  const notices = outcomes.flatMap((outcome) => outcome.notices);
  const mends = outcomes.flatMap(({ mend }) => mend ?? []);

  if (options.dryRun) {
    const { diffLines } = await import('./diff.js');
    const diff = mends.flatMap(({ change }) => (change ? [...diffLines(change), ''] : []));
    // In the other formats, standard output is for a program.
    printText(diff, options.format === 'text' ? process.stdout : process.stderr);
  }
  const summary = [tally(outcomes.length, notices), ...mendSummary(mends)];
  printReport(options.format, { notices, facts: { files: outcomes.length }, summary });
  return notices.some((notice) => isError(notice) || options.strict) ? EXIT.failed : EXIT.ok;
}

function tally(files: number, notices: readonly Notice[]): string {
  const errors = notices.filter(isError).length;
  const found =
    notices.length === 0
      ? 'no problems'
      : `${plural(errors, 'error')}, ${plural(notices.length - errors, 'warning')}`;
  return colors.bold(`Checked ${plural(files, 'file')}: ${found}.`);
}

function mendSummary(mends: readonly Mend[]): string[] {
  const [first] = mends;
  if (!first) return [];
  const count = mends.reduce((sum, mend) => sum + mend.count, 0);
  const what = `${plural(count, 'error')} in ${plural(mends.length, 'file')}`;
  if (first.written) return [`Mended ${what}.`];
  return [
    first.change
      ? `--fix would mend ${what}. Nothing was written.`
      : `--fix can mend ${what}. Add --dry-run to see how.`,
  ];
}
