import { existsSync } from 'node:fs';
import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { printable } from '../core/diagnostics/format.js';
import { refuse } from '../core/diagnostics/locate.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { tooLarge } from '../core/file-limits.js';
import { unreadable } from '../core/file-tree.js';
import { decodeFrontmatter } from '../decode.js';
import { checkFrontmatter } from '../engine/frontmatter.js';
import { isMissing, resolveTarget } from '../trees/places.js';
import { readBounded } from '../trees/read.js';
import { EXIT, printJson, printText } from './output.js';
import { findProfile } from './profile.js';
import { findingsAsText } from './report/text.js';

export interface DecodeOptions {
  readonly profile: string;
  readonly config?: string;
  readonly strict?: boolean;
}

/** The body is printed whole, and its escapes must still fit in one string. */
const MAX_INPUT_BYTES = 32 * 1024 * 1024;

export async function decode(
  file: string,
  { profile: name, config, strict }: DecodeOptions,
): Promise<number> {
  const profile = await findProfile(name, config);
  const source = file === '-' ? '<stdin>' : file;
  const bytes = file === '-' ? await readStandardInput() : readNamedFile(file);
  const result = bytes.ok
    ? decodeFrontmatter({ source, content: bytes.value, profile, strict })
    : refuse(source, '', bytes.faults);
  printJson(result);

  if (bytes.ok && result.ok) {
    const nearMisses = checkFrontmatter({ source, content: bytes.value, profile }).filter(
      ({ code }) => code === 'malformed-delimiter' || code === 'misspelled-field',
    );
    printText(
      findingsAsText(nearMisses.map((finding) => ({ ...finding, severity: 'warning' }))),
      process.stderr,
    );
  }
  return result.ok ? EXIT.ok : EXIT.failed;
}

function readNamedFile(file: string): Result<Buffer> {
  if (isMissing(file)) throw new UsageError(`${printable(file)} does not exist.`);
  const target = resolveTarget(file);
  if (target.ok && target.value.isFolder)
    throw new UsageError(`${printable(file)} is a folder. Use "check" for folders.`);
  // The name of a shell's pipe, such as /dev/stdin, resolves to no path.
  if (!target.ok && existsSync(file)) return fail(unreadable('It is a pipe. Pass - to read standard input.'));
  return target.ok ? readBounded(target.value.real, MAX_INPUT_BYTES) : target;
}

async function readStandardInput(): Promise<Result<Buffer>> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    length += chunk.length;
    if (length > MAX_INPUT_BYTES) return fail(tooLarge(MAX_INPUT_BYTES));
    chunks.push(chunk);
  }
  return succeed(Buffer.concat(chunks));
}
