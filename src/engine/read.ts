// From a file to its readings: the bytes are read and parsed once, and each host then reads that source.
import { fieldsOf } from '../core/decoders/profile.js';
import type { Result } from '../core/diagnostics/fault.js';
import { type Content, toText } from '../core/diagnostics/text.js';
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from '../core/file-limits.js';
import { contentOf, type FileTree, textIn } from '../core/file-tree.js';
import { findMalformedDelimiter } from '../core/near-miss/delimiter.js';
import { sourceOfText } from '../core/parsed-files.js';
import { type Format, parseSource, type Source } from '../core/source.js';
import { capabilitiesOf } from '../hosts/capabilities.js';
import type { Role } from '../hosts/host.js';
import { type Part, type Reading, read } from '../hosts/reader.js';
import type { ProjectFile } from './discover.js';

/** A file in one of these may have been parsed already, by the walk or for a check of another file. */
const DATA_FORMATS: readonly Format[] = ['json', 'jsonc', 'toml'];

/** It gives none for a file that turns out to be of no interest, such as notes among the agents. */
export function readFile(tree: FileTree, file: ProjectFile): Reading[] {
  const isMarkdown = file.roles.length === 0 || file.roles.some((role) => formatOf(role) === 'frontmatter');
  const content = contentOf(tree, file, isMarkdown ? MAX_FILE_BYTES : MAX_JSON_BYTES);
  return readContent(content, file.roles, tree, (text, format, keys) =>
    DATA_FORMATS.includes(format) ? sourceOfText(tree, file, text, format) : parseSource(text, format, keys),
  );
}

export function readContent(
  content: Result<Content>,
  roles: readonly Role[],
  tree?: FileTree,
  parse = parseSource,
): Reading[] {
  const text = content.ok ? toText(content.value) : content;
  // A host reads past bytes that are not UTF-8, so what it would find among them is still compared and listed.
  const readable = text.ok ? text.value : (textIn(content) ?? '');
  const sources = new Map<Format, Source>();
  return roles.flatMap((role) => {
    const format = formatOf(role);
    const parsed = sources.get(format) ?? parse(readable, format, fieldsOf(role.profile));
    sources.set(format, parsed);
    return readingsOf(text.ok ? parsed : { ...parsed, fault: text.faults[0] }, role, tree);
  });
}

function readingsOf(source: Source, role: Role, tree: FileTree | undefined, part?: Part): Reading[] {
  const reading = read(source, role, tree, part);
  // The reading's source may be a repaired one, which has a header where the file's own has none.
  const { format, header, fault } = reading.source;
  if (role.optional && format === 'frontmatter' && !header && !fault && !hasMalformedDelimiter(reading))
    return [];
  if (role.kind === 'unread' && capabilitiesOf(reading).length === 0) return [];
  const parts = role.reader.parts?.(reading);
  return parts
    ? [reading, ...parts.flatMap((each) => readingsOf(each.source, each.role, tree, each))]
    : [reading];
}

function hasMalformedDelimiter({ source, fields, role }: Reading): boolean {
  return role.kind === 'unread'
    ? source.text.trimStart().startsWith('---')
    : findMalformedDelimiter(source, fields).length > 0;
}

function formatOf({ reader: { format = 'frontmatter' }, path = '' }: Role): Format {
  if (format !== 'by-name') return format;
  return DATA_FORMATS.find((ending) => path.toLowerCase().endsWith(`.${ending}`)) ?? 'text';
}
