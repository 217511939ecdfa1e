// Where Claude Code splits a list of tools differently from the decoder.
import { parseFlatWords, type Word } from '../../../grammar/flat-words.js';
import { parseWords } from '../../../grammar/list.js';
import type { Problem } from '../../core/diagnostics/fault.js';
import { placesIn } from '../../core/header/places.js';
import type { ScalarNode } from '../../core/header/tree.js';
import {
  type Item,
  judgeItems,
  scalarsOf,
  type ToolList,
  toItem,
  toolListsOf,
} from '../../core/near-miss/tool-lists.js';
import { isKnownTool } from '../../core/near-miss/tool-names.js';
import type { Check } from '../reader.js';

/** The two splits can differ only at a blank other than U+0020, or at nested parentheses. */
const MAY_DIFFER = /[^\S ]|\([^()]*\(/;

/** `effectOf` gives all that the host makes of an item, so that a difference without effect is no finding. */
export function missplit(effectOf: (item: Item) => string): Check {
  return (reading) =>
    toolListsOf(reading).flatMap((list) =>
      scalarsOf(list.node)
        .filter(({ text }) => MAY_DIFFER.test(text))
        .flatMap((node) => missplitIn(reading.text, node, list, effectOf))
        .map((problem) => ({ ...problem, code: 'host-misreads' })),
    );
}

function missplitIn(
  file: string,
  node: ScalarNode,
  list: ToolList,
  effectOf: (item: Item) => string,
): Problem[] {
  const pieces = parseFlatWords(node.text);
  const place = placesIn(file, node);
  const problems: Problem[] = [];
  for (const { start, end, ours, theirs } of disagreements(node.text, pieces)) {
    const [meant, read] = [ours.map(({ text }) => toItem(text)), theirs.map(({ text }) => toItem(text))];
    const [meantEffects, readEffects] = [new Set(meant.map(effectOf)), new Set(read.map(effectOf))];
    const isLost = meant.some((item) => !readEffects.has(effectOf(item)));
    // The first piece is what is left of the item itself.
    const isLetOut = read.slice(1).some((item) => !meantEffects.has(effectOf(item)) && counts(item, list));
    if (!isLost && !isLetOut) continue;

    const at = place({ start, end });
    const loss = list.denies ? 'denies nothing' : 'grants nothing';
    if (ours.length === 1) {
      const effect = isLetOut ? 'takes a word of it for an item of its own' : `the rule ${loss}`;
      const message = `Claude Code ends the pattern at its first ")", and so ${effect}.`;
      const hint = 'Write * in place of the inner parentheses.';
      problems.push({ at, field: list.key, expected: 'a pattern with no nested parentheses', message, hint });
    } else {
      const edits = ours
        .slice(0, -1)
        .map(place)
        .map(({ end: after }) => ({ start: after, end: after, text: ',' }));
      problems.push({
        at,
        field: list.key,
        expected: 'a comma or a plain space between tools',
        message: `Claude Code does not split at a tab, a line break or a special space. It reads one unknown name, which ${loss}.`,
        hint: 'Put a comma between the tools.',
        suggestion: at === node ? undefined : { title: 'Add the commas', edits },
      });
    }
  }
  return problems;
}

function counts({ tool, isRule }: Item, { tools }: ToolList): boolean {
  return isRule && (tool === '*' || isKnownTool(tool, tools));
}

interface Stretch {
  readonly start: number;
  end: number;
  readonly ours: Word[];
  readonly theirs: Word[];
}

/** The stretches of the text in which our items and the host's overlap without being the same. */
function disagreements(text: string, theirs: readonly Word[]): Stretch[] {
  let end = 0;
  const ours = (parseWords(text) ?? [text.trim()]).filter(Boolean).map((word): Word => {
    const start = text.indexOf(word, end);
    end = start + word.length;
    return { text: word, start, end };
  });
  const isOurs = new Set(ours);
  const stretches: Stretch[] = [];
  for (const word of [...ours, ...theirs].sort((a, b) => a.start - b.start)) {
    let last = stretches.at(-1);
    if (!last || word.start >= last.end) {
      last = { start: word.start, end: word.end, ours: [], theirs: [] };
      stretches.push(last);
    }
    last.end = Math.max(last.end, word.end);
    last[isOurs.has(word) ? 'ours' : 'theirs'].push(word);
  }
  return stretches.filter((stretch) => stretch.ours.length + stretch.theirs.length > 2);
}

/** A star voids a skill's grant, and an agent's denials. */
export function voidedByStar(list: 'grants' | 'denies'): Check {
  const effect = list === 'denies' ? 'nothing is denied' : 'no tool is pre-approved';
  const objection = {
    expected: 'a list without "*"',
    message: `Claude Code ignores a list that has "*" in it, so ${effect}.`,
    hint:
      list === 'denies'
        ? 'Remove the star. For an agent with no tools, write "tools: []".'
        : 'Remove the star.',
  };
  return (reading) =>
    judgeItems(reading, ({ text }, { items, ...kind }) =>
      text === '*' && kind[list] && (list === 'denies' || items.length > 1) ? objection : undefined,
    ).map((problem) => ({ ...problem, code: 'host-misreads' }));
}
