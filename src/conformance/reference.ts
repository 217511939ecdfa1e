import { json, record } from '../core/decoders/collections.js';
import { run } from '../core/decoders/core.js';
import type { DecodeFailure } from '../core/diagnostics/diagnostic.js';
import { refuse } from '../core/diagnostics/locate.js';
import { parseDocument } from '../core/header/document.js';
import { decodeFrontmatter } from '../decode.js';
import type { Acceptance, Input, Outcome } from './protocol.js';

/** What this decoder says, in the terms of the protocol. The suites test the bare specification, so near misses pass. */
export function reference({ profile, content }: Input): Outcome {
  const result =
    profile === 'structure'
      ? readWholeHeader(content)
      : decodeFrontmatter({ source: '', content, profile, strict: false });
  if (result.ok) return { ok: true, metadata: result.metadata, body: result.body };
  const diagnostics = result.diagnostics.map(({ code, field, line, column }) => ({
    code,
    field,
    line,
    column,
  }));
  return { ok: false, diagnostics };
}

function readWholeHeader(content: string): Acceptance | DecodeFailure {
  const document = parseDocument(content, new Set());
  if (!document.ok) return refuse('', content, document.faults);
  const header = run(record(json), document.value.root);
  if (!header.ok) return refuse('', content, header.faults);
  return { ok: true, metadata: header.value, body: content.slice(document.value.bodyStart) };
}
