import fc from 'fast-check';
import { atMost, narrowed, nonEmptyText, typedTextMap } from '../kinds.js';
import { stringList } from '../list-kinds.js';
import { text } from '../text.js';
import type { Model } from './model.js';

const words = fc.array(fc.constantFrom('pdf', 'a', '3d', 'v2', 'café', 'обзор', '代码'), {
  minLength: 1,
  maxLength: 4,
});
const soundName = words.map((parts) => parts.join('-'));

const name = narrowed(
  fc.oneof(soundName, soundName, fc.constant('a'.repeat(64))),
  fc.oneof(
    fc
      .tuple(soundName, fc.constantFrom('-', '--a', '_a', ' a', '.a', '/a', 'A', '\n'))
      .map((parts) => parts.join('')),
    fc.constantFrom('-a', 'a'.repeat(65)),
  ),
);

const description = narrowed(
  fc.oneof(
    { arbitrary: text.filter((value) => /\S/.test(value)), weight: 9 },
    { arbitrary: fc.constant('🙂'.repeat(1024)), weight: 1 },
  ),
  fc.constantFrom(' ', '\n', '\t \u00A0', 'a'.repeat(1025)),
);

export const agentskills: Model = {
  profile: 'agentskills',
  fields: {
    name,
    description,
    license: nonEmptyText,
    compatibility: atMost(500),
    metadata: typedTextMap,
    'allowed-tools': stringList,
  },
  required: ['name', 'description'],
};
