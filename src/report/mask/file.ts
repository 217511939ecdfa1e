// Finds what to hide of a file's own text. Everything but its keys and punctuation starts out hidden, and a value is
// shown only where the parsed file proves that it stands under a key that we read.
import { ANY, membersOf, type Shape, shapeOfItems, shapeUnder } from '../../core/decoders/shape.js';
import type { Field, FieldTable } from '../../core/decoders/struct.js';
import type { Span } from '../../core/diagnostics/fault.js';
import type { MapNode, Node, Pair, ScalarNode } from '../../core/header/tree.js';
import type { Source } from '../../core/source.js';
import { capabilitiesOf } from '../../hosts/capabilities.js';
import type { Reading } from '../../hosts/reader.js';
import {
  aroundSubstitution,
  literalsIn,
  namesSecret,
  secretsInArgument,
  secretsInCommand,
} from './command.js';
import { below, holdsSecrets, nameLength, PROGRAM_KEY, slippedKeys } from './data.js';
import { shifted } from './spans.js';

/** What may be shown of any text: a key of JSON, YAML or TOML, the header of a table, and a word of the syntax. */
const STRUCTURE =
  /"[\w$.@/-]+"(?=\s*:)|^[ \t]*(?:- +)?[\w$][\w$.-]*(?=[ \t]*(?::\s|:$|=[ \t]*[^\s=]))|^[ \t]*\[[\w.[\]-]+\][ \t]*$|(?:true|false|null)(?![^\s,\]}])/;
const QUOTED = /"(?<quoted>(?:[^"\\\r\n]|\\.)*)"?/;
const BARE = /(?<bare>[^\s{}[\],:"'=#/-](?:[^\r\n{}[\],:"'=#]*[^\s{}[\],:"'=#])?)/;
const TOKEN = new RegExp([STRUCTURE, QUOTED, BARE].map(({ source }) => source).join('|'), 'gm');

/** A key such as `env`, with the rest of its line and the lines that are indented below it. */
const HOLDER_BLOCK =
  /^([ \t]*)(?![ \t]).*?(?:env|environment|headers)["']?[ \t]?[:=](?<block>.*(?:\r?\n\1[ \t].*)*)/gm;

/** The start of a Markdown file whose header has no proper delimiters, up to its second line of dashes. */
const FAILED_HEADER =
  /^\s*[-+\u2010-\u2015]{2}.*(?:[\s\S]*?\n[ \t]*[-+.\u2010-\u2015]{2}|[\s\S]*?\n\r?\n|[\s\S]*)/;

/** `readings` are all those of the one file whose text this is. With none, it is a file that we do not read. */
export function secretsInFile(text: string, readings: readonly Reading[]): Span[] {
  const mask = new Mask(text);
  const own = readings.filter(({ source, role }) => source.text === text && role.kind !== 'unread');
  const source = own[0]?.source ?? readings[0]?.source;
  // One missing bracket in JSON can move the entries of `env` under any other key, so its tree proves nothing.
  if (source && (!source.fault || source.format === 'frontmatter'))
    new TreeWalk(mask, own).map(source.root, 'read');
  if (own[0]?.source.format === 'frontmatter') showUnparsed(mask, own[0].source, own);
  return mask.spans();
}

/** Whether each character of a text is hidden. */
class Mask {
  readonly text: string;
  readonly #isHidden: Uint8Array;

  constructor(text: string) {
    this.text = text;
    this.#isHidden = new Uint8Array(text.length);
    this.hideValues({ start: 0, end: text.length });
  }

  hide(spans: readonly Span[]): void {
    for (const { start, end } of spans) this.#isHidden.fill(1, start, end);
  }

  /** Hides all but the keys and the punctuation. */
  hideValues({ start: from, end }: Span): void {
    for (const { index, groups } of this.text.slice(from, end).matchAll(TOKEN)) {
      const value = groups?.quoted ?? groups?.bare ?? '';
      const start = from + index + (groups?.quoted === undefined ? 0 : 1);
      if (/[\p{L}\p{N}]/u.test(value)) this.#isHidden.fill(1, start, start + value.length);
    }
  }

  /** Shows a piece of the text, except for what `find` finds in it. */
  show({ start, end }: Span, find: (piece: string) => readonly Span[] = secretsInCommand): void {
    this.#isHidden.fill(0, start, end);
    this.hide(shifted(find(this.text.slice(start, end)), start));
  }

  spans(): Span[] {
    const spans: Span[] = [];
    for (let start = this.#isHidden.indexOf(1); start !== -1; ) {
      const next = this.#isHidden.indexOf(0, start);
      const end = next === -1 ? this.text.length : next;
      spans.push({ start, end });
      start = this.#isHidden.indexOf(1, end);
    }
    return spans;
  }
}

/**
 * What the keys above a value say of it. It is in a hook or a server (`program`), its own key speaks of a `secret`, it
 * is in the `environment` or the headers, or one of the keys is `unread`.
 */
type Context = 'read' | 'program' | 'secret' | 'environment' | 'unread';

class TreeWalk {
  readonly #mask: Mask;
  readonly #isRead: boolean;
  /** The keys that each host knows in a map, by the map's offset. */
  readonly #known = new Map<number, FieldTable[]>();

  /** The offsets of the servers' names, which a reader may find where no field says so. */
  readonly #servers: ReadonlySet<number | undefined>;

  constructor(mask: Mask, readings: readonly Reading[]) {
    this.#mask = mask;
    this.#isRead = readings.length > 0;
    this.#servers = new Set(
      readings.flatMap(capabilitiesOf).flatMap(({ kind, at }) => (kind === 'server' ? at?.start : [])),
    );
    for (const { source, fields } of readings)
      this.#learn(source.root, { kind: 'struct', fields, closed: false });
  }

  /** Notes the keys that a shape lists, for the node and for the maps inside it. */
  #learn(node: Node, shape: Shape): void {
    if (node.kind === 'list') for (const item of node.items) this.#learn(item, shapeOfItems(shape));
    const members = membersOf(shape);
    if (node.kind !== 'map' || members.every(({ kind }) => kind === 'any')) return;
    const tables = members.flatMap((each) => (each.kind === 'struct' ? each.fields : []));
    if (tables.length > 0 && !members.some(({ kind }) => kind === 'record'))
      this.#known.set(node.start, [...(this.#known.get(node.start) ?? []), ...tables]);
    for (const { key, value } of node.pairs) this.#learn(value, shapeUnder(shape, key) ?? ANY);
  }

  map(node: MapNode, context: Context, path = ''): void {
    const tables = this.#known.get(node.start);
    const hasSlipped = slippedKeys(
      node.pairs.map(({ key, value }) => [key, value.kind === 'scalar' ? value.value : value]),
    );
    const contextOf = ({ key, keyAt, value }: Pair): Context => {
      if (context === 'read' && value.kind === 'map' && !holdsSecrets(key) && this.#servers.has(keyAt.start))
        return 'program';
      const fields = tables?.flatMap((table) => fieldMeantBy(key, table) ?? []);
      if (!this.#isRead || context === 'unread' || fields?.length === 0) return 'unread';
      if (context === 'environment' || holdsSecrets(below(path, key)) || (!fields && hasSlipped(key)))
        return 'environment';
      if (namesSecret(key) && value.kind !== 'map') return 'secret';
      if (fields?.some(({ meaning }) => meaning.holds === 'hooks' || meaning.holds === 'servers'))
        return 'program';
      if (context !== 'program') return 'read';
      const holdsMaps =
        value.kind === 'map' || (value.kind === 'list' && value.items.every(({ kind }) => kind === 'map'));
      return holdsMaps || PROGRAM_KEY.test(key) ? 'program' : 'unread';
    };
    for (const pair of node.pairs) {
      const [{ key, keyAt, value }, inner] = [pair, contextOf(pair)];
      const mayHoldValue = (inner === 'environment' || inner === 'unread') && nameLength(key) < key.length;
      this.#mask.show(keyAt, mayHoldValue ? afterName : secretsInCommand);
      if (value.kind === 'map') this.map(value, inner, key);
      else this.#value(value, inner);
      if (inner === 'read' && endsInScalar(value)) this.#comment(value.end);
    }
  }

  /** A comment after a value is often the cause of a finding. */
  #comment(start: number): void {
    const length = /^[ \t]*#.*/.exec(this.#mask.text.slice(start, start + 1000))?.[0].length ?? 0;
    this.#mask.show({ start, end: start + length });
  }

  #value(node: Node, context: Context, previous?: Node): void {
    if (node.kind === 'map') this.map(node, context);
    else if (node.kind === 'scalar') this.#scalar(node, context, previous);
    else
      for (const [index, item] of node.items.entries())
        this.#value(item, context, node.items[index - 1] ?? item);
  }

  /** `previous` is the item before it, or for the first item itself. It is absent outside a list. */
  #scalar(node: ScalarNode, context: Context, previous: Node | undefined): void {
    const flag = previous !== node && previous?.kind === 'scalar' ? previous.text : '';
    const finders: Record<Context, (value: string) => readonly Span[]> = {
      read: previous ? (value) => secretsInArgument(value, flag) : secretsInCommand,
      program: (value) => finders.read(value),
      secret: literalsIn,
      environment: aroundSubstitution,
      unread: (value) => [{ start: 0, end: value.length }],
    };
    const isWord = typeof node.value === 'boolean' || node.value === null;
    this.#mask.show(node, (written) => (isWord ? [] : inScalar(written, finders[context])));
  }
}

/** A key that authors write in the place of one of ours, such as `tools` in a skill, holds the same kind of value. */
function fieldMeantBy(key: string, table: FieldTable): Field | undefined {
  return table.get(key) ?? [...table.values()].find(({ meaning }) => meaning.mistakenFor?.includes(key));
}

function endsInScalar(node: Node): boolean {
  return node.kind === 'scalar' || (node.kind === 'list' && node.flowText !== undefined);
}

function afterName(written: string): Span[] {
  const quote = /^["']/.test(written) ? 1 : 0;
  return [{ start: quote + nameLength(written.slice(quote)) + 1, end: written.length - quote }];
}

/** Applies `find` to what stands between a scalar's quotes, or below the `|` of a block. */
function inScalar(written: string, find: (value: string) => readonly Span[]): Span[] {
  const [opener = '', quotes = ''] = /^("""|'''|["'])|^[|>].*\s*/.exec(written) ?? [];
  const content = written.slice(opener.length, written.length - quotes.length);
  return shifted(quotes.startsWith('"') ? pastEscapes(content, find) : find(content), opener.length);
}

const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** Applies `find` to the text that a string with backslashes stands for, and gives spans in the string as written. */
function pastEscapes(written: string, find: (value: string) => readonly Span[]): readonly Span[] {
  if (!written.includes('\\')) return find(written);
  const units = Array.from(written.matchAll(/\\?./gs));
  const value = units.map(([unit]) => (unit.length === 1 ? unit : (ESCAPED[unit.slice(1)] ?? unit.slice(1))));
  const offsetOf = (index: number): number => units[index]?.index ?? written.length;
  return find(value.join('')).map(({ start, end }) => ({ start: offsetOf(start), end: offsetOf(end) }));
}

/** Shows what no tree describes in a Markdown file: the broken entries of its header, and its body. */
function showUnparsed(mask: Mask, source: Source, readings: readonly Reading[]): void {
  const { text, header, brokenEntries = [] } = source;
  const isPlain = ({ start, end }: Span): boolean => {
    const key = /^[\w-]*/.exec(text.slice(start, end))?.[0] ?? '';
    const meanings = readings.flatMap(({ fields }) => fields.get(key)?.meaning ?? []);
    return meanings.length > 0 && meanings.every(({ holds }) => holds !== 'hooks' && holds !== 'servers');
  };
  const body = { start: header?.end ?? FAILED_HEADER.exec(text)?.[0].length ?? 0, end: text.length };
  for (const piece of [...brokenEntries.filter(isPlain), body]) {
    mask.show(piece);
    for (const { 0: all, index, groups } of text.slice(piece.start, piece.end).matchAll(HOLDER_BLOCK)) {
      const end = piece.start + index + all.length;
      mask.hideValues({ start: end - (groups?.block?.length ?? 0), end });
    }
  }
}
