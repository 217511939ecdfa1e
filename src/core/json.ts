import { type Node as JsonNode, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Decoder, run } from './decoders/core.js';
import type { DecodeFailure, DiagnosticCode } from './diagnostics/diagnostic.js';
import { type Fault, FILE_START, fail, type Result, type Span } from './diagnostics/fault.js';
import { refuse } from './diagnostics/locate.js';
import { type Content, toText } from './diagnostics/text.js';
import { duplicateKey } from './header/to-tree.js';
import type { Node, Pair } from './header/tree.js';
import { type Cause, causeInText, MAX_DEPTH, syntaxFault } from './syntax.js';

const TOO_DEEP: Fault = {
  code: 'limit-exceeded',
  at: FILE_START,
  expected: `JSON that is nested at most ${MAX_DEPTH} deep`,
};

export interface ParsedJson {
  /** As much as could be read. A duplicate key has its last value, as `JSON.parse` does. */
  readonly root: Node | undefined;
  /** The first reason why the text is not JSON. */
  readonly fault: Fault | undefined;
  readonly duplicateKeys: readonly Span[];
}

export type JsonResult<T> = { readonly ok: true; readonly value: T } | DecodeFailure;

/** Reads a manifest or a config with the same combinators as a header. Every fault but a path's gets `code`. */
export function decodeJson<T>(
  source: string,
  content: Result<Content>,
  decoder: Decoder<T>,
  code: DiagnosticCode,
): JsonResult<T> {
  const text = content.ok ? toText(content.value) : content;
  const result = text.ok ? decodeText(text.value, decoder) : text;
  if (result.ok) return result;
  const [first, ...rest] = result.faults;
  const faults = [inJson(first, code), ...rest.map((fault) => inJson(fault, code))] as const;
  return refuse(source, text.ok ? text.value : '', faults);
}

function decodeText<T>(text: string, decoder: Decoder<T>): Result<T> {
  const { root, fault, duplicateKeys } = parseJson(text);
  if (fault || !root) return fail(fault ?? faultOf(text));
  return duplicateKeys[0] ? fail(duplicateKey(duplicateKeys[0])) : run(decoder, root);
}

/** Gives a decoder's fault the code of the kind of file that it is in. The hints for a wrong type speak of YAML. */
export function inJson(fault: Fault, code: DiagnosticCode): Fault {
  if (fault.code === 'outside-root') return fault;
  return { ...fault, code, hint: fault.code === 'invalid-type' ? undefined : fault.hint };
}

/** VS Code's settings, for one, allow both trailing commas and comments. */
export function parseJson(
  text: string,
  allowTrailingComma = false,
  allowComments = allowTrailingComma,
): ParsedJson {
  const errors: ParseError[] = [];
  const duplicateKeys: Span[] = [];
  const options = { disallowComments: !allowComments, allowTrailingComma };
  try {
    const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, options);
    const root = tree && copy(tree, duplicateKeys, 1);
    return { root, fault: errors[0] || !root ? faultOf(text, errors[0]) : undefined, duplicateKeys };
  } catch {
    // The parser throws only when the stack runs out, and the copy only past the limit.
    return { root: undefined, fault: TOO_DEEP, duplicateKeys: [] };
  }
}

function copy(node: JsonNode, duplicateKeys: Span[], depth: number): Node {
  if (depth > MAX_DEPTH) throw new RangeError('The JSON is nested too deeply');
  const { type, children = [], value, offset: start } = node;
  const end = start + node.length;
  if (type === 'array') {
    const items = children.map((child) => copy(child, duplicateKeys, depth + 1));
    return { kind: 'list', start, end, items, flowText: undefined };
  }
  if (type !== 'object') return { kind: 'scalar', start, end, value, text: String(value), plain: false };

  const pairs = new Map<string, Pair>();
  for (const { children: [key, child] = [] } of children) {
    if (!key || !child) continue;
    if (pairs.has(key.value)) duplicateKeys.push(spanOf(key));
    pairs.set(key.value, {
      key: key.value,
      keyAt: spanOf(key),
      value: copy(child, duplicateKeys, depth + 1),
    });
  }
  return { kind: 'map', start, end, pairs: [...pairs.values()], flow: true };
}

function spanOf({ offset, length }: JsonNode | ParseError): Span {
  return { start: offset, end: offset + length };
}

/** `error` is absent if the text holds no value at all. */
function faultOf(text: string, error?: ParseError): Fault {
  if (!error) return syntaxFault('JSON', EMPTY, FILE_START);
  const [before, rest] = [text.slice(0, error.offset).trimEnd(), text.slice(error.offset)];
  if (before.endsWith(',') && /^[\]}]/.test(rest))
    return syntaxFault('JSON', TRAILING_COMMA, { start: before.length - 1, end: before.length });
  return syntaxFault('JSON', causeOf(rest, error), spanOf(error));
}

const TRAILING_COMMA: Cause = ['it has a trailing comma', 'Remove this comma.'];
const EMPTY: Cause = ['it is empty', 'Write {} for an object with no keys.'];

const CAUSES: Readonly<Record<string, Cause>> = {
  CommaExpected: ['a comma is missing', 'Add one after the value before this one.'],
  ColonExpected: ['a colon is missing', 'Add one after the key.'],
  EndOfFileExpected: ['more follows after its last bracket', 'Look above for one closing bracket too many.'],
  UnexpectedEndOfString: [
    'a string is not closed on its line',
    'Add the quote, or write the line break as \\n.',
  ],
  InvalidEscapeCharacter: ['a backslash starts an unknown escape', 'Double the backslash.'],
  InvalidCharacter: ['a string holds a tab or another control character', 'Write a tab as \\t.'],
};

/** `rest` starts where the parser stopped. */
function causeOf(rest: string, { error }: ParseError): Cause {
  if (/^\/[/*]/.test(rest)) return ['it has a comment', 'Remove the comment.'];
  if (rest.startsWith('#')) return ['it has a comment that starts with #', 'Remove the comment.'];
  if (/^(None|Null|NULL|undefined)\b/.test(rest))
    return ["it has another language's word for null", 'Write null, in lower case.'];
  if (/^['\u2018\u201C]/.test(rest)) return ['it has single or curly quotes', 'Use straight double quotes.'];
  if (rest === '') return ['it ends before its last bracket', 'Add the closing brackets.'];
  return (
    causeInText(rest) ??
    CAUSES[printParseErrorCode(error)] ?? [
      'something is missing or out of place here',
      'Put each key and string in double quotes, and check the brackets and commas.',
    ]
  );
}
