import { expect } from 'vitest';
import { decodeFrontmatter } from '../../src/index.js';

export const SOURCE = 'skills/demo/SKILL.md';

/** The header's first line is line 2 of the file. */
export const fileWith = (header) => `---\n${header}\n---\nBody\n`;

export const decodeFile = (content, profile = 'skill', options = {}) =>
  decodeFrontmatter({ source: SOURCE, content, profile, ...options });

export const decodeHeader = (header, profile = 'skill', options = {}) =>
  decodeFile(fileWith(header), profile, options);

export function metadataOf(result) {
  expect(result).toStrictEqual({
    ok: true,
    metadata: expect.any(Object),
    body: 'Body\n',
    hasFrontmatter: true,
  });
  return result.metadata;
}

/** Also checks what holds of every refusal: no metadata, the caller's source, and words for what was expected. */
export function diagnosticsOf(result) {
  expect(result).toStrictEqual({ ok: false, diagnostics: expect.any(Array) });
  for (const { source, expected } of result.diagnostics) {
    expect({ source, expected }).toEqual({ source: SOURCE, expected: expect.stringMatching(/\S/) });
  }
  return result.diagnostics;
}

export function onlyDiagnosticOf(result) {
  const diagnostics = diagnosticsOf(result);
  expect(diagnostics).toHaveLength(1);
  return diagnostics[0];
}

/** Each diagnostic as `line:column code field`, which keeps a table's row on one line. */
export const faultsOf = (result) =>
  diagnosticsOf(result).map(({ line, column, code, field }) =>
    field === undefined ? `${line}:${column} ${code}` : `${line}:${column} ${code} ${field}`,
  );
