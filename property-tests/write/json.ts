import fc from 'fast-check';
import { text } from '../generators/text.js';

export const { jsonValue } = fc.letrec((tie) => ({
  jsonValue: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.constantFrom(true, false, null, ''),
    fc.array(tie('jsonValue'), { maxLength: 3 }),
    fc.dictionary(
      text.filter((key) => key !== '<<'),
      tie('jsonValue'),
      { maxKeys: 3, noNullPrototype: true },
    ),
  ),
}));
