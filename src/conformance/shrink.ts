import type { Pair } from '../core/header/tree.js';
import { pairsOf, withoutPair, withPlainValue } from './causes.js';
import { featuresOf, gainsFeature, without } from './features.js';

const LINE = /[^\n]*\n|[^\n]+/g;
const WORD = /\w+|./gsu;
const CHARACTER = /./gsu;
/** What follows a key's colon, with the indented lines below it. */
const VALUE = /(?<=:)\s.*(?:\n .*)*/g;
const QUOTED = /(["']).*?\1/g;

const ENTRY_STEPS: readonly ((content: string, pair: Pair) => string)[] = [
  withoutPair,
  withPlainValue,
  (content, { key, keyAt }) => content.slice(0, keyAt.start) + key + content.slice(keyAt.end),
  (content, { keyAt }) => `${content.slice(0, keyAt.start)}x${content.slice(keyAt.end)}`,
  (content, { value }) =>
    content.slice(0, value.start) + (value.kind === 'scalar' ? value.text : '') + content.slice(value.end),
];

/** Simplifies `text` for as long as it `stillFails`. Gives whether it finished while it still `hasTime`. */
export async function shrink(
  text: string,
  stillFails: (simpler: string) => Promise<boolean>,
  hasTime: () => boolean,
): Promise<boolean> {
  const tried = new Set([text]);
  let simplest = text;
  let isFinished = true;

  async function keepIfFails(simpler: string): Promise<boolean> {
    // A file that gains a feature may fail for a new reason, and would hide the one that was found.
    if (tried.has(simpler) || gainsFeature(simplest, simpler)) return false;
    tried.add(simpler);
    isFinished &&= hasTime();
    if (!isFinished || !(await stillFails(simpler))) return false;
    simplest = simpler;
    return true;
  }

  /** Tries to delete each run of `width` pieces. */
  async function deleteRuns(piece: RegExp, width: number): Promise<void> {
    let pieces: string[] = simplest.match(piece) ?? [];
    for (
      let at = pieces.length - width;
      at >= 0 && isFinished;
      at = Math.min(at - 1, pieces.length - width)
    ) {
      const rest = pieces.toSpliced(at, width);
      if (await keepIfFails(rest.join(''))) pieces = rest;
    }
  }

  /** Goes from the last match to the first, so that a replacement does not move those that are left. */
  async function replaceEach(pattern: RegExp, simpler: (match: string) => string): Promise<void> {
    for (const { 0: match, index } of [...simplest.matchAll(pattern)].reverse()) {
      await keepIfFails(simplest.slice(0, index) + simpler(match) + simplest.slice(index + match.length));
    }
  }

  /** Makes each entry plainer by itself, since another entry may need the same feature to be written. */
  async function simplifyEntries(): Promise<void> {
    for (let index = pairsOf(simplest).length - 1; index >= 0; index--) {
      for (const step of ENTRY_STEPS) {
        const pair = pairsOf(simplest)[index];
        if (pair && (await keepIfFails(step(simplest, pair))) && step === withoutPair) break;
      }
    }
  }

  // One try is enough for a program that fails on everything.
  await keepIfFails('');
  for (let before = ''; before !== simplest && isFinished; ) {
    before = simplest;
    // Deleting one piece at a time could never remove both of a pair of quotes or brackets.
    for (const feature of featuresOf(simplest)) await keepIfFails(without(simplest, feature));
    await replaceEach(QUOTED, (quoted) => quoted.slice(1, -1));
    await keepIfFails(withOneEntryALine(simplest));
    await (pairsOf(simplest).length > 0 ? simplifyEntries() : replaceEach(VALUE, () => ' a'));
    for (const piece of [LINE, WORD, CHARACTER]) {
      for (const width of [8, 4, 3, 2, 1]) await deleteRuns(piece, width);
    }
  }
  return isFinished;
}

/** Rewrites a header that is indented, or in braces as `{a: b, c: d}` is. */
function withOneEntryALine(content: string): string {
  const pairs = pairsOf(content);
  if (pairs.length === 0)
    return content.replace(/^\{(.*)\}$/ms, (_, entries: string) =>
      entries.replace(/:\s*/g, ': ').replaceAll(',', '\n'),
    );
  const lines = pairs.map(({ keyAt, value }) => {
    const gap =
      value.kind === 'scalar' || /[[{]/.test(content.charAt(value.start))
        ? ': '
        : content.slice(keyAt.end, value.start);
    return `${content.slice(keyAt.start, keyAt.end)}${gap}${content.slice(value.start, value.end)}\n`;
  });
  return content.replace(/(?<=\n).*?(?<=\n)(?=---\r?(\n|$))/s, () => lines.join(''));
}
