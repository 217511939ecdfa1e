import { loadCases } from '../conformance/cases.js';
import type { Level } from '../conformance/compare.js';
import { Implementation } from '../conformance/implementation.js';
import { type Failure, runCases } from '../conformance/run.js';
import { serve } from '../conformance/serve.js';
import { printable } from '../diagnostics/format.js';
import { UsageError } from '../diagnostics/usage-error.js';
import { plural } from '../diagnostics/wording.js';
import { EXIT, printJson, printText } from './output.js';

export interface RunOptions {
  readonly level: Level;
  readonly filter?: string;
  readonly timeout: number;
  readonly format: 'text' | 'json';
}

export async function serveConformance(): Promise<void> {
  for await (const reply of serve(process.stdin)) printText([reply]);
}

export async function runConformance(
  command: readonly string[],
  { level, filter = '', timeout, format }: RunOptions,
): Promise<number> {
  const cases = loadCases().filter(({ id }) => id.includes(filter));
  if (cases.length === 0) {
    throw new UsageError(`no case has "${printable(filter)}" in its id. Try a topic, such as "envelope/".`);
  }
  const implementation = new Implementation(command, timeout);
  const failures = await runCases(cases, implementation, level).finally(() => implementation.close());

  if (format === 'json') printJson(jsonReport(cases.length, failures));
  else printText(textReport(cases.length, failures, level));
  return failures.length === 0 ? EXIT.ok : EXIT.failed;
}

function jsonReport(total: number, failures: readonly Failure[]): object {
  return {
    total,
    passed: total - failures.length,
    failures: failures.map(({ id, reason }) => ({ id, reason })),
  };
}

function textReport(total: number, failures: readonly Failure[], level: Level): string[] {
  const score = `${total - failures.length} of ${plural(total, 'case')} passed at level ${level}`;
  if (failures.length === 0) return [`${score}.`];
  const open = failures.filter(({ failsOpen }) => failsOpen).length;
  return [
    ...failures.map(({ id, reason }) => printable(`${id}: ${reason}`)),
    '',
    `${score}; ${failures.length} failed, ${open} of them open.`,
  ];
}
