import { findPair } from '../core/header/tree.js';
import type { Rule } from './rule.js';

export const nameMismatch: Rule = {
  code: 'name-mismatch',
  level: 'error',
  summary: "A skill's name is not its folder's",
  help: 'The format requires the two to be the same, and a reader that holds to it refuses the skill. Rename the folder, or change the name.',
  file: ({ document, fields, values: { name }, role }) => {
    const folder = fields.get('name')?.meaning.namesDirectory && role.path?.split('/').at(-2);
    if (!folder || typeof name !== 'string' || name.normalize('NFKC') === folder.normalize('NFKC')) return [];
    const hint = 'Rename the folder, or change the name.';
    return [
      {
        at: findPair(document.root, 'name')?.value,
        field: 'name',
        expected: "the name of the file's folder",
        hint,
      },
    ];
  },
};
