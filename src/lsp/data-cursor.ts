// Where a cursor stands in JSON or TOML that may be half typed. It reads token by token and never recurses, so no
// nesting can overflow the stack.
import type { Span } from '../core/diagnostics/fault.js';
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import type { Format } from '../core/source.js';
import { MAX_DEPTH } from '../core/syntax.js';
import { ITEM, type Place, type Step } from './cursor.js';

export interface DataCursor extends Place {
  /** The key or the value that the cursor is in, with its quotes. It is empty between two tokens. */
  readonly word: Span & { readonly text: string };
  readonly isKey: boolean;
}

const STRING = /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:[^"\\\r\n]|\\.)*"?|'[^'\r\n]*'?/.source;

const TOKENS = {
  json: new RegExp(`(?<comment>//.*|/\\*[\\s\\S]*?(?:\\*/|$))|(?<word>${STRING}|[\\w$.+-]+)|[{}[\\],:]`, 'g'),
  toml: new RegExp(`(?<comment>#.*)|(?<word>${STRING}|[\\w+-]+)|[{}[\\],=\\n]`, 'g'),
};

export function isData(format: Format | undefined): format is Format & ('toml' | `json${string}`) {
  return format === 'toml' || format?.startsWith('json') === true;
}

/** Gives `undefined` in a comment, after a value, and past the limits of such a file. */
export function dataCursorAt(text: string, offset: number, format: Format): DataCursor | undefined {
  if (text.length > MAX_JSON_BYTES) return undefined;
  const scanner = new Scanner(format === 'toml');
  let cursor: DataCursor | undefined;
  let isFound = false;
  // The scan goes on past the cursor, to learn the other keys of the maps around it.
  for (const { 0: token, index: start, groups } of text.matchAll(
    format === 'toml' ? TOKENS.toml : TOKENS.json,
  )) {
    const end = start + token.length;
    const isInside = !isFound && start <= offset && offset <= end;
    if (isInside && groups?.comment && offset > start) return undefined;
    if (isInside && groups?.word) {
      [cursor, isFound] = [scanner.cursorOn({ start, end, text: unquoted(token) }), true];
      scanner.word(undefined);
      continue;
    }
    if (!isFound && start >= offset)
      [cursor, isFound] = [scanner.cursorOn({ start: offset, end: offset, text: '' }), true];
    if (groups?.word) scanner.word(unquoted(token));
    else if (!groups?.comment) scanner.mark(token);
    if (scanner.depth > MAX_DEPTH) return cursor;
  }
  return isFound ? cursor : scanner.cursorOn({ start: offset, end: offset, text: '' });
}

function unquoted(token: string): string {
  return token.replace(/^["']|["']$/g, '');
}

/** An open bracket, or in TOML the table below the latest header. */
interface Frame {
  readonly path: readonly Step[];
  readonly isList: boolean;
  readonly values: Map<string, string>;
  /** The parts of the key that is being read, or whose value is. */
  keys: string[];
  stage: 'key' | 'header' | 'value' | 'done';
}

function frameAt(path: readonly Step[], isList: boolean): Frame {
  return { path, isList, values: new Map(), keys: [], stage: isList ? 'value' : 'key' };
}

class Scanner {
  readonly #isToml: boolean;
  #frames: Frame[];
  /** The paths that a header in double brackets has made lists of tables. */
  readonly #lists = new Set<string>();
  #headerBrackets = 0;

  constructor(isToml: boolean) {
    this.#isToml = isToml;
    this.#frames = isToml ? [frameAt([], false)] : [];
  }

  get depth(): number {
    const frame = this.#frames.at(-1);
    return frame ? frame.path.length + frame.keys.length : 0;
  }

  cursorOn(word: DataCursor['word']): DataCursor | undefined {
    const frame = this.#frames.at(-1);
    if (!frame || frame.stage === 'done') return undefined;
    const around = frame.stage === 'header' ? [] : this.#frames;
    const neighbours = new Map(around.map(({ path, values }) => [path.length, values]));
    return { path: this.#pathOf(frame), neighbours, word, isKey: frame.stage !== 'value' };
  }

  /** The word under the cursor is `undefined`, since it is not finished. */
  word(text: string | undefined): void {
    const frame = this.#frames.at(-1);
    if (!frame || frame.stage === 'done') return;
    if (frame.stage !== 'value') frame.keys.push(text ?? '');
    else this.#endValue(frame, text);
  }

  mark(token: string): void {
    const frame = this.#frames.at(-1);
    const isTable = this.#isToml && this.#frames.length === 1;
    if (frame && isTable && frame.stage !== 'value' && /[[\]]/.test(token)) this.#header(frame, token);
    else if (token === '{' || token === '[') {
      this.#frames.push(frameAt(frame ? this.#pathOf(frame) : [], token === '['));
      if (frame) this.#endValue(frame, '');
    } else if (token === '}' || token === ']') {
      if (!isTable) this.#frames.pop();
    } else if (frame && (token === ':' || token === '=')) frame.stage = 'value';
    else if (frame && (token === ',' || isTable))
      [frame.keys, frame.stage] = [[], frame.isList ? 'value' : 'key'];
  }

  #endValue(frame: Frame, text: string | undefined): void {
    const [key] = frame.keys;
    if (key !== undefined && text !== undefined && frame.keys.length === 1) frame.values.set(key, text);
    frame.stage = 'done';
  }

  #header(frame: Frame, bracket: string): void {
    if (bracket === '[') {
      this.#headerBrackets = frame.stage === 'header' ? 2 : 1;
      [frame.keys, frame.stage] = [[], 'header'];
    } else if (frame.stage === 'header') {
      if (this.#headerBrackets === 2) this.#lists.add(JSON.stringify(frame.keys));
      this.#frames = [{ ...frameAt(this.#pathOf(frame), false), stage: 'done' }];
    }
  }

  #pathOf({ path, keys, isList, stage }: Frame): Step[] {
    if (stage !== 'header') return isList ? [...path, ITEM] : [...path, ...keys];
    return keys.flatMap((key, index): Step[] =>
      this.#lists.has(JSON.stringify(keys.slice(0, index + 1))) ? [key, ITEM] : [key],
    );
  }
}
