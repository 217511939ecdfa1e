import { expect, test } from 'vitest';
import { runCases } from '../../../src/conformance/run.js';

test('hangs in a row do not end the run of a program that answers an empty file', async () => {
  const accepted = { ok: true, metadata: {}, body: '' };
  const cases = [...'abcdef'].map((id) => ({ id, profile: 'skill', content: id, expect: accepted }));
  const ask = async ({ content }) =>
    /[a-e]/.test(content) ? { kind: 'hang', reason: 'timed out' } : { kind: 'reply', reply: accepted };
  expect(await runCases(cases, ask, 3)).toMatchObject(
    [...'abcde'].map((id) => ({ id, failsOpen: false, reason: 'timed out' })),
  );
});
