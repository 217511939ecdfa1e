import type { Rule } from './rule.js';

export const nameMismatch: Rule = {
  code: 'name-mismatch',
  level: 'error',
  summary: "A skill's name is not its folder's",
  help: 'The format requires the two to be the same, and a reader that holds to it refuses the skill. Rename the folder, or change the name.',
  file: ({ document, fields, values, role }) => {
    const folder = role.path?.split('/').at(-2);
    if (!folder) return [];
    return document.root.pairs
      .filter(({ key }) => fields.get(key)?.meaning.namesDirectory && Object.hasOwn(values, key))
      .filter(({ key }) => String(values[key]).normalize('NFKC') !== folder.normalize('NFKC'))
      .map(({ key, value }) => ({
        at: value,
        field: key,
        expected: "the name of the file's folder",
        hint: 'Rename the folder, or change the name.',
      }));
  },
};
