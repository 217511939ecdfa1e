import { succeed } from '../diagnostics/fault.js';
import type { Node } from '../header/tree.js';
import { type Decoder, decoder, INTERNAL, invalidType, invalidValue, withBounds } from './core.js';
import { ANY, anyOf, BOOLEAN, type Literal, NULL, NUMBER, STRING } from './shape.js';
import { refine } from './transform.js';

function text(expected: string, allowEmpty: boolean): Decoder<string> {
  return decoder(expected, allowEmpty ? STRING : { kind: 'string', minLength: 1 }, (node) => {
    if (node.kind !== 'scalar' || typeof node.value !== 'string') {
      return invalidType(node, expected, notTextHint(node));
    }
    if (node.value !== '' || allowEmpty) return succeed(node.value);
    return invalidValue(node, expected, 'Write a value, or remove the entry.');
  });
}

/** Any string. */
export const string: Decoder<string> = text('a string', true);

/** Any string but the empty one. */
export const nonEmptyString: Decoder<string> = text('a non-empty string', false);

/** A YAML boolean. `yes`, `"true"` and `treu` are strings, and fail. */
export const boolean: Decoder<boolean> = decoder('true or false', BOOLEAN, (node) =>
  node.kind === 'scalar' && typeof node.value === 'boolean'
    ? succeed(node.value)
    : invalidType(node, 'true or false', 'Write the word exactly so, without quotes.'),
);

const LOOSE_BOOLEAN = 'true or false (or yes, no, on, off, 1, 0)';
const LOOSE_SHAPE = anyOf(
  BOOLEAN,
  { kind: 'string', pattern: '^([Yy][Ee][Ss]|[Nn][Oo]|[Oo][Nn]|[Oo][Ff][Ff]|[01])$' },
  { kind: 'number', integer: true, minimum: 0, maximum: 1 },
);

/** A YAML boolean, or yes, no, on, off, 1 or 0 in any letter case. */
export const looseBoolean: Decoder<boolean> = decoder(LOOSE_BOOLEAN, LOOSE_SHAPE, (node) => {
  if (node.kind === 'scalar') {
    if (typeof node.value === 'boolean') return succeed(node.value);
    if (/^(yes|on|1)$/i.test(node.text)) return succeed(true);
    if (/^(no|off|0)$/i.test(node.text)) return succeed(false);
  }
  return invalidType(node, LOOSE_BOOLEAN, 'Check the spelling, and write true or false without quotes.');
});

/** What `flag` accepts, and also a string that `spelling` matches, which must be "true" or "false" in some case. */
export function orSpelled(flag: Decoder<boolean>, spelling: RegExp): Decoder<boolean> {
  const { expected, shape, run } = flag[INTERNAL];
  return decoder(expected, anyOf(shape, { kind: 'string', pattern: spelling.source }), (node) =>
    node.kind === 'scalar' && spelling.test(node.text)
      ? succeed(node.text.toLowerCase() === 'true')
      : run(node),
  );
}

/** A finite number. */
export const number: Decoder<number> = decoder('a number', NUMBER, (node) => {
  if (node.kind !== 'scalar' || typeof node.value !== 'number') {
    return invalidType(node, 'a number', 'Write digits alone, without quotes.');
  }
  return Number.isFinite(node.value) ? succeed(node.value) : invalidValue(node, 'a finite number');
});

/** A whole number that JavaScript holds exactly. */
export const integer: Decoder<number> = withBounds(
  refine(number, Number.isSafeInteger, 'a whole number within ±(2^53 - 1)'),
  { integer: true },
);

/** One of the given values. */
export function literal<const T extends readonly [Literal, ...Literal[]]>(...values: T): Decoder<T[number]> {
  return oneOf(values);
}

/** `literal`, for values that are known only when the program runs. */
export function oneOf<T extends Literal>(values: readonly T[]): Decoder<T> {
  const names = values.map((value) => JSON.stringify(value)).join(', ');
  const expected = values.length === 1 ? names : `one of ${names}`;
  return decoder(expected, { kind: 'literal', values }, (node) => {
    if (node.kind !== 'scalar' || !values.some((value) => typeof value === typeof node.value)) {
      return invalidType(node, expected);
    }
    const match = values.find((value) => value === node.value);
    return match === undefined ? invalidValue(node, expected) : succeed(match);
  });
}

/** A string, number or boolean, as the text that was typed: `3.20` gives `"3.20"`. */
export const scalarText: Decoder<string> = decoder(
  'a string, number or boolean',
  anyOf(STRING, NUMBER, BOOLEAN),
  (node) =>
    node.kind === 'scalar' && node.value !== null
      ? succeed(node.text)
      : invalidType(node, 'a string, number or boolean', notTextHint(node)),
);

/** A usage hint: a string, or a one-line `[file]` as typed. Empty or null leaves the key out. */
export const hint: Decoder<string | undefined> = decoder(
  'a string',
  anyOf(STRING, NULL, { kind: 'list', item: ANY }),
  (node) => {
    if (node.kind === 'list' && node.flowText?.includes('\n') === false) return succeed(node.flowText);
    if (node.kind === 'scalar' && (node.value === null || typeof node.value === 'string')) {
      return succeed(node.value || undefined);
    }
    return invalidType(node, 'a string', notTextHint(node));
  },
);

function notTextHint(node: Node): string {
  if (node.kind === 'map' && !node.flow) {
    return 'A colon and a space (": ") make YAML read this as a map. If it is text, put it in quotes.';
  }
  const reading =
    node.kind !== 'scalar' ? `a ${node.kind}` : node.value === null ? 'null' : `a ${typeof node.value}`;
  return `YAML reads this as ${reading}. If it is text, put it in quotes.`;
}
