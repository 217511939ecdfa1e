// A matcher is a stranger's regular expression. It is run only if its syntax tree shows that it cannot stall.
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import type { Span } from '../../core/diagnostics/fault.js';

/** One of the things that a matcher lists. Its span is in the matcher's text. */
export interface Choice extends Span {
  readonly text: string;
  readonly matches: (name: string) => boolean;
  /** It needs a character that no name has, such as a colon or a dot. */
  readonly isImpossible: boolean;
}

/** The parser recurses, so this also bounds its depth. */
const MAX_LENGTH = 1000;

/** No name that a matcher is tried on is longer. */
const LONGEST_NAME = 32;

/** How many ways there may be to match at one place of a name. Three wildcards in a row stay below it. */
const MAX_WAYS = 100_000;

/** The alternatives of a regular expression, as in `a|b` and `^(a|b)$`. */
export function choicesOfRegExp(source: string, isAnchored: boolean): Choice[] | 'invalid' | 'too-complex' {
  if (source.length > MAX_LENGTH) return 'too-complex';
  let pattern: AST.Pattern;
  try {
    pattern = new RegExpParser({ ecmaVersion: 2023 }).parsePattern(source);
  } catch {
    return 'invalid';
  }
  if (waysOf(pattern) > MAX_WAYS) return 'too-complex';
  return pattern.alternatives.flatMap((whole) => {
    const [only, ...more] = whole.elements.filter(({ type }) => type !== 'Assertion');
    const group = more.length === 0 && (only?.type === 'Group' || only?.type === 'CapturingGroup') && only;
    const [before, after] = group
      ? [source.slice(whole.start, group.start), source.slice(group.end, whole.end)]
      : ['', ''];
    return (group ? group.alternatives : [whole]).map(({ raw: text, start, end, elements }) => {
      const alone = `${before}(?:${text})${after}`;
      const regExp = new RegExp(isAnchored ? `^${alone}$` : alone);
      return {
        text,
        start,
        end,
        matches: (name) => regExp.test(name),
        isImpossible: elements.some(isForeign),
      };
    });
  });
}

function isForeign(element: AST.Element): boolean {
  return element.type === 'Character' && !/[\p{L}\p{N}_-]/u.test(String.fromCodePoint(element.value));
}

/** An upper bound on the paths that a backtracking engine tries. */
function waysOf(node: AST.Pattern | AST.Element): number {
  // A group that a reference repeats may lie in another alternative, which is tried apart.
  if (node.type === 'Backreference') return Number.POSITIVE_INFINITY;
  if (node.type === 'Quantifier') {
    const [ways, times] = [waysOf(node.element), Math.min(node.max, LONGEST_NAME)];
    if (node.min > LONGEST_NAME) return Number.POSITIVE_INFINITY;
    return ways ** times * (times - node.min + 1);
  }
  if (!('alternatives' in node)) return 1;
  let sum = 0;
  for (const { elements } of node.alternatives)
    sum += elements.reduce((product, element) => product * waysOf(element), 1);
  return sum;
}
