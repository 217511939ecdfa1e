import fc from 'fast-check';
import { asItself, type Kind } from '../kinds.js';
import { value } from '../values.js';
import { toJson } from '../yaml/node.js';
import type { Model } from './model.js';

const anyOf = (...values: (string | boolean | string[])[]): Kind => ({
  accepted: asItself(fc.constantFrom(...values)),
});

/** Any key is kept as it is. These are listed only so that files have restrictions to lose. */
export const structure: Model = {
  profile: 'structure',
  fields: {
    tools: anyOf('Read', 'Read, Grep', ['Read', 'Grep', 'Read'], []),
    disallowedTools: anyOf('Bash', ['Bash', 'Write']),
    'disable-model-invocation': anyOf(true, false),
  },
  unknownKeys: { accepted: value.map((node) => ({ node, gives: toJson(node) })) },
};
