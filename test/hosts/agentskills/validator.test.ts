import { expect, test } from 'vitest';
import { file, findingsIn, NAMED, testCodes } from '../support.js';

const REJECTED = 'validator-rejects';

testCodes('agentskills', [
  [`${NAMED}allowed-tools:\n  - Read\nmetadata:\n  a: b`],
  [`${NAMED}allowed-tools: [Read]`, REJECTED],
  [`${NAMED}metadata: {a: b}`, REJECTED],
  [`${NAMED}metadata:\n  a: [b]`, REJECTED, 'invalid-type'],
  [`${NAMED}license: a --- b`, REJECTED],
  ['name: \u0915\u093F\ndescription: b', REJECTED],
  ['name:\ta\ndescription: b', REJECTED],
  ['name: a\ndescription: b\tc', REJECTED],
  ['name: a # b\tc\ndescription: "b\tc"\nlicense: |\n  d\te'],
  ['name: a\ndescription: "b"\nlicense: c#\td', REJECTED],
  ['name: a\ndescription: =', REJECTED],
  ['name: a\ndescription: "="\nlicense: ='],
]);

test('a byte order mark is rejected', () => {
  expect(findingsIn('agentskills', `\uFEFF${file(NAMED)}`)).toMatchObject([
    { code: REJECTED, severity: 'warning' },
  ]);
});
