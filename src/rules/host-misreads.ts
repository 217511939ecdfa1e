import { escapeDashes } from './fixes/dashes.js';
import type { Rule } from './rule.js';

export const hostMisreads: Rule = {
  code: 'host-misreads',
  level: 'error',
  summary: 'The host reads this header otherwise than YAML does',
  help: "The YAML is sound, but this file's host loses a key or an item of it. The message says what the host ends up with, and the hint how to write it so that it is read whole. `--fix` escapes three dashes in free text.",
  fix: escapeDashes,
};
