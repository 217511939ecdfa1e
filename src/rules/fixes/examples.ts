import { parseEnvelope } from '../../../grammar/envelope.js';
import type { TextEdit } from '../../core/diagnostics/fault.js';
import { findUnindentedExamples } from '../../core/header/examples.js';
import { holdsAuthority, startsWithKeyMeant } from '../../core/near-miss/keys-in-text.js';
import type { Unfixed } from '../../hosts/rule.js';

const BLOCK_INDICATOR = /^[|>][-+\d]*$/;

/** Turns free text that goes on in unindented `<example>` blocks into a block scalar. */
export function indentExamples({ text, fields }: Unfixed): TextEdit[] {
  const envelope = parseEnvelope(text);
  if (envelope.kind !== 'present') return [];
  const { headerStart, headerEnd } = envelope;
  const header = text.slice(headerStart, headerEnd);

  return findUnindentedExamples(header).flatMap(({ key, start, end }) => {
    const valueStart = start + `${key}:`.length;
    const value = header.slice(valueStart, end);
    const [first = '', ...rest] = value.split(/\r?\n/);
    const isClear =
      !/^\s*(["'#]|[|>][-+\d]*[ \t]+#)/.test(first) &&
      // The block would take in an indented line below it.
      !/\n[ \t]+$/.test(/^\s*/.exec(header.slice(end))?.[0] ?? '') &&
      !holdsAuthority(value, fields) &&
      !rest.some((line) => startsWithKeyMeant(line, fields));
    if (!fields.get(key)?.meaning.freeText || !isClear) return [];

    const lines = blockLines(BLOCK_INDICATOR.test(first.trim()) ? rest : [first, ...rest]);
    const ending = value.includes('\r\n') ? '\r\n' : '\n';
    return [
      { start: headerStart + valueStart, end: headerStart + end, text: [' |-', ...lines].join(ending) },
    ];
  });
}

/** The first line of a block sets its indentation, so that line may have none of its own. */
function blockLines(lines: readonly string[]): string[] {
  const [first = '', ...rest] = lines.slice(lines.findIndex((line) => line.trim() !== ''));
  return [first.replace(/^[ \t]+/, ''), ...rest].map((line) => (/[^ \t]/.test(line) ? `  ${line}` : ''));
}
