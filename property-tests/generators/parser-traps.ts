// Broken YAML that some parsers accept, reading only a part of it. All of it must be refused. The codes here are
// this decoder's: another parser may stop at a different place, and so give a different code.
import fc from 'fast-check';
import { either, lines } from './inject.js';

const unclosed = ['x-key: "a', "x-key: 'a", 'x-key: [a', 'x-key: {a: b'];
const endsInEscapedQuote = ['x-key: "a\\"\nx-below: "b"', "x-key: 'a''\nx-below: 'b'"];
const strayColon = ['x-key: []: Bash', 'x-key: Read\n  : Bash', 'x-key\n  : Bash'];
const unindentedAfterComment = ['x-key:\n#note\n  "a\nx-below: b"', 'x-key:\n\n# note\n  [a,\nx-below: b]'];

export const parserTrap = either(
  ...[unclosed, endsInEscapedQuote, strayColon, unindentedAfterComment].map((texts) =>
    lines('yaml-syntax', fc.constantFrom(...texts)),
  ),
  lines('unsupported-yaml', fc.constant('? "x-key"\n  x-below: b')),
);
