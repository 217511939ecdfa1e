import { printable } from '../core/diagnostics/format.js';
import { firstLineStart } from '../core/diagnostics/text.js';
import { MAX_FILE_BYTES } from '../core/file-limits.js';
import { contentOf, textIn } from '../core/file-tree.js';
import type { Project } from '../engine/project.js';
import { readFile } from '../engine/read.js';
import type { Reading } from '../hosts/reader.js';
import { secretsInFile } from './mask/file.js';
import { hide } from './mask/spans.js';

/** Each line of the file that reports call `source`, masked and escaped. There is none if it cannot be read. */
export function maskedLinesIn({ tree, files, sourceOf }: Project, source: string): string[] {
  const file = files.find(({ path }) => sourceOf(path) === source);
  const readings = file && file.kind !== 'folder' ? readFile(tree, file) : [];
  const text =
    readings[0]?.source.text ?? textIn(contentOf(tree, tree.resolve(`/${source}`), MAX_FILE_BYTES));
  return text ? maskedLinesOf(text, readings) : [];
}

/** With `length`, only so much of the text is given. */
export function maskedLinesOf(text: string, readings: readonly Reading[], length = text.length): string[] {
  return hide(text.slice(0, length), secretsInFile(text, readings))
    .slice(firstLineStart(text))
    .split(/\r?\n/)
    .map((line) => line.split('\t').map(printable).join('\t'));
}
