import { type Case, loadCases, topicOf } from '../../conformance/cases.js';
import { type Level, openFirst } from '../../conformance/compare.js';
import { withImplementation } from '../../conformance/implementation.js';
import { readKnownFailures } from '../../conformance/known-failures.js';
import { type Failure, runCases } from '../../conformance/run.js';
import { scoreOf, type Tally } from '../../conformance/score.js';
import { printable } from '../../core/diagnostics/format.js';
import { UsageError } from '../../core/diagnostics/usage-error.js';
import { plural } from '../../core/diagnostics/wording.js';
import { EXIT, printJson, printNote, printText } from '../output.js';
import { bodyWatch, inputLine, type SharedOptions } from './shared.js';

export interface RunOptions extends SharedOptions {
  readonly filter?: string;
}

export async function runConformance(
  command: readonly string[],
  { suite, level, filter = '', expect, timeout, format }: RunOptions,
): Promise<number> {
  const all = loadCases(suite);
  const cases = all.filter(({ id }) => id.includes(filter));
  if (cases.length === 0) {
    const topics = [...new Set(all.map(topicOf))].join(', ');
    throw new UsageError(`no case has "${printable(filter)}" in its id. The topics are ${topics}.`);
  }
  const known = expect === undefined ? new Set<string>() : readKnownFailures(expect);
  const ids = idsOf(all);
  for (const id of known) if (!ids.has(id)) printNote(id, `is listed, but is no case of the suite ${suite}`);

  const body = bodyWatch(level);
  const failures = await withImplementation(command, timeout, (ask) =>
    runCases(cases, body.watching(ask), level),
  );
  failures.sort(openFirst);
  const failed = idsOf(failures);
  const newFailures = failures.filter(({ id }) => !known.has(id));
  const nowPassing = [...idsOf(cases)].filter((id) => known.has(id) && !failed.has(id));

  if (format === 'json') {
    printJson({
      ...scoreOf(cases, failed),
      ...body.json(),
      failures: failures.map(({ id, reason }) => ({ id, reason })),
      ...(expect !== undefined && { newFailures: [...idsOf(newFailures)], nowPassing }),
    });
  } else {
    printText([
      ...newFailures.flatMap((failure) => [
        printable(`${failure.id}: ${failure.reason}`),
        inputLine(failure),
      ]),
      ...nowPassing.map((id) => `${id}: passes now. Take it off the list of known failures.`),
      ...(failures.length > 0 ? ['', ...topicTable(cases, failed), ''] : []),
      summary(cases.length, failures, level),
      ...body.lines(),
      ...(expect === undefined
        ? []
        : [`${plural(newFailures.length, 'new failure')}; ${nowPassing.length} of the listed cases passed.`]),
    ]);
  }
  return newFailures.length + nowPassing.length === 0 ? EXIT.ok : EXIT.failed;
}

function idsOf(cases: readonly Case[]): Set<string> {
  return new Set(cases.map(({ id }) => id));
}

function topicTable(cases: readonly Case[], failed: ReadonlySet<string>): string[] {
  const topics = [...new Set(cases.map(topicOf))].sort();
  const width = Math.max('topic'.length, ...topics.map(({ length }) => length));
  const row = (label: string, ...cells: string[]): string =>
    label.padEnd(width) + cells.map((cell) => cell.padStart(10)).join('');
  const cell = ({ total, passed }: Tally): string => (total === 0 ? '-' : `${passed}/${total}`);
  const scoreRow = (label: string, some: readonly Case[]): string => {
    const { accept, refuse, score } = scoreOf(some, failed);
    // Rounded down, so that only a perfect run shows 1.00.
    return row(label, cell(accept), cell(refuse), score.toFixed(6).slice(0, 4));
  };
  return [
    row('topic', 'accept', 'refuse', 'score'),
    ...topics.map((topic) =>
      scoreRow(
        topic,
        cases.filter((testCase) => topicOf(testCase) === topic),
      ),
    ),
    scoreRow('all', cases),
  ];
}

function summary(total: number, failures: readonly Failure[], level: Level): string {
  const passed = `${total - failures.length} of ${plural(total, 'case')} passed at level ${level}`;
  const open = failures.filter(({ failsOpen }) => failsOpen).length;
  return failures.length === 0 ? `${passed}.` : `${passed}; ${failures.length} failed, ${open} of them open.`;
}
