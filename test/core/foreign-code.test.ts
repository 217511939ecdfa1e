import { setImmediate } from 'node:timers/promises';
import * as v from 'valibot';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { D, defineProfile, formatDiagnostic } from '../../src/index.js';
import { decodeHeader, diagnosticsOf, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

const withField = (decoder) => defineProfile({ name: 'one-field', fields: { v: decoder } });
const decodeWith = (schema, typed) => decodeHeader(`v: ${typed}`, withField(D.standard(schema)));
const schemaOf = (validate) => ({ '~standard': { version: 1, vendor: 'test', validate } });
const printed = (result) => diagnosticsOf(result).map(formatDiagnostic).join('\n');

describe.each([
  [
    'zod',
    z.object({ port: z.string().transform(Number), hosts: z.record(z.string(), z.array(z.enum(['a']))) }),
  ],
  [
    'valibot',
    v.object({
      port: v.pipe(v.string(), v.transform(Number)),
      hosts: v.record(v.string(), v.array(v.picklist(['a']))),
    }),
  ],
])('a schema of %s', (_, schema) => {
  test('gives its output', () => {
    expect(metadataOf(decodeWith(schema, '{port: "80", hosts: {x: [a]}}'))).toEqual({
      v: { port: 80, hosts: { x: ['a'] } },
    });
  });

  test("has each issue placed, with none of the file's keys or values", () => {
    const result = decodeWith(schema, '\n  port: 80\n  hosts:\n    SECRET: [a, SECRET]');
    expect(faultsOf(result)).toEqual(['3:9 invalid-value v', '5:17 invalid-value v']);
    expect(printed(result)).not.toContain('SECRET');
  });

  test('has a missing key named', () => {
    expect(onlyDiagnosticOf(decodeWith(schema, '{hosts: {}}'))).toMatchObject({
      code: 'missing-field',
      column: 4,
      expected: 'the key "port"',
    });
  });
});

describe('a Standard Schema', () => {
  test('that builds a path from a value does not get it printed', () => {
    const schema = schemaOf(({ needs }) => ({ issues: [{ message: '', path: [needs.toLowerCase()] }] }));
    expect(onlyDiagnosticOf(decodeWith(schema, '{needs: SECRET}')).expected).toBe(
      'a key that the schema requires',
    );
  });

  test.each([
    ['has two issues at one place', z.string().min(5).regex(/x/)],
    ['fails with no issue', schemaOf(() => ({ issues: [] }))],
    ['has a path that leads nowhere', schemaOf(() => ({ issues: [{ message: '', path: [Symbol(), 3] }] }))],
    ['gives nothing', schemaOf(() => undefined)],
    ['throws', schemaOf((value) => JSON.parse(value))],
  ])('that %s refuses once', (_, schema) => {
    expect(faultsOf(decodeWith(schema, 'a'))).toEqual(['2:4 invalid-value v']);
  });

  test.each([undefined, {}, D.string])('is required', (other) => {
    expect(() => D.standard(other)).toThrow(/takes a Standard Schema/);
  });
});

describe.each([
  ['a predicate', (check) => withField(D.refine(D.string, check, 'a known name'))],
  [
    'a rule',
    (holds) =>
      defineProfile({
        name: 'ruled',
        fields: { v: D.string },
        rules: [{ field: 'v', holds, expected: 'a known name' }],
      }),
  ],
  ['a Standard Schema', (check) => withField(D.standard(v.pipeAsync(v.string(), v.checkAsync(check))))],
])('%s that gives a promise', (_, build) => {
  test.each([
    ['of true', async () => true],
    ['of false', async () => false],
    ['that rejects', () => Promise.reject(new Error('offline'))],
  ])('%s refuses, says why, and leaves no rejection unhandled', async (_, check) => {
    const unhandled = vi.fn();
    process.on('unhandledRejection', unhandled);
    onTestFinished(() => process.off('unhandledRejection', unhandled));

    const diagnostic = onlyDiagnosticOf(decodeHeader('v: a', build(check)));
    expect(diagnostic).toMatchObject({ code: 'invalid-value', hint: expect.stringContaining('promise') });
    await setImmediate();
    expect(unhandled).not.toHaveBeenCalled();
  });
});

test('two keys that a schema misses in one map are both reported', () => {
  const result = decodeWith(z.object({ ab: z.string(), cd: z.string() }), '{a: b}');
  expect(diagnosticsOf(result).map(({ expected }) => expected)).toEqual(['the key "ab"', 'the key "cd"']);
});

test('an issue below a scalar is placed at the scalar', () => {
  const schema = schemaOf(() => ({ issues: [{ message: '', path: ['a', 'b'] }] }));
  expect(faultsOf(decodeWith(schema, '{a: 1}'))).toEqual(['2:8 invalid-value v']);
});
