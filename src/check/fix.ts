import { decodeFrontmatter, type FileInput } from '../decode.js';
import { fieldsOf, type Profile } from '../decoders/profile.js';
import type { Finding } from '../diagnostics/finding.js';
import { type Content, toText } from '../diagnostics/text.js';
import { parseDocument } from '../header/document.js';
import { resolveProfile } from '../profiles/index.js';
import { checkFrontmatter } from './check.js';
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
  const findings = checkFrontmatter(input);
  const text = toText(input.content);
  if (!text.ok) return { content: input.content, fixed: [], remaining: findings };

  const content = mend(text.value, resolveProfile(input.profile));
  const remaining = checkFrontmatter({ ...input, content });
  return { content, fixed: goneFrom(findings, remaining), remaining };
}

export function mend(text: string, profile: Profile): string {
  const decoded = decodeFrontmatter({ source: '', content: text, profile });
  if (decoded.ok && decoded.hasFrontmatter) return text;

  const fields = fieldsOf(profile);
  const mended = quoteFreeText(fixCloser(fixOpener(text, fields), fields), fields);
  const document = parseDocument(mended, fields);
  // Inside braces, a line that looks like an entry may be several.
  return document.ok && !document.value.root.flow ? mended : text;
}

/** Places move when a file is mended, so findings are matched by code and field. */
export function goneFrom(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  return before.filter(
    ({ code, field }) => !after.some((other) => other.code === code && other.field === field),
  );
}
