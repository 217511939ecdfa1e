// Where a cursor stands in a header that may be half typed. It goes by indentation and brackets, and reads
// no values: a wrong guess costs a suggestion, and never reaches the decoder.
import { MAX_HEADER_LENGTH, parseEnvelope } from '../../grammar/envelope.js';
import { groupBy } from '../core/group-by.js';

/** Stands in a path for any item of a list. */
export const ITEM = Symbol('item');
export type Step = string | typeof ITEM;

export interface Place {
  /** From the top of the header or the file to the node that is being typed. */
  readonly path: readonly Step[];
  /** The other keys of each map on the path and their values as they are written, by the map's depth. */
  readonly neighbours: ReadonlyMap<number, ReadonlyMap<string, string>>;
}

export interface Cursor extends Place {
  /** What there is of that node before the cursor. */
  readonly typed: string;
  /** The node may yet become a map, so that `typed` is the start of a key. */
  readonly mayBeKey: boolean;
}

/** A key, or the dash of an item. */
interface Entry {
  readonly parent: Entry | undefined;
  readonly step: Step;
  readonly column: number;
  /** Where its value starts, if that is neither a block map nor a block list. */
  valueStart?: number;
}

const OPENING = /-(?:[ \t]+|$)|(?:"([^"]*)"|'([^']*)'|([^\s"'[{#:][^:]*)):(?:[ \t]+|$)/y;
const FLOW_TOKEN = /[[\]{},]|:\s|"(?:[^"\\]|\\.)*"?|'[^']*'?|\s+|(?:[^[\]{},:]|:(?!\s))+/gs;

/** Gives `undefined` outside the header, and in a comment. A header that is not closed runs to the end. */
export function cursorAt(text: string, offset: number): Cursor | undefined {
  const envelope = parseEnvelope(text);
  if (envelope.kind === 'absent') return undefined;
  const { headerStart } = envelope;
  const end = envelope.kind === 'present' ? envelope.headerEnd - 1 : headerStart + MAX_HEADER_LENGTH;
  if (offset < headerStart || offset > end) return undefined;

  const entries: Entry[] = [];
  let open: Entry | undefined;
  let here: { entry: Entry | undefined; start: number; mayBeKey: boolean } | undefined;
  let start = headerStart;
  for (const whole of text.slice(headerStart, end).split('\n')) {
    const hasCursor = start <= offset && offset <= start + whole.length;
    const line = hasCursor ? text.slice(start, offset) : whole.trimEnd();
    if (hasCursor && /(^|\s)#/.test(line)) return undefined;
    if (hasCursor || !/^\s*(#|$)/.test(line)) {
      const { entry, column, opened } = readLine(line, open);
      entries.push(...opened);
      if (hasCursor) {
        const followsKey = typeof opened.at(-1)?.step === 'string';
        const mayBeKey = !followsKey && entry?.valueStart === undefined;
        here = { entry, start: entry?.valueStart ?? start + column, mayBeKey };
      } else if (entry && column < line.length && line[column] !== '#') entry.valueStart ??= start + column;
      if (!hasCursor || opened.length > 0) open = entry;
    }
    start += whole.length + 1;
  }
  if (!here) return undefined;

  const { entry, mayBeKey } = here;
  const [path, typed] = [chainTo(entry).map(({ step }) => step), text.slice(here.start, offset)];
  const neighbours = neighboursOf(entry, entries, text);
  return /^[[{]/.test(typed)
    ? insideBrackets({ path, neighbours }, typed)
    : { path, neighbours, typed, mayBeKey };
}

function neighboursOf(last: Entry | undefined, entries: readonly Entry[], text: string): Place['neighbours'] {
  const children = groupBy(entries, ({ parent }) => parent);
  const chain = [undefined, ...chainTo(last)];
  const wordOf = ({ valueStart }: Entry): string =>
    valueStart === undefined
      ? ''
      : (/^["']?([\w.-]*)/.exec(text.slice(valueStart, valueStart + 200))?.[1] ?? '');
  return new Map(
    chain.map((parent, depth) => {
      const others = (children.get(parent) ?? []).filter((each) => each !== chain[depth + 1]);
      return [
        depth,
        new Map(others.flatMap((each) => (each.step === ITEM ? [] : [[each.step, wordOf(each)]]))),
      ];
    }),
  );
}

/** Gives the dashes and the key that open a line, the column after them, and the entry that the rest belongs to. */
function readLine(line: string, above: Entry | undefined) {
  let column = line.length - line.trimStart().length;
  let entry = above;
  // A list may stand at the column of its key.
  const isItem = /^-(\s|$)/.test(line.slice(column));
  while (entry && entry.column >= column + (isItem && entry.step !== ITEM ? 1 : 0)) entry = entry.parent;

  const opened: Entry[] = [];
  while (entry?.valueStart === undefined && typeof opened.at(-1)?.step !== 'string') {
    OPENING.lastIndex = column;
    const match = OPENING.exec(line);
    if (!match) break;
    entry = { parent: entry, step: match[1] ?? match[2] ?? match[3]?.trimEnd() ?? ITEM, column };
    opened.push(entry);
    column = OPENING.lastIndex;
  }
  return { entry, column, opened };
}

function chainTo(last: Entry | undefined): Entry[] {
  const chain: Entry[] = [];
  for (let entry = last; entry; entry = entry.parent) chain.push(entry);
  return chain.reverse();
}

function insideBrackets(outer: Place, value: string): Cursor | undefined {
  // One for each open bracket. A map whose key is still being typed has `undefined`.
  const steps: (Step | undefined)[] = [];
  let typed = '';
  for (const [token] of value.matchAll(FLOW_TOKEN)) {
    const isInMap = steps.length > 0 && steps.at(-1) !== ITEM;
    if (token === '[' || token === '{') steps.push(token === '[' ? ITEM : undefined);
    else if (token === ']' || token === '}') steps.pop();
    else if (isInMap && token === ',') steps[steps.length - 1] = undefined;
    else if (isInMap && token[0] === ':') steps[steps.length - 1] = typed.replace(/^["']|["']$/g, '');
    typed = /^([[\]{},]|:\s)$/.test(token) ? '' : (typed + token).trimStart();
  }
  if (steps.length === 0) return undefined;
  const path = [...outer.path, ...steps.filter((step) => step !== undefined)];
  return { ...outer, path, typed, mayBeKey: steps.at(-1) === undefined };
}

/** Where the key or the name that `offset` stands in ends. */
export function wordEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/[^\p{L}\p{M}\p{N}_.-]|$/u);
}
