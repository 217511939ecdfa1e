import { fieldsOf } from '../core/decoders/profile.js';
import type { Fault, TextEdit } from '../core/diagnostics/fault.js';
import { type Finding, toFindings } from '../core/diagnostics/finding.js';
import { type Content, toText } from '../core/diagnostics/text.js';
import type { FileInput } from '../decode.js';
import type { Role } from '../hosts/host.js';
import { resolveProfile } from '../hosts/profiles.js';
import { RULES } from '../rules/registry.js';
import { checkFrontmatter } from './check.js';
import { examine } from './examine.js';

/** One fix can uncover the next: the opener, the closer, examples, quotes, a value's type, and what its host misreads. */
const MAX_PASSES = 7;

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

  const role = { profile: resolveProfile(input.profile) };
  const findingsIn = (content: string): Finding[] =>
    toFindings(input.source, content, examine(content, role)?.faults ?? []);
  const content = fixText(text.value, [role]);
  const remaining = findingsIn(content);
  return {
    content,
    fixed: content === text.value ? [] : goneFrom(findingsIn(text.value), remaining),
    remaining,
  };
}

/** Gives the text as it is, unless every role leads to the same fix: what is prose in one may restrict in another. */
export function fixText(text: string, roles: readonly Role[]): string {
  const [first = text, ...others] = roles.map((role) => fixInRole(text, role));
  return others.every((other) => other === first) ? first : text;
}

/** The edits that mend one fault. */
export function editsFor(fault: Fault, text: string, { profile }: Role): readonly TextEdit[] {
  return fault.fix ?? RULES.get(fault.code)?.fix?.({ text, fields: fieldsOf(profile) }, fault) ?? [];
}

/** Places move when a file is fixed, so findings are matched by code and field. */
export function goneFrom<T extends Pick<Fault, 'code' | 'field'>>(
  before: readonly T[],
  after: readonly T[],
): T[] {
  return before.filter(
    ({ code, field }) => !after.some((other) => other.code === code && other.field === field),
  );
}

function fixInRole(original: string, role: Role): string {
  let text = original;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { faults = [], analysis } = examine(text, role) ?? {};
    const next = applyEdits(
      text,
      faults.flatMap((fault) => editsFor(fault, text, role)),
    );
    // Inside braces, a line that looks like an entry may be several.
    if (next === text) return analysis && !analysis.document.root.flow ? text : original;
    text = next;
  }
  return original;
}

/** An edit that overlaps an earlier one waits for the next pass. */
function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copied = 0;
  let lastStart = -1;
  for (const { start, end, text: replacement } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start < copied || start === lastStart) continue;
    result += text.slice(copied, start) + replacement;
    [copied, lastStart] = [end, start];
  }
  return result + text.slice(copied);
}
