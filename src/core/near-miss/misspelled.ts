import type { FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import type { Document } from '../header/document.js';
import { keyMeant } from './spelling.js';

/** Finds unowned keys that were meant as owned ones, and so set nothing. A `closed` profile refuses them. */
export function findMisspelledFields({ root }: Document, fields: FieldTable, closed = false): Fault[] {
  const present = root.pairs.map(({ key }) => key).filter((key) => fields.has(key));
  return root.pairs.flatMap(({ key, keyAt }): Fault[] => {
    const field = keyMeant(key, fields);
    if (field === undefined || field === key) return [];
    const edits = [{ start: keyAt.start, end: keyAt.end, text: field }];
    return [
      {
        code: 'misspelled-field',
        at: keyAt,
        field,
        expected: `the key to be spelled "${field}"`,
        hint: `As it is written, the key is ${closed ? 'refused' : `ignored${loss(field, present, fields)}`}.`,
        // Renaming the key to one that is there would only make a duplicate.
        suggestion: present.includes(field) ? undefined : { title: `Write "${field}"`, edits },
      },
    ];
  });
}

function loss(field: string, present: readonly string[], fields: FieldTable): string {
  const listsTools = (key: string, kind: string): boolean => {
    const meaning = fields.get(key)?.meaning;
    return meaning?.tools !== undefined && meaning.authority?.kind === kind;
  };
  if (present.includes(field) || !listsTools(field, 'allow-list')) return '';
  const denies = present.some((key) => listsTools(key, 'deny-list'));
  return `, so this agent gets every tool${denies ? ' that is not denied' : ''}`;
}
