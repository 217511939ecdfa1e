import { isClosed } from '../core/decoders/profile.js';
import { findMisspelledFields } from '../core/near-miss/misspelled.js';
import type { Rule } from './rule.js';

export const misspelledField: Rule = {
  code: 'misspelled-field',
  level: 'warning',
  summary: 'A key is a near miss of one that the host reads',
  help: 'The host ignores the key as it is written, so what it would grant or restrict does not apply: an agent with `allowed-tools` in place of `tools` gets every tool. Use the spelling that the message names.',
  file: ({ document, fields, role }) => findMisspelledFields(document, fields, isClosed(role.profile)),
};
