import type { Pair } from '../core/header/tree.js';
import type { Rule } from './rule.js';

export const unreachable: Rule = {
  code: 'unreachable',
  level: 'warning',
  summary: 'Nobody can invoke this definition',
  help: 'One key bars the user and another bars the model, so the definition never runs. Remove one of the two.',
  file: ({ document, fields, values }) => {
    const barring = (party: 'user' | 'model'): Pair | undefined =>
      document.root.pairs.find(({ key }) => {
        const meaning = fields.get(key)?.meaning;
        if (meaning?.bars !== party || meaning.authority?.kind !== 'switch') return false;
        return values[key] === meaning.authority.restrictsWhen;
      });
    const user = barring('user');
    const model = user && barring('model');
    if (!model) return [];
    return [
      {
        at: user.value,
        field: user.key,
        expected: 'a definition that the user or the model may invoke',
        hint: `This bars the user and "${model.key}" bars the model, so it never runs. Remove one of the two.`,
      },
    ];
  },
};
