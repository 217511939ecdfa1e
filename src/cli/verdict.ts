// Prints the decision of `gate` or `diff`, and gives its exit code.
import { printable } from '../core/diagnostics/format.js';
import { plural } from '../core/diagnostics/wording.js';
import type { Decision } from '../node/decision.js';
import { caveatsOf, MEANINGS } from '../report/changes/comparison.js';
import type { Format } from './commands/options.js';
import { EXIT, printText } from './output.js';
import { colors } from './report/colors.js';
import { decisionAsMarkdown, decisionAsText } from './report/decision.js';
import { printReport } from './report/index.js';
import { fitted, readingWidth } from './report/terminal.js';

export interface VerdictOptions {
  readonly format: Format;
  readonly excerpt?: boolean;
  /** The hash of a review that a maintainer has approved. */
  readonly approved?: string;
}

const EXIT_CODES: Readonly<Record<Decision['verdict'], number>> = {
  pass: EXIT.ok,
  review: EXIT.review,
  block: EXIT.failed,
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
  const meaning = approved ? 'It is approved.' : MEANINGS[verdict];
  const counts = `${plural(compared, 'file')} compared, ${plural(notJudged, 'other changed file')} not judged.`;
  const caveats = hasUncommittedChanges ? [UNCOMMITTED] : [];
  const summary = [
    ...caveatsOf(decision, printable),
    `${colors.bold(`Verdict: ${verdict}.`)} ${meaning} ${counts}`,
    ...caveats,
    ...(verdict === 'pass' ? [] : [`base ${base}`, `head ${head}`, `hash ${hash}`]),
  ];

  if (options.format === 'markdown') printText(decisionAsMarkdown(decision, [meaning, counts, ...caveats]));
  else if (options.format === 'text')
    printText([...decisionAsText(decision, options), ...fitted(summary, readingWidth(options))]);
  else {
    const flags = { ...(approved && { approved }), ...(hasUncommittedChanges && { uncommitted: true }) };
    printReport(options.format, { findings, facts: { ...facts, ...flags }, summary });
  }
  return approved ? EXIT.ok : EXIT_CODES[verdict];
}
