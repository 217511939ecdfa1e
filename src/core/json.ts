import { type Node as JsonNode, type ParseError, parseTree } from 'jsonc-parser';
import { type Decoder, run } from './decoders/core.js';
import type { DecodeFailure, DiagnosticCode } from './diagnostics/diagnostic.js';
import { type Fault, FILE_START, fail, type Result, type Span } from './diagnostics/fault.js';
import { refuse } from './diagnostics/locate.js';
import { type Content, toText } from './diagnostics/text.js';
import { duplicateKey } from './header/to-tree.js';
import type { Node, Pair } from './header/tree.js';

/** Everything that reads the tree recurses, so its depth must be bounded. */
const MAX_JSON_DEPTH = 100;

const TOO_DEEP: Fault = {
  code: 'limit-exceeded',
  at: FILE_START,
  expected: `JSON that is nested at most ${MAX_JSON_DEPTH} deep`,
};

export interface ParsedJson {
  /** As much as could be read. Of a key that stands twice it has the last value, as `JSON.parse` does. */
  readonly root: Node | undefined;
  /** The first reason why the text is no JSON. */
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
  if (fault || !root) return fail(fault ?? syntaxFault(text, FILE_START));
  return duplicateKeys[0] ? fail(duplicateKey(duplicateKeys[0])) : run(decoder, root);
}

/** Gives a decoder's fault the code of the kind of file that it is in. The hints for a wrong type speak of YAML. */
export function inJson(fault: Fault, code: DiagnosticCode): Fault {
  if (fault.code === 'outside-root') return fault;
  return { ...fault, code, hint: fault.code === 'invalid-type' ? undefined : fault.hint };
}

/** With `isRelaxed`, comments and trailing commas are allowed, as in VS Code's settings. */
export function parseJson(text: string, isRelaxed = false): ParsedJson {
  const errors: ParseError[] = [];
  const duplicateKeys: Span[] = [];
  const options = { disallowComments: !isRelaxed, allowTrailingComma: isRelaxed };
  try {
    const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, options);
    const root = tree && copy(tree, duplicateKeys, 1);
    const at = errors[0] ? spanOf(errors[0]) : root ? undefined : FILE_START;
    return { root, fault: at && syntaxFault(text, at), duplicateKeys };
  } catch {
    // The parser throws only when the stack runs out, and the copy only past the limit.
    return { root: undefined, fault: TOO_DEEP, duplicateKeys: [] };
  }
}

function copy(node: JsonNode, duplicateKeys: Span[], depth: number): Node {
  if (depth > MAX_JSON_DEPTH) throw new RangeError('The JSON is nested too deeply');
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

function syntaxFault(text: string, at: Span): Fault {
  const [before, found] = [text.slice(0, at.start).trimEnd().at(-1), text.slice(at.start, at.start + 2)];
  const [cause, hint] = /^\/[/*]/.test(found)
    ? ['it has a comment', 'Remove the comment.']
    : before === ',' && /^[\]}]/.test(found)
      ? ['it has a trailing comma', 'Remove the comma before this bracket.']
      : ['something is missing or out of place here', 'Look for a missing quote, bracket or comma.'];
  return {
    code: 'invalid-value',
    at,
    expected: 'valid JSON',
    message: `This is not valid JSON: ${cause}.`,
    hint,
  };
}
