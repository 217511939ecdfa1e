import { fieldsOf, type Profile } from '../decoders/profile.js';
import type { FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import type { Document } from '../header/document.js';

export function findUnknownFields({ root }: Document, profile: Profile): Fault[] {
  if (profile.name !== 'agentskills') return [];
  const fields = fieldsOf(profile);
  return root.pairs
    .filter(({ key }) => !fields.has(key))
    .map(({ keyAt }) => ({
      code: 'unknown-field',
      at: keyAt,
      expected: `only the keys ${[...fields.keys()].join(', ')}`,
      hint: 'Move the entry under "metadata", or remove it.',
    }));
}

export function findNameMismatch({ root }: Document, fields: FieldTable, directory: string): Fault[] {
  return root.pairs.flatMap(({ key, value }): Fault[] => {
    const field = fields.get(key);
    const name = field?.meaning.namesDirectory ? field.run(value) : undefined;
    if (!name?.ok || String(name.value).normalize('NFKC') === directory.normalize('NFKC')) return [];
    const hint = 'Rename the folder, or change the name.';
    return [
      { code: 'name-mismatch', at: value, field: key, expected: "the name of the file's folder", hint },
    ];
  });
}
