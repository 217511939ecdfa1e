// Prints the decision of `gate` or `diff`, and gives its exit code.
import { plural } from '../core/diagnostics/wording.js';
import type { Decision } from '../node/decision.js';
import type { Format } from './commands/options.js';
import { EXIT, printText } from './output.js';
import { colors } from './report/colors.js';
import { decisionAsMarkdown, decisionAsText } from './report/decision.js';
import { printReport } from './report/index.js';

export interface VerdictOptions {
  readonly format: Format;
  readonly excerpt?: boolean;
  /** The hash of a review that a maintainer has approved. */
  readonly approved?: string;
}

const OUTCOMES: Readonly<Record<Decision['verdict'] | 'approved', { exitCode: number; meaning: string }>> = {
  pass: { exitCode: EXIT.ok, meaning: 'No compared file gains authority.' },
  review: { exitCode: EXIT.review, meaning: 'A person must approve these changes.' },
  approved: { exitCode: EXIT.ok, meaning: 'It is approved.' },
  block: { exitCode: EXIT.failed, meaning: 'The change must not go in with these errors.' },
};

const UNCOMMITTED =
  'The work tree has uncommitted changes, which the gate did not see. It judges commits only.';

export function printVerdict(
  decision: Decision,
  options: VerdictOptions,
  hasUncommittedChanges = false,
): number {
  const { items: _, findings, ...facts } = decision;
  const { verdict, base, head, hash, compared, notJudged } = decision;
  const approved = verdict === 'review' && options.approved === hash;
  const { exitCode, meaning } = OUTCOMES[approved ? 'approved' : verdict];
  const counts = `${plural(compared, 'file')} compared, ${plural(notJudged, 'other changed file')} not judged.`;
  const caveats = hasUncommittedChanges ? [UNCOMMITTED] : [];
  const summary = [
    `${colors.bold(`Verdict: ${verdict}.`)} ${meaning} ${counts}`,
    ...caveats,
    ...(verdict === 'pass' ? [] : [`base ${base}`, `head ${head}`, `hash ${hash}`]),
  ];

  if (options.format === 'markdown') printText(decisionAsMarkdown(decision, [meaning, counts, ...caveats]));
  else if (options.format === 'text')
    printText([...decisionAsText(decision, options.excerpt ?? false), ...summary]);
  else {
    const flags = { ...(approved && { approved }), ...(hasUncommittedChanges && { uncommitted: true }) };
    printReport(options.format, { findings, facts: { ...facts, ...flags }, summary });
  }
  return exitCode;
}
