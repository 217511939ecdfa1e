import { parseEnvelope } from '../../grammar/envelope.js';
import { type Fault, FILE_START, type Span } from './diagnostics/fault.js';
import { firstLineStart } from './diagnostics/text.js';
import { type Document, parseDocument } from './header/document.js';
import { parseHeader } from './header/parse.js';
import { emptyMap, type KnownKeys, type ListNode, type MapNode, type Pair } from './header/tree.js';
import { parseJson } from './json.js';
import { parseToml } from './toml.js';

/**
 * `jsonc` may have comments and trailing commas, and `json-with-comments` only the former.
 * `json-list` is JSON whose top is a list, which `root`
 * holds under the key `items`. `text` is not parsed at all.
 */
export type Format =
  'frontmatter' | 'json' | 'jsonc' | 'json-with-comments' | 'json-list' | 'toml' | 'yaml' | 'text';

/** A parsed file. It is the same for every host that loads the file. */
export interface Source extends Document {
  readonly format: Format;
  /** Why it cannot be parsed. `root` then holds whatever could be read all the same, which no decoder ever returns. */
  readonly fault?: Fault | undefined;
  /** The entries of a broken header that do not parse by themselves. */
  readonly brokenEntries?: readonly Span[];
  /** In JSON, which unlike YAML allows them. */
  readonly duplicateKeys?: readonly Span[];
}

/** A top-level entry, with the indented lines, list items and comments below it. */
const ENTRY = /^[^\s#-].*(?:\r?\n(?![^\s#-]).*)*(?:\r?\n|$)/gm;

/** Bounds the work on a broken header, each of whose entries is parsed by itself. */
const MAX_SALVAGED_ENTRIES = 200;

export function parseSource(text: string, format: Format, knownKeys: KnownKeys): Source {
  const empty = { text, format, header: undefined, root: emptyMap(FILE_START), bodyStart: text.length };
  switch (format) {
    case 'text':
      return empty;
    case 'frontmatter': {
      const document = parseDocument(text, knownKeys);
      if (document.ok) return { ...document.value, format };
      const envelope = parseEnvelope(text);
      const broken = { ...empty, bodyStart: 0, fault: document.faults[0] };
      if (envelope.kind !== 'present') return broken;
      const header = { start: envelope.headerStart, end: envelope.headerEnd };
      return { ...broken, header, ...salvage(text, header) };
    }
    case 'yaml': {
      const mark = firstLineStart(text);
      const opener = /^(?:[ \t]*(?:#.*)?\r?\n){0,100}---[ \t]*\r?\n/.exec(text.slice(mark))?.[0] ?? '';
      const root = parseHeader(text, { start: mark + opener.length, end: text.length }, knownKeys);
      return root.ok ? { ...empty, root: root.value } : { ...empty, fault: root.faults[0] };
    }
    case 'toml': {
      const root = parseToml(text);
      return root.ok ? { ...empty, root: root.value } : { ...empty, fault: root.faults[0] };
    }
    default: {
      // Hosts take an empty file for one that sets nothing.
      if (text.trim() === '') return empty;
      const { root, fault, duplicateKeys } = parseJson(
        text,
        format === 'jsonc',
        format === 'jsonc' || format === 'json-with-comments',
      );
      const [kind, expected] = format === 'json-list' ? ['list', 'a JSON list'] : ['map', 'a JSON object'];
      const misfit =
        root?.kind === kind ? undefined : ({ code: 'invalid-value', at: root, expected } as const);
      const list = format === 'json-list' && root?.kind === 'list' ? underItems(root) : empty.root;
      return { ...empty, root: root?.kind === 'map' ? root : list, fault: fault ?? misfit, duplicateKeys };
    }
  }
}

function underItems(list: ListNode): MapNode {
  return { ...emptyMap(list), pairs: [{ key: 'items', keyAt: list, value: list }] };
}

/** Keeps the entries of a broken header that parse by themselves, so that a reviewer still sees what they grant. */
function salvage(text: string, header: Span): { root: MapNode; brokenEntries: Span[] } {
  const pairs = new Map<string, Pair>();
  const brokenEntries: Span[] = [];
  const entries = [...text.slice(header.start, header.end).matchAll(ENTRY)];
  for (const { 0: typed, index } of entries.slice(0, MAX_SALVAGED_ENTRIES)) {
    const entry = { start: header.start + index, end: header.start + index + typed.length };
    const parsed = parseHeader(text, entry, new Set());
    if (!parsed.ok) brokenEntries.push(entry);
    else for (const pair of parsed.value.pairs) pairs.set(pair.key, pair);
  }
  return { root: { ...emptyMap(header), pairs: [...pairs.values()] }, brokenEntries };
}
