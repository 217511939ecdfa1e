import { expect, test } from 'vitest';
import { parseCommandLine, simpleCallOf, textOf } from '../../src/core/shell.js';

test.each(['f() ', '( ', '{ ', 'if ', 'while ', '! ', 'coproc ', 'case a in a) ', '[[ ! ', '$(', 'a && '])(
  'a line that repeats %j keeps its last word',
  (opener) => {
    const line = `${opener.repeat(6000)}./guard.sh`;
    expect(parseCommandLine(line).words.map((word) => textOf(word))).toContain('./guard.sh');
  },
);

test.each([
  ['sh "my guard.sh" -x', ['sh', 'my guard.sh', '-x']],
  ['./a.sh # A note', ['./a.sh']],
  ...['', 'a; b', 'a || exit 2', 'a | b', 'a &', '! a', '(a)', 'A=1 a', 'a > b', 'f() '.repeat(3000)].map(
    (line) => [line, undefined],
  ),
])('case %#: one simple call has its words, and any other line has none', (line, words) => {
  expect(simpleCallOf(line)?.map((word) => textOf(word))).toEqual(words);
});
