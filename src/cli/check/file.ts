import { examine } from '../../check/check.js';
import { mend } from '../../check/fix.js';
import { type Finding, isError, toFindings } from '../../diagnostics/finding.js';
import { type Notice, toNotices } from '../../diagnostics/notice.js';
import { toText } from '../../diagnostics/text.js';
import type { Policy } from '../../workspace/policy.js';
import { readBounded } from '../../workspace/read.js';
import { replaceFile } from '../../workspace/replace.js';
import { printNote } from '../output.js';
import type { Selected } from './select.js';

export interface FileOptions {
  readonly excerpt?: boolean;
  readonly fix?: boolean;
  readonly dryRun?: boolean;
}

export interface FileOutcome {
  /** About the file as it now stands on disk. */
  readonly notices: Notice[];
  readonly mend?: Mend;
}

export interface Mend {
  /** How many findings it removes. */
  readonly count: number;
  readonly written: boolean;
  /** In a dry run. */
  readonly change?: Change;
}

export interface Change {
  readonly source: string;
  readonly before: string;
  readonly after: string;
}

/** Gives `undefined` for an optional file that is no definition. */
export function checkFile(file: Selected, policy: Policy, options: FileOptions): FileOutcome | undefined {
  const { source, target, profile } = file;
  if (!target.ok) return { notices: toFindings(source, '', target.faults) };
  const bytes = readBounded(target.value.real);
  if (!bytes.ok) return { notices: toFindings(source, '', bytes.faults) };
  const text = toText(bytes.value);
  if (!text.ok) return { notices: toFindings(source, '', text.faults) };

  const noticesOf = (findings: readonly Finding[], content: string): Notice[] =>
    toNotices(policy.weigh(findings), options.excerpt ? content : undefined);

  const input = { source, content: text.value, profile };
  const examination = examine(input, file);
  if (examination.skipped) return undefined;
  const notices = noticesOf(examination.findings, text.value);

  // What a link leads to may lie outside the paths that were given, so it is never written.
  const mended = notices.some(isError) && !file.viaLink ? mend(input, file, examination) : undefined;
  if (!mended) return { notices };

  const { content, fixed, remaining } = mended;
  const unwritten = { count: fixed.length, written: false };
  if (options.dryRun) {
    return { notices, mend: { ...unwritten, change: { source, before: text.value, after: content } } };
  }
  if (!options.fix) return { notices, mend: unwritten };
  return write(source, bytes.value, content)
    ? { notices: noticesOf(remaining, content), mend: { ...unwritten, written: true } }
    : { notices };
}

function write(source: string, original: Uint8Array, content: string): boolean {
  const fault = replaceFile(source, original, content, '.');
  if (fault)
    printNote(source, `is left as it was: ${fault.hint?.replace(/^./, (first) => first.toLowerCase())}`);
  return !fault;
}
