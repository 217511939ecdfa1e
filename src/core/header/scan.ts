import { type Fault, fail, type Result, succeed } from '../diagnostics/fault.js';
import { MAX_DEPTH, MAX_TOKENS, tooDeep, tooManyTokens } from './limits.js';
import { findQuoteFault } from './misreadings.js';
import { type CST, lex, Parser } from './yaml/patched.js';

export interface Scan {
  readonly tokens: readonly CST.Token[];
  /** The first use of each YAML feature that a header may not use, and the first fault in quoting. */
  readonly faults: readonly Fault[];
}

const UNSUPPORTED: Partial<Record<CST.TokenType, string>> = {
  anchor: 'a value without an anchor (&)',
  tag: 'a value without a tag (!)',
  'directive-line': 'a header without a directive (%)',
  'doc-start': 'a header without a document marker (---)',
  'doc-end': 'a header without a document marker (...)',
  // yaml can drop the line after an explicit key without an error.
  'explicit-key-ind': 'a key without the explicit indicator (?)',
};

/** Beside the open collections, the parser's stack holds the document and at most one scalar. */
const MAX_STACK = MAX_DEPTH + 2;

/**
 * Feeds yaml's parser one lexeme at a time, to stop at a limit before the parser's recursion can
 * abort the process. `offset` is where `yaml` starts in the file.
 */
export function scan(yaml: string, offset: number): Result<Scan> {
  const parser = new Parser();
  parser.offset = offset;
  const faults: Partial<Record<CST.TokenType, Fault>> = {};
  let count = 0;

  for (const lexeme of lex(yaml)) {
    const start = parser.offset;
    parser.next(lexeme);
    // biome-ignore lint/complexity/useLiteralKeys: The field is private, but the public `CST.tokenType` would bring all of `CST` into a bundle.
    const type: CST.TokenType = parser['type'];
    const fault = !isCommon(type) && !faults[type] && findFault(type, lexeme, start);
    if (fault) faults[type] = fault;

    if (++count > MAX_TOKENS) return fail(tooManyTokens({ start, end: start }));
    if (parser.stack.length > MAX_STACK) return fail(tooDeep({ start, end: start }));
  }

  if (faults.alias) delete faults.anchor;
  return succeed({ tokens: parser.end(), faults: Object.values(faults) });
}

/** Nearly every lexeme is one of these, and none of them can be a fault. */
function isCommon(type: CST.TokenType): boolean {
  return (
    type === 'scalar' ||
    type === 'space' ||
    type === 'newline' ||
    type === 'map-value-ind' ||
    type === 'doc-mode'
  );
}

function findFault(type: CST.TokenType, lexeme: string, start: number): Fault | undefined {
  if (type === 'single-quoted-scalar' || type === 'double-quoted-scalar')
    return findQuoteFault(lexeme, start);
  const at = { start, end: start + lexeme.length };
  const expected = UNSUPPORTED[type];
  if (expected) return { code: 'unsupported-yaml', at, expected };
  if (type !== 'alias') return undefined;
  // Nobody means a lone `*`, a `**/glob` or `**bold**` as an alias.
  if (lexeme === '*' || lexeme.startsWith('**')) {
    return { code: 'yaml-syntax', at, expected: 'quotes around text that starts with *' };
  }
  return { code: 'alias-or-merge-forbidden', at, expected: 'a value that is written out, not an alias (*)' };
}
