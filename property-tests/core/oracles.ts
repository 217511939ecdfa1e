// The checks that the properties and the fuzzer apply to a result. Each function throws if its rule is broken.
import assert from 'node:assert/strict';
import { type DecodeResult, type Diagnostic, decodeFrontmatter } from '../../src/index.js';
import type { Input, Sample } from '../generators/sample.js';

type Content = string | Uint8Array;

/** Decodes by the bare specification, unless the input asks for `strict`. */
export function decode({ profile, content, strict = false }: Input<Content>): DecodeResult<object> {
  return decodeFrontmatter({ source: 'file.md', profile, content, strict });
}

export function diagnosticsOf(result: DecodeResult<object>): readonly Diagnostic[] {
  return result.ok ? [] : result.diagnostics;
}

export function assertExpected({ expected, ...input }: Sample<Content>): void {
  const result = decode(input);
  if (result.ok || expected.ok) {
    assert.deepEqual(result, expected);
    return;
  }
  // Wording is never compared, nor a part of a position that the rules leave open.
  const wanted = expected.diagnostics.map((diagnostic) => ({ field: undefined, ...diagnostic }));
  const found = result.diagnostics.map((diagnostic, index) => {
    const keys = Object.keys(wanted[index] ?? diagnostic) as (keyof Diagnostic)[];
    return Object.fromEntries(keys.map((key) => [key, diagnostic[key]]));
  });
  assert.deepEqual(found, wanted);
}

export function assertMetadataOrDiagnostics(result: DecodeResult<object>): void {
  const keys = result.ok ? ['body', 'hasFrontmatter', 'metadata', 'ok'] : ['diagnostics', 'ok'];
  assert.deepEqual(Object.keys(result).sort(), keys);
  if (!result.ok) assert.ok(result.diagnostics.length > 0, 'a refusal has a diagnostic');
}

/** The envelope, as a regular expression that shares nothing with the grammar. */
export function splitFile(text: string): { header: string | undefined; body: string } {
  const [envelope = '', header] = /^\uFEFF?---\r?\n((?:[^\n]*\n)*?)---(?:\r?\n|$)/.exec(text) ?? [];
  return { header, body: text.slice(envelope.length) };
}

export function assertExactBody(text: string, result: DecodeResult<object>): void {
  if (!result.ok) return;
  assert.equal(result.body, splitFile(text).body);
  assert.equal(result.hasFrontmatter, /^\uFEFF?---(\r?\n|$)/.test(text));
}

export function assertPositions(text: string, result: DecodeResult<object>): void {
  const file = text.replace(/^\uFEFF/, '');
  const lines = file.split('\n');
  const offsetOf = (line = 0, column = 0): number => {
    const { length } = lines[line - 1] ?? assert.fail(`there is no line ${line}`);
    assert.ok(column >= 1 && column <= length + 1, `line ${line} has no column ${column}`);
    return lines.slice(0, line - 1).reduce((offset, above) => offset + above.length + 1, column - 1);
  };

  let previous = 0;
  for (const { line, column, endLine, endColumn, received = '' } of diagnosticsOf(result)) {
    const [start, end] = [offsetOf(line, column), offsetOf(endLine, endColumn)];
    assert.ok(previous <= start, 'diagnostics come in source order');
    assert.ok(start <= end, 'a range ends after it starts');
    assert.equal(received, file.slice(start, end).slice(0, 80).toWellFormed());
    previous = start;
  }
}

/** The rules that hold for any text at all. */
export function assertInvariants(input: Input): void {
  const result = decode(input);
  assertMetadataOrDiagnostics(result);
  assertExactBody(input.content, result);
  assertPositions(input.content, result);
}
