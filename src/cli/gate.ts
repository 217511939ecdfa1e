import type { Decision } from '../gate/decision.js';
import { decide, type GateRequest } from '../gate/gate.js';
import type { Format } from './commands/options.js';
import { EXIT, printText } from './output.js';
import { colors } from './report/colors.js';
import { decisionAsMarkdown, decisionAsText } from './report/decision.js';
import { printReport } from './report/index.js';

export interface GateOptions extends GateRequest {
  readonly format: Format;
  /** The hash of a review that a maintainer has approved. */
  readonly approved?: string;
}

const OUTCOMES: Readonly<Record<Decision['verdict'] | 'approved', { exitCode: number; meaning: string }>> = {
  pass: { exitCode: EXIT.ok, meaning: 'Nothing gains authority. Prose and unowned keys are not judged.' },
  review: { exitCode: EXIT.review, meaning: 'A person must approve these changes.' },
  approved: { exitCode: EXIT.ok, meaning: 'It is approved.' },
  block: { exitCode: EXIT.failed, meaning: 'The change must not be merged with these errors.' },
};

export function gate(options: GateOptions): number {
  const decision = decide(options);
  const { verdict, base, head, hash, changes, findings } = decision;
  const approved = verdict === 'review' && options.approved === hash;
  const { exitCode, meaning } = OUTCOMES[approved ? 'approved' : verdict];
  const summary = [
    `${colors.bold(`Verdict: ${verdict}.`)} ${meaning}`,
    `base ${base}`,
    `head ${head}`,
    `hash ${hash}`,
  ];
  const facts = { verdict, base, head, hash, ...(approved && { approved }), changes };

  if (options.format === 'markdown') printText(decisionAsMarkdown(decision, meaning));
  else if (options.format === 'text')
    printText([...decisionAsText(decision, options.excerpt ?? false), ...summary]);
  else printReport(options.format, { findings, facts, summary });
  return exitCode;
}
