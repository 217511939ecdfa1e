// Tests a regular expression without backtracking. The text is read once, from its end, while a mark rests on
// each character of the expression from which the text so far matches. In that direction, what a lookahead asks
// about has already been read.
import { type AST, RegExpParser } from '@eslint-community/regexpp';

/** A place between two characters of the text. Past either end, the character is empty. */
interface Step {
  readonly before: string;
  readonly after: string;
  /** The expression's characters that matched `after`. */
  readonly marks: ReadonlySet<number>;
  /** Those that match `before`. */
  readonly nextMarks: Set<number>;
  readonly repeated: Set<AST.Node>;
}

/** Tells whether a part and all that follows it match from here, given whether what follows it does. */
type Part = (restMatches: boolean, step: Step) => boolean;

/** A set of marks, and where each character has led from it. `true` is a match. */
interface State {
  readonly after: string;
  readonly marks: ReadonlySet<number>;
  readonly next: (State | true | undefined)[];
}

/** Stands for a character's code. No path holds a NUL. */
const START_OF_TEXT = 0;
/** Past this many marks and moves, the remembered states are dropped. */
const CACHE_SIZE = 20_000;

/** Gives `regexp.test`, in linear time. Throws a `RangeError` for syntax that this method cannot follow. */
export function linearTest(regexp: RegExp): (text: string) => boolean {
  const whole = compile(regexp);
  const states = new Map<string, State>();
  let cached = 0;
  let first = stateOf('', new Set());

  function stateOf(after: string, marks: ReadonlySet<number>): State {
    const key = after + [...marks].join();
    const known = states.get(key);
    if (known) return known;
    const state = { after, marks, next: [] };
    states.set(key, state);
    cached += marks.size;
    return state;
  }

  function move({ after, marks, next }: State, code: number): State | true {
    if (++cached > CACHE_SIZE) {
      states.clear();
      cached = 0;
      first = stateOf('', new Set());
    }
    const before = code === START_OF_TEXT ? '' : String.fromCharCode(code);
    const step: Step = { before, after, marks, nextMarks: new Set(), repeated: new Set() };
    // An assertion sees only whether a character belongs to a word, so one of each kind stands for all.
    const state = whole(true, step) || stateOf(/\w/.test(before) ? 'w' : ' ', step.nextMarks);
    next[code] = state;
    return state;
  }

  return (text) => {
    let state: State | true = first;
    for (let at = text.length - 1; at >= -1 && state !== true; at--) {
      const code = at < 0 ? START_OF_TEXT : text.charCodeAt(at);
      state = state.next[code] ?? move(state, code);
    }
    return state === true;
  };
}

function compile({ source, flags }: RegExp): Part {
  let characters = 0;

  function toPart(node: AST.Pattern | AST.Alternative | AST.Element): Part {
    switch (node.type) {
      case 'Pattern':
      case 'Group':
      case 'CapturingGroup':
        return anyOf(node.alternatives.map(toPart));
      case 'Alternative':
        return sequence(node.elements.map(toPart));
      case 'Character':
        return character(`\\u${node.value.toString(16).padStart(4, '0')}`);
      case 'CharacterClass':
      case 'CharacterSet':
        return character(node.raw);
      case 'Quantifier':
        return quantifier(node);
      case 'Assertion':
        if (node.kind === 'lookahead') return lookahead(anyOf(node.alternatives.map(toPart)), node.negate);
        if (node.kind !== 'lookbehind') return boundary(new RegExp(node.raw, 'y'));
    }
    throw new RangeError('a lookbehind or a backreference');
  }

  function character(pattern: string): Part {
    const mark = characters++;
    const allowed = new RegExp(pattern, flags);
    return (restMatches, { before, marks, nextMarks }) => {
      if (restMatches && allowed.test(before)) nextMarks.add(mark);
      return marks.has(mark);
    };
  }

  function quantifier(node: AST.Quantifier): Part {
    const { min, max, element } = node;
    const once = toPart(element);
    if (min <= 1 && max === Infinity) return min === 0 ? optional(repeat(once, node)) : repeat(once, node);
    if (min === 0 && max === 1) return optional(once);
    if (min === 1 && max === 2 && element.type === 'Character')
      return sequence([once, optional(toPart(element))]);
    throw new RangeError('a counted repeat');
  }

  return toPart(new RegExpParser().parsePattern(source));
}

/** Every part runs, even after one has matched: each has its own marks to move. */
function anyOf(parts: readonly Part[]): Part {
  return (restMatches, step) => parts.reduce((matches, part) => part(restMatches, step) || matches, false);
}

function sequence(parts: readonly Part[]): Part {
  return (restMatches, step) => parts.reduceRight((matches, part) => part(matches, step), restMatches);
}

function optional(part: Part): Part {
  return (restMatches, step) => part(restMatches, step) || restMatches;
}

function repeat(part: Part, node: AST.Node): Part {
  return (restMatches, step) => {
    const matches = part(restMatches, step);
    // Where one round starts, an earlier one may end. Once a step is enough, however deep the repeats nest.
    if (matches && !restMatches && !step.repeated.has(node)) {
      step.repeated.add(node);
      part(true, step);
    }
    return matches;
  };
}

function lookahead(part: Part, negated: boolean): Part {
  return (restMatches, step) => part(true, step) !== negated && restMatches;
}

function boundary(sticky: RegExp): Part {
  return (restMatches, { before, after }) => {
    sticky.lastIndex = before.length;
    return restMatches && sticky.test(before + after);
  };
}
