// Reads TOML into the same tree as JSON, so that the decoders and rules need not know which of the two a file is.
import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { type Fault, FILE_START, fail, type Result, type Span, succeed } from './diagnostics/fault.js';
import { withCommas } from './diagnostics/wording.js';
import type { MapNode, Node } from './header/tree.js';
import { MAX_DEPTH, syntaxFault } from './syntax.js';
import { faultOf, LONE_CR } from './toml-faults.js';

/** The parser passes all of a string's characters as arguments, so a much longer one overflows the stack. */
const MAX_STRING_LENGTH = 100_000;

/** The parser keeps several objects for each token, so a larger file of short tokens takes seconds. */
const MAX_LENGTH = 250_000;

const PAST_LIMITS: Fault = {
  code: 'limit-exceeded',
  at: FILE_START,
  expected: `TOML of at most ${withCommas(MAX_LENGTH)} characters, ${withCommas(MAX_STRING_LENGTH)} in one string, and ${MAX_DEPTH} levels of nesting`,
};

export function parseToml(text: string): Result<MapNode> {
  if (text.length > MAX_LENGTH) return fail(PAST_LIMITS);
  // The parser takes a lone CR for a line break, but TOML does not.
  const loneCr = text.search(/\r(?!\n)/);
  if (loneCr !== -1) return fail(syntaxFault('TOML', LONE_CR, { start: loneCr, end: loneCr + 1 }));
  try {
    const [top] = parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' }).body;
    return succeed(tableNode(tableOf(top), 1));
  } catch (error) {
    // Anything else is thrown past a limit, by the code below or because the parser ran out of stack.
    return fail(error instanceof ParseError ? faultOf(text, error) : PAST_LIMITS);
  }
}

/** A table while it is being filled. Its entries may be spread over the file, under several headers and dotted keys. */
interface Table {
  readonly type: 'table';
  readonly at: Span;
  readonly entries: Map<
    string,
    { readonly keyAt: Span; readonly value: Table | Tables | AST.TOMLContentNode }
  >;
}

/** What the headers `[[name]]` make. */
interface Tables {
  readonly type: 'tables';
  readonly at: Span;
  readonly items: Table[];
}

function newTable(at: Span): Table {
  return { type: 'table', at, entries: new Map() };
}

/** The parser has already refused a key that is defined twice, so nothing here is overwritten. */
function tableOf(node: AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable, into?: Table): Table {
  const table = into ?? newTable(spanOf(node));
  for (const entry of node.body) {
    const { keys } = entry.key;
    const last = keys.at(-1);
    if (!last) continue;
    if (keys.length > MAX_DEPTH) throw new RangeError('A key has too many parts');
    const parent = keys.slice(0, -1).reduce(tableAt, table);
    if (entry.type === 'TOMLKeyValue')
      parent.entries.set(nameOf(last), { keyAt: spanOf(last), value: entry.value });
    else tableOf(entry, entry.kind === 'array' ? appendTable(parent, last) : tableAt(parent, last));
  }
  return table;
}

type Key = AST.TOMLBare | AST.TOMLQuoted;

/** The table that a part of a dotted key leads to. In a list of tables, that is the latest. */
function tableAt(parent: Table, key: Key): Table {
  const known = parent.entries.get(nameOf(key))?.value;
  const found = known?.type === 'tables' ? known.items.at(-1) : known;
  if (found?.type === 'table') return found;
  const value = newTable(spanOf(key));
  parent.entries.set(nameOf(key), { keyAt: spanOf(key), value });
  return value;
}

function appendTable(parent: Table, key: Key): Table {
  const keyAt = spanOf(key);
  const table = newTable(keyAt);
  const known = parent.entries.get(nameOf(key))?.value;
  if (known?.type === 'tables') known.items.push(table);
  else parent.entries.set(nameOf(key), { keyAt, value: { type: 'tables', at: keyAt, items: [table] } });
  return table;
}

function tableNode({ at, entries }: Table, depth: number): MapNode {
  const pairs = Array.from(entries, ([key, { keyAt, value }]) => ({
    key,
    keyAt,
    value: toNode(value, depth + 1),
  }));
  return {
    kind: 'map',
    ...around(
      at,
      pairs.map(({ value }) => value),
    ),
    pairs,
    flow: true,
  };
}

function toNode(value: Table | Tables | AST.TOMLContentNode, depth: number): Node {
  if (depth > MAX_DEPTH) throw new RangeError('The TOML is nested too deeply');
  switch (value.type) {
    case 'table':
      return tableNode(value, depth);
    case 'TOMLInlineTable':
      return tableNode(tableOf(value), depth);
    case 'tables': {
      const items = value.items.map((item) => toNode(item, depth + 1));
      return { kind: 'list', ...around(value.at, items), items, flowText: undefined };
    }
    case 'TOMLArray': {
      const items = value.elements.map((item) => toNode(item, depth + 1));
      return { kind: 'list', ...spanOf(value), items, flowText: undefined };
    }
    case 'TOMLValue': {
      const scalar = 'datetime' in value ? value.datetime : value.value;
      const text = String(scalar);
      if (text.length > MAX_STRING_LENGTH) throw new RangeError('A string is too long');
      return { kind: 'scalar', ...spanOf(value), value: scalar, text, plain: false };
    }
  }
}

/** A table starts where it is first named, and ends with the last thing in it. */
function around({ start, end }: Span, children: readonly Span[]): Span {
  return { start, end: children.reduce((last, child) => Math.max(last, child.end), end) };
}

function nameOf(key: Key): string {
  return key.type === 'TOMLBare' ? key.name : key.value;
}

function spanOf({ range: [start, end] }: AST.HasLocs): Span {
  return { start, end };
}
