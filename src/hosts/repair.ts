// A broken header that a host repairs is checked and compared as that host reads it, so that the mistake hides nothing.
import { parseEnvelope } from '../../grammar/envelope.js';
import type { FieldTable } from '../core/decoders/struct.js';
import type { Fault, Span } from '../core/diagnostics/fault.js';
import { parseHeader } from '../core/header/parse.js';
import type { Pair } from '../core/header/tree.js';
import { findMalformedDelimiter } from '../core/near-miss/delimiter.js';
import { parseSource, type Source } from '../core/source.js';
import { type BrokenHeaders, isReadAsMeant, outcomesOfBrokenHeader } from './broken-headers.js';

export interface Repair {
  /** Its nodes point into the text as it is written. */
  readonly source: Source;
  /** The mistake, which costs nothing in this host. */
  readonly fault: Fault;
}

export function repairOf(
  source: Source,
  fields: FieldTable,
  programs: readonly BrokenHeaders[] = [],
): Repair | undefined {
  const isBroken = source.fault
    ? source.fault.code === 'yaml-syntax'
    : !source.header && source.text.startsWith('--- ');
  if (!isBroken || source.format !== 'frontmatter' || !isReadAsMeant(source, programs)) return undefined;
  const fault = source.fault ?? findMalformedDelimiter(source, fields)[0];
  const meant = source.fault ? withValuesAsText(source) : withoutBlanksAfterOpener(source, fields);
  const outcomes = outcomesOfBrokenHeader(source, programs);
  return fault && meant && { source: meant, fault: { ...fault, loses: undefined, outcomes } };
}

/** The blanks move to a line of their own, so that every offset stays. */
function withoutBlanksAfterOpener({ text }: Source, fields: FieldTable): Source | undefined {
  const parsed = parseSource(text.replace('--- ', '---\n'), 'frontmatter', fields);
  return parsed.fault ? undefined : { ...parsed, text };
}

function withValuesAsText({ brokenEntries = [], ...source }: Source): Source | undefined {
  const envelope = parseEnvelope(source.text);
  const repaired = brokenEntries.map((entry) => repairedEntry(source.text, entry));
  const pairs = [...source.root.pairs, ...repaired.filter((pair) => pair !== undefined)];
  // Only the first so many entries of a broken header are parsed, and one that was not could hold anything.
  const keys = source.text.slice(source.header?.start, source.header?.end).match(/^[^\s#-]/gm) ?? [];
  if (envelope.kind !== 'present' || pairs.length !== keys.length) return undefined;
  const root = { ...source.root, pairs: pairs.sort((a, b) => a.keyAt.start - b.keyAt.start) };
  return { ...source, root, bodyStart: envelope.bodyStart, fault: undefined };
}

/** Hosts take a tab for a space, and put any other value that does not parse in quotes. */
function repairedEntry(text: string, { start, end }: Span): Pair | undefined {
  const [, key, blanks = '', typed = ''] = /^([\w-]+):( *)(.*)/s.exec(text.slice(start, end).trimEnd()) ?? [];
  if (key === undefined) return undefined;
  if (/^\r?\n/.test(typed)) {
    const parsed = parseHeader(text.slice(0, end).replaceAll('\n\t', '\n '), { start, end }, new Set());
    return parsed.ok ? parsed.value.pairs[0] : undefined;
  }
  const value = typed
    .split('\n')
    .map((line) => line.trim())
    .join(' ');
  const from = start + key.length + 1 + blanks.length;
  return {
    key,
    keyAt: { start, end: start + key.length },
    value: { kind: 'scalar', value, text: value, plain: false, start: from, end: from + typed.length },
  };
}
