import type { FileInput } from '../decode.js';
import { fieldsOf } from '../decoders/profile.js';
import type { Finding } from '../diagnostics/finding.js';
import { type Content, toText } from '../diagnostics/text.js';
import { resolveProfile } from '../hosts/profiles.js';
import { checkFrontmatter, type Examination, examine, type Setting } from './check.js';
import { fixCloser, fixOpener } from './fix-delimiters.js';
import { quoteFreeText } from './fix-quotes.js';

export interface FixResult<C extends Content = string> {
  /** Text, unless the input was bytes that are not UTF-8: those come back as they are. */
  readonly content: string | C;
  /** Placed in the input. */
  readonly fixed: Finding[];
  /** Placed in `content`. */
  readonly remaining: Finding[];
}

/** Mends what has one clear remedy. It never touches the body, or a field that grants or restricts. */
export function fixFrontmatter<C extends Content>(input: FileInput & { readonly content: C }): FixResult<C> {
  const text = toText(input.content);
  if (!text.ok) return { content: input.content, fixed: [], remaining: checkFrontmatter(input) };

  const file = { ...input, content: text.value };
  const before = examine(file, {});
  return mend(file, {}, before) ?? { content: file.content, fixed: [], remaining: before.findings };
}

/** Gives `undefined` if there is nothing to mend, or if the result would not be structurally sound. */
export function mend(
  file: FileInput & { readonly content: string },
  setting: Setting,
  before: Examination,
): FixResult<never> | undefined {
  if (before.metadata && before.document?.header) return undefined;

  const fields = fieldsOf(resolveProfile(file.profile));
  const content = quoteFreeText(fixCloser(fixOpener(file.content, fields), fields), fields);
  if (content === file.content) return undefined;

  const { document, findings: remaining } = examine({ ...file, content }, setting);
  // Inside braces, a line that looks like an entry may be several.
  if (!document || document.root.flow) return undefined;
  return { content, fixed: goneFrom(before.findings, remaining), remaining };
}

/** Places move when a file is mended, so findings are matched by code and field. */
function goneFrom(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  return before.filter(
    ({ code, field }) => !after.some((other) => other.code === code && other.field === field),
  );
}
