import { type Node as JsonNode, type ParseError, parseTree } from 'jsonc-parser';
import { type Decoder, run } from './decoders/core.js';
import type { DecodeFailure, DiagnosticCode, NonEmpty } from './diagnostics/diagnostic.js';
import { type Fault, FILE_START, fail, type Result, type Span, succeed } from './diagnostics/fault.js';
import { refuse } from './diagnostics/locate.js';
import { type Content, toText } from './diagnostics/text.js';
import { tooDeep } from './header/limits.js';
import { duplicateKey } from './header/to-tree.js';
import type { Node, Pair } from './header/tree.js';

export type JsonResult<T> = { readonly ok: true; readonly value: T } | DecodeFailure;

/** Reads a manifest or a config with the same combinators as a header. Every fault but a path's gets `code`. */
export function decodeJson<T>(
  source: string,
  content: Result<Content>,
  reader: Decoder<T>,
  code: DiagnosticCode,
): JsonResult<T> {
  const text = content.ok ? toText(content.value) : content;
  const tree = text.ok ? parseJson(text.value) : text;
  const result = tree.ok ? run(reader, tree.value) : tree;
  if (result.ok) return result;

  const recode = (fault: Fault): Fault => {
    if (fault.code === 'outside-root') return fault;
    // The hints for a wrong type speak of YAML.
    return { ...fault, code, hint: fault.code === 'invalid-type' ? undefined : fault.hint };
  };
  const [first, ...rest] = result.faults;
  const faults: NonEmpty<Fault> = [recode(first), ...rest.map(recode)];
  return refuse(source, text.ok ? text.value : '', faults);
}

function parseJson(text: string): Result<Node> {
  const errors: ParseError[] = [];
  const duplicates: Fault[] = [];
  try {
    const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { disallowComments: true });
    if (errors[0] || !root) return fail(syntaxFault(errors[0] ? spanOf(errors[0]) : FILE_START));
    const tree = copy(root, duplicates);
    return duplicates[0] ? fail(duplicates[0]) : succeed(tree);
  } catch {
    // Both steps recurse, and throw only when the stack runs out.
    return fail({ ...tooDeep(FILE_START), expected: 'less deeply nested JSON' });
  }
}

function copy(node: JsonNode, duplicates: Fault[]): Node {
  const { type, children = [], value } = node;
  const span = spanOf(node);
  if (type === 'array') {
    return {
      kind: 'list',
      ...span,
      items: children.map((child) => copy(child, duplicates)),
      flowText: undefined,
    };
  }
  if (type !== 'object') return { kind: 'scalar', ...span, value, text: String(value), plain: false };

  const seen = new Set<string>();
  const pairs = children.flatMap(({ children: [key, child] = [] }): Pair[] => {
    if (!key || !child) return [];
    if (seen.has(key.value)) duplicates.push(duplicateKey(spanOf(key)));
    seen.add(key.value);
    return [{ key: key.value, keyAt: spanOf(key), value: copy(child, duplicates) }];
  });
  return { kind: 'map', ...span, pairs, flow: true };
}

function spanOf({ offset, length }: JsonNode | ParseError): Span {
  return { start: offset, end: offset + length };
}

function syntaxFault(at: Span): Fault {
  const hint = 'Look for a missing quote, bracket or comma. JSON allows no comment and no trailing comma.';
  return { code: 'invalid-value', at, expected: 'valid JSON', hint };
}
