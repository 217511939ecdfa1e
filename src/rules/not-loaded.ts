import { FILE_START } from '../core/diagnostics/fault.js';
import type { Rule } from './rule.js';

export const notLoaded: Rule = {
  code: 'not-loaded',
  level: 'warning',
  summary: 'The host passes over this file',
  help: 'The file looks like a definition, but its name or its place keeps the host from loading it, on some systems or on all. The hint says why. Rename it, move it, or name it in the manifest.',
  file: ({ role: { skipped } }) =>
    skipped === undefined
      ? []
      : [
          {
            at: FILE_START,
            expected: 'a name and a place from which the host loads the file',
            hint: skipped,
          },
        ],
};
