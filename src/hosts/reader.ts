// How a host reads one kind of file, and what it ends up with.
import type { Capability } from '../authority/capability.js';
import { INTERNAL } from '../core/decoders/core.js';
import { fieldsOf, type Profile } from '../core/decoders/profile.js';
import { type Decoded, sectionsOf } from '../core/decoders/sections.js';
import type { FieldTable } from '../core/decoders/struct.js';
import type { DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import type { Fault, Span } from '../core/diagnostics/fault.js';
import type { FileTree } from '../core/file-tree.js';
import { placedRoot } from '../core/header/document.js';
import { findPair, type Node } from '../core/header/tree.js';
import type { OneOf } from '../core/one-of.js';
import { sourceOfFile } from '../core/parsed-files.js';
import type { Format, Source } from '../core/source.js';
import type { BrokenHeaders } from './broken-headers.js';
import type { HostHooks } from './hooks/table.js';
import type { Role } from './host.js';
import { repairOf } from './repair.js';

export type Metadata = Readonly<Record<string, unknown>>;

export type Reader = AnyReader & OneOf<OfHeader | OfData>;

/** A reader of JSON, TOML or YAML, and not of Markdown. */
export type DataReader = Extract<Reader, OfData>;

interface AnyReader {
  readonly profile: Profile;
  /** The values with the host's aliases resolved, its defaults filled in, and what it drops gone. */
  readonly effective?: (values: Metadata, reading: Reading) => Metadata;
  /** Capabilities that no field describes. */
  readonly capabilities?: (reading: Reading) => Capability[];
  /** The keys that the host does not act on in this file, and that therefore give no capability. */
  readonly disregards?: (reading: Reading) => readonly string[];
  /** The host is specified to ignore every key that the profile lacks. */
  readonly ignoresUnknownKeys?: boolean;
  /** What the host does with a file that the profile refuses, where that is always the same. */
  readonly onRefusal?: { readonly happens: string; readonly code?: DiagnosticCode };
  /** `onMalformed` is what happens where a malformed hook takes more than itself with it. */
  readonly hooks?: { readonly events: HostHooks; readonly onMalformed?: string };
  /** The restrictions of other hosts that it ignores, each with what an author can do instead. */
  readonly ignores?: Readonly<Partial<Record<'tools' | 'modelInvocation' | 'userInvocation', Remedy>>>;
  readonly models?: { readonly accepts: (name: string) => boolean; readonly hint: string };
}

interface OfHeader {
  readonly format?: 'frontmatter' | undefined;
  /** Each pattern finds a command that the host runs when it loads the body. */
  readonly bodyCommands?: readonly RegExp[];
  /** The host takes a top-level key in any capitals. */
  readonly foldsKeys?: boolean;
  /** The keys under which a wrong value is known to cost only itself. None of them grants or restricts. */
  readonly forgives?: readonly string[];
  readonly onBrokenHeader?: readonly BrokenHeaders[];
  /** Its facts are asked about a header that does not parse, and their findings take the place of the parser's. */
  readonly judgesBrokenHeader?: boolean;
  /** Whether the host reads a fixed header as its author meant the broken one. */
  readonly acceptsFix?: (before: string, after: string) => boolean;
}

interface OfData {
  /** `by-name` goes by the file's ending, and is text if that is none of a format. */
  readonly format: Exclude<Format, 'frontmatter'> | 'by-name';
  /** What stands inside the file and is read by itself, such as the entries of a marketplace. */
  readonly parts?: (reading: Reading) => Part[];
  /** The host merges this with any other definition of its name. */
  readonly isMerged?: boolean;
  /** Why "no problems" says nothing of this reading, although `list` and the gate do read it. */
  readonly notChecked?: (reading: Reading) => string | undefined;
}

export interface Remedy {
  readonly hint: string;
  /** The hint restores the restriction, so losing it is an error. */
  readonly isFix?: boolean;
  /** The hint only keeps the agent from writing and from running commands, so it restores no other denial. */
  readonly barsOnly?: 'writing';
  /** Whether the author has already done what the hint says. */
  readonly isApplied?: (reading: Reading) => boolean;
  /** The program that is known to ignore it, if the host stands for several. */
  readonly program?: string;
}

export interface Part {
  /** Tells it from the other parts of its file. */
  readonly name: string;
  readonly role: Role;
  /** A part with a text of its own is reported at `at`. Otherwise its source is a piece of the file's. */
  readonly source: Source;
  readonly at?: Span;
  /** What stands before its keys in a dotted path. */
  readonly prefix?: string;
}

/** One host's reading of one source. */
export interface Reading extends Decoded {
  readonly source: Source;
  readonly role: Role;
  /** The files around it, unless it is checked by itself. */
  readonly tree: FileTree | undefined;
  readonly part: Part | undefined;
  readonly fields: FieldTable;
  /** The fields that decoded, even if others did not. */
  readonly values: Metadata;
  readonly failedKeys: readonly string[];
  /** Why the profile refuses it. */
  readonly refusals: readonly Fault[];
  /** The wrong values that the host ignores, while it loads the rest. */
  readonly forgiven: readonly Fault[];
  /** The mistake in a header that the host reads as meant all the same. `source` then holds what was meant. */
  readonly repaired: Fault | undefined;
}

export function read(written: Source, role: Role, tree?: FileTree, part?: Part): Reading {
  const fields = fieldsOf(role.profile);
  const { forgives = [], onBrokenHeader } = role.reader;
  const repair = repairOf(written, fields, onBrokenHeader);
  const meant = repair?.source ?? written;
  const source = role.reader.foldsKeys ? withFoldedKeys(meant, fields) : meant;
  const node = source.format === 'frontmatter' ? placedRoot(source) : source.root;
  const { values, failedKeys, faults } = role.profile[INTERNAL].read(node);
  const prefix = part?.prefix ?? '';
  const top = { prefix, node: source.root, fields, values, failedKeys };
  const sections = source.format === 'frontmatter' ? [top] : sectionsOf(top);
  // A user's profile may be stricter than the host on purpose.
  const isForgiven = ({ code, field = '' }: Fault): boolean =>
    code !== 'missing-field' &&
    role.profile === role.reader.profile &&
    forgives.includes(field.split('.', 1)[0] ?? '');
  const refusals = faults
    .filter((fault) => !isForgiven(fault))
    .map((fault) => (prefix === '' ? fault : { ...fault, field: prefix + (fault.field ?? '') }));
  const [forgiven, repaired] = [faults.filter(isForgiven), repair?.fault];
  return {
    text: source.text,
    sections,
    source,
    role,
    tree,
    part,
    fields,
    values,
    failedKeys,
    refusals,
    forgiven,
    repaired,
  };
}

/** A key that is none of the profile's stays as it is written, so that another host's is still recognised. */
function withFoldedKeys(source: Source, fields: FieldTable): Source {
  const pairs = source.root.pairs.map((pair) =>
    fields.has(pair.key.toLowerCase()) ? { ...pair, key: pair.key.toLowerCase() } : pair,
  );
  return { ...source, root: { ...source.root, pairs } };
}

export function nodeAt({ source }: Reading, key: string): Node | undefined {
  return findPair(source.root, key)?.value;
}

export function hasBody({ source: { text, bodyStart } }: Reading): boolean {
  const visible = /\S/g;
  visible.lastIndex = bodyStart;
  return visible.test(text);
}

/** What to call the host in a message. */
export function titleOf({ role }: Pick<Reading, 'role'>): string {
  return role.host?.title ?? 'The host';
}

/** For a message that rests on a closed list of names, to which a later version may add. */
export function versionedTitleOf(reading: Reading): string {
  return [titleOf(reading), versionOf(reading) ?? []].flat().join(' ');
}

export function versionOf({ role }: Reading): string | undefined {
  return role.host?.version?.match(/\d+\.[\d.]+/)?.[0];
}

/** Another file that bears on this one, if it can be read. */
export function sourceAt({ tree }: Reading, path: string, format: Format): Source | undefined {
  return tree && sourceOfFile(tree, tree.resolve(path), format);
}
