import { randomInt } from 'node:crypto';
import { excerpt } from '../../conformance/excerpt.js';
import { fuzz, type Group } from '../../conformance/fuzz.js';
import { type Answer, withImplementation } from '../../conformance/implementation.js';
import { printable } from '../../core/diagnostics/format.js';
import { plural } from '../../core/diagnostics/wording.js';
import { SUITES } from '../../hosts/suites.js';
import { EXIT, printJson, printText } from '../output.js';
import { inputLine, type SharedOptions } from './shared.js';

export interface FuzzOptions extends SharedOptions {
  readonly seconds: number;
  readonly seed?: number;
}

/** Twice what any header may have. A reply can be deep enough to overflow the stack of `JSON.stringify`. */
const MAX_REPLY_DEPTH = 64;

export async function fuzzConformance(command: readonly string[], options: FuzzOptions): Promise<number> {
  const { suite, seed = randomInt(2 ** 31), timeout, format } = options;
  // The build keeps this in a file of its own, so that no other command has to load fast-check.
  const { trials } = await import('../../../property-tests/generators/trials.js');
  const { files, groups } = await withImplementation(command, timeout, (ask) =>
    fuzz(trials(SUITES[suite], seed), ask, options),
  );

  if (format === 'json') printJson({ seed, files, differences: groups.map(toJson) });
  else {
    const found = groups.length === 0 ? 'no difference' : `${plural(groups.length, 'kind')} of difference`;
    printText([...groups.flatMap(toLines), `Tried ${plural(files, 'file')} with seed ${seed}: ${found}.`]);
  }
  return groups.length === 0 ? EXIT.ok : EXIT.failed;
}

function toLines(group: Group): string[] {
  return [
    `${group.kind} (${plural(group.count, 'file')})`,
    inputLine(group),
    `  ${printable(group.reason)}`,
    '',
  ];
}

function toJson({ kind, count, profile, content, expected, answer, reason }: Group): object {
  return { kind, count, profile, content, expected, got: replyOf(answer), reason };
}

function replyOf(answer: Answer): object {
  if (answer.kind !== 'reply') return { error: answer.reason };
  const { id: _, ...reply } = answer.reply;
  return isWithin(MAX_REPLY_DEPTH, reply) ? reply : { error: `too deep to show: ${excerpt(reply)}` };
}

function isWithin(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((child) => isWithin(depth - 1, child));
}
