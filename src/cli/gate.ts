import { type Decision, decide, type GateRequest } from '../gate/gate.js';
import type { Format } from './commands/options.js';
import { EXIT } from './output.js';
import { colors } from './report/colors.js';
import { printReport } from './report/index.js';

export interface GateOptions extends GateRequest {
  readonly format: Format;
}

const VERDICTS: Readonly<Record<Decision['verdict'], { exitCode: number; meaning: string }>> = {
  pass: { exitCode: EXIT.ok, meaning: 'No header gains authority. Prose and unowned keys are not judged.' },
  review: { exitCode: EXIT.review, meaning: 'A person must approve each warning.' },
  block: { exitCode: EXIT.failed, meaning: 'The change must not be merged with these errors.' },
};

export function gate(options: GateOptions): number {
  const { findings, ...facts } = decide(options);
  const { verdict, base, head, hash } = facts;
  const { exitCode, meaning } = VERDICTS[verdict];
  const summary = [
    `${colors.bold(`Verdict: ${verdict}.`)} ${meaning}`,
    `base ${base}`,
    `head ${head}`,
    `hash ${hash}`,
  ];
  printReport(options.format, { findings, facts, summary });
  return exitCode;
}
