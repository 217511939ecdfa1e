import { parseEnvelope } from '../../grammar/envelope.js';
import { fieldsOf } from '../core/decoders/profile.js';
import { FILE_START } from '../core/diagnostics/fault.js';
import { type Content, toText } from '../core/diagnostics/text.js';
import { emptyMap } from '../core/header/tree.js';
import { findMalformedDelimiter } from '../core/near-miss/delimiter.js';
import type { Role } from '../hosts/host.js';

/**
 * All of a file that its author may have meant as the header, even if its YAML is broken. That is the whole file
 * wherever the header's end is in doubt, and nothing for plain prose.
 */
export function headerAsMeant(content: Content, roles: readonly Role[]): Content {
  const decoded = toText(content);
  if (!decoded.ok) return content;
  const text = decoded.value;
  const envelope = parseEnvelope(text);
  if (envelope.kind === 'unterminated' || envelope.kind === 'overlong') return text;

  const parts =
    envelope.kind === 'present'
      ? { header: { start: envelope.headerStart, end: envelope.headerEnd }, bodyStart: envelope.bodyStart }
      : { header: undefined, bodyStart: 0 };
  const document = { text, root: emptyMap(FILE_START), ...parts };
  const isInDoubt = roles.some(
    ({ profile }) => findMalformedDelimiter(document, fieldsOf(profile)).length > 0,
  );
  return isInDoubt ? text : text.slice(0, parts.header?.end ?? 0);
}
