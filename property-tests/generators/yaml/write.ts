// Writes nodes in any of YAML's styles, with LF endings. Text is written as if its parent stood at column 0.
import { mark, START } from './marks.js';
import { isFaulty, isList, isMapping, isScalar, type Node, type Pair } from './node.js';
import { blockScalar, type Context, canBeBlockScalar, flowScalar, indent } from './scalars.js';
import type { Choose } from './style.js';

const AFTER_VALUE = ['', '', '', ' ', ' # note', '\t#tools: *', '\n', '\n# ---\n\n      # "note'];

export function blockPair([key, value]: Pair, choose: Choose): string {
  const colon = choose([':', ':', ':', ' :']);
  return flow(key, { inBrackets: false, isKey: true }, choose) + colon + blockValue(value, ':', choose);
}

export function flowPair([key, value]: Pair, choose: Choose): string {
  const keyText = flow(key, { inBrackets: true, isKey: true }, choose);
  return keyText + choose([': ', ' : ', ':\n ']) + flow(value, { inBrackets: true, isKey: false }, choose);
}

export function bracketed(brackets: '[]' | '{}', entries: readonly string[], choose: Choose): string {
  const padding = choose(['', ' ', '\n  ']);
  const comma = choose([', ', ',', ' , ', ',\n  ', ', # note\n ']);
  const lastComma = entries.length > 0 ? choose(['', '', ',']) : '';
  return brackets[0] + padding + entries.join(comma) + lastComma + padding + brackets[1];
}

function flow(node: Node, context: Context, choose: Choose): string {
  if (isScalar(node)) return flowScalar(node, context, choose);
  if (isFaulty(node)) return mark(flow(node.faulty, context, choose));
  if (isList(node))
    return bracketed(
      '[]',
      node.map((item) => flowItem(item, choose)),
      choose,
    );
  if (isMapping(node))
    return bracketed(
      '{}',
      node.pairs.map((pair) => flowPair(pair, choose)),
      choose,
    );
  return node.verbatim;
}

function flowItem(node: Node, choose: Choose): string {
  // In a list, a map of one pair needs no braces.
  const [pair, ...others] = isMapping(node) ? node.pairs : [];
  if (pair && others.length === 0 && choose([false, true])) return flowPair(pair, choose);
  return flow(node, { inBrackets: true, isKey: false }, choose);
}

/** What follows the colon of a pair, or the dash of a list item. */
function blockValue(node: Node, indicator: ':' | '-', choose: Choose): string {
  const [start, value] = isFaulty(node) ? [START, node.faulty] : ['', node];

  const entries = choose([true, false]) ? blockEntries(value, choose) : [];
  if (entries.length > 0) {
    const lines = start + entries.join('\n');
    if (indicator === '-' && choose([true, false])) return indent(lines, 2).slice(1);
    const width = choose(indicator === ':' && isList(value) ? [2, 0, 4, 1] : [2, 4, 1]);
    return `${choose(['', '', ' # note', '\n', '\n#note'])}\n${indent(lines, width)}`;
  }
  if (typeof value === 'string' && canBeBlockScalar(value) && choose([false, false, true])) {
    return ` ${start}${blockScalar(value, choose)}`;
  }
  if (value === null && choose([true, false])) return start;

  // Parsers differ on whether a tab after a dash is indentation.
  const gap = choose([
    ' ',
    ' ',
    ' ',
    '   ',
    indicator === ':' ? '\t' : ' ',
    '\n  ',
    '\n#note\n  ',
    '\n\n# note\n  ',
  ]);
  return gap + flow(node, { inBrackets: false, isKey: false }, choose) + choose(AFTER_VALUE);
}

function blockEntries(node: Node, choose: Choose): string[] {
  if (isList(node)) return node.map((item) => `-${blockValue(item, '-', choose)}`);
  return isMapping(node) ? node.pairs.map((pair) => blockPair(pair, choose)) : [];
}
