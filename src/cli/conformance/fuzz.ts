import { randomInt } from 'node:crypto';
import { excerpt } from '../../conformance/excerpt.js';
import { fuzz, isListed, type Kind } from '../../conformance/fuzz.js';
import { type Answer, withImplementation } from '../../conformance/implementation.js';
import { readKnownFailures } from '../../conformance/known-failures.js';
import { printable } from '../../core/diagnostics/format.js';
import { cut, plural } from '../../core/diagnostics/wording.js';
import { SUITES } from '../../hosts/suites.js';
import { EXIT, printJson, printText } from '../output.js';
import { bodyWatch, inputLine, type SharedOptions } from './shared.js';

export interface FuzzOptions extends SharedOptions {
  readonly seconds: number;
  readonly seed?: number;
}

/** Twice the depth that a header may have. Printing a much deeper reply would overflow the stack. */
const MAX_REPLY_DEPTH = 64;

export async function fuzzConformance(command: readonly string[], options: FuzzOptions): Promise<number> {
  const { suite, seed = randomInt(2 ** 31), expect, timeout, format } = options;
  const known = expect === undefined ? new Set<string>() : readKnownFailures(expect);
  // The build keeps this in a file of its own, so that no other command has to load fast-check.
  const { trials } = await import('../../../property-tests/generators/trials.js');
  const body = bodyWatch(options.level);
  const { files, kinds } = await withImplementation(command, timeout, (ask) =>
    fuzz(trials(SUITES[suite], seed), body.watching(ask), options),
  );
  const newKinds = kinds.filter((kind) => !isListed(kind, known));

  if (format === 'json') {
    printJson({
      seed,
      files,
      ...body.json(),
      differences: kinds.map(toJson),
      ...(expect !== undefined && { newKinds: newKinds.map(({ kind }) => kind) }),
    });
  } else {
    const found = kinds.length === 0 ? 'no difference' : `${plural(kinds.length, 'kind')} of difference`;
    const news = expect === undefined || kinds.length === 0 ? '' : `, ${newKinds.length} of them new`;
    printText([
      ...newKinds.flatMap(toLines),
      `Tried ${plural(files, 'file')} with seed ${seed}: ${found}${news}.`,
      ...body.lines(),
    ]);
  }
  return newKinds.length === 0 ? EXIT.ok : EXIT.failed;
}

function toLines(found: Kind): string[] {
  return [
    `${found.kind} (${plural(found.count, 'file')})`,
    inputLine(found),
    `  ${printable(found.reason)}`,
    '',
  ];
}

function toJson({ kind, count, profile, content, expected, answer, reason }: Kind): object {
  return { kind, count, profile, content, expected, got: replyOf(answer), reason };
}

function replyOf(answer: Answer): object {
  if (answer.kind !== 'reply') return { error: answer.reason };
  const { id: _, message, ...reply } = answer.reply;
  if (!isWithin(MAX_REPLY_DEPTH, reply)) return { error: `too deep to show: ${excerpt(reply)}` };
  return typeof message === 'string' ? { ...reply, message: cut(message) } : reply;
}

function isWithin(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((child) => isWithin(depth - 1, child));
}
