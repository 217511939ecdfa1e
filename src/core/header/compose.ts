import { type Fault, fail, type Result, type Span, succeed } from '../diagnostics/fault.js';
import { Composer, type CST, type ErrorCode, type Node, Schema } from './yaml/patched.js';

let pairCount = 0;

const CORE_SCHEMA = new Schema({
  schema: 'core',
  // yaml stores pairs in a Map. A unique key for each keeps duplicates there, for `toTree` to report.
  mapKey: () => pairCount++,
});

// yaml's types allow only a schema's name, but it would then build the schema anew for every document.
const OPTIONS: object = { version: '1.2', schema: CORE_SCHEMA, stringKeys: true };

// yaml's messages quote the input, so only its codes are used.
const EXPECTED: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'a valid escape after the backslash',
  BAD_INDENT: 'entries that line up, and brackets that close',
  BAD_SCALAR_START: 'quotes around text that starts with a reserved character',
  BLOCK_AS_IMPLICIT_KEY: 'one key and one value on the line',
  BLOCK_IN_FLOW: 'no block list or map inside brackets',
  KEY_OVER_1024_CHARS: 'a key of at most 1,024 characters',
  MISSING_CHAR: 'a "key: value" entry whose quotes and brackets close',
  MULTILINE_IMPLICIT_KEY: 'a "key: value" entry on this line',
  TAB_AS_INDENT: 'spaces as indentation',
  UNEXPECTED_TOKEN: 'nothing more after the end of the value',
};

type ErrorPlace = number | readonly [number, number, ...number[]] | { offset: number; source?: string };

/** Gives yaml's AST, or its first error or warning, placed within `header`. */
export function compose(tokens: readonly CST.Token[], header: Span): Result<Node | null> {
  const errors: Fault[] = [];
  const stop = (place: ErrorPlace, code: ErrorCode): never => {
    errors.push(errorFault(code, clamp(toSpan(place), header)));
    throw errors;
  };
  const composer = new Composer(OPTIONS);
  // Stop at the first error. By default yaml builds an Error for each, which takes seconds on a hostile header.
  Object.assign(composer, { onError: stop });
  try {
    const [document] = composer.compose(tokens.filter((token) => !isStray(token)));
    // Some errors bypass `onError` and are stored on the document.
    const error = document?.errors[0] ?? document?.warnings[0];
    if (error) stop(error.pos, error.code);
    const stray = tokens.find(isStray);
    return stray ? stop(stray, 'UNEXPECTED_TOKEN') : succeed(document?.value ?? null);
  } catch {
    return fail(errors[0] ?? errorFault('IMPOSSIBLE', header));
  }
}

function isStray({ type }: CST.Token): boolean {
  return type === 'error';
}

function errorFault(code: ErrorCode, at: Span): Fault {
  if (code === 'NON_STRING_KEY') {
    return { code: 'unsupported-yaml', at, expected: 'text as a key, not a list or a map' };
  }
  return { code: 'yaml-syntax', at, expected: EXPECTED[code] ?? 'valid YAML' };
}

function toSpan(place: ErrorPlace): Span {
  if (typeof place === 'number') return { start: place, end: place + 1 };
  if ('offset' in place) return { start: place.offset, end: place.offset + (place.source?.length ?? 1) };
  return { start: place[0], end: place[1] };
}

/** yaml's ranges can end past the input. */
function clamp({ start, end }: Span, header: Span): Span {
  const inside = (offset: number): number => Math.min(Math.max(offset, header.start), header.end);
  return { start: inside(start), end: inside(Math.max(start, end)) };
}
