import type { Pair } from '../core/header/tree.js';
import { skillWith } from '../hosts/claude/examples.js';
import type { Rule } from '../hosts/rule.js';

export const unreachable: Rule = {
  level: 'warning',
  summary: 'Nobody can invoke this definition',
  help: 'One key hides it from the user and another from the model, so the definition never runs. Remove one of the two.',
  expected: 'a definition that the user or the model may invoke',
  when: ({ source, fields, values }) => {
    const barring = (party: 'user' | 'model'): Pair | undefined =>
      source.root.pairs.find(({ key }) => {
        const meaning = fields.get(key)?.meaning;
        return (
          meaning?.bars === party &&
          meaning.authority?.kind === 'switch' &&
          values[key] === meaning.authority.restrictsWhen
        );
      });
    const user = barring('user');
    const model = user && barring('model');
    if (!model) return [];
    const message = `Nobody can invoke this, because "${user.key}" hides it from the user and "${model.key}" from the model.`;
    return [{ at: user.value, field: user.key, message, remedy: 'Remove one of the two keys.' }];
  },
  examples: () => ({
    bad: skillWith('user-invocable: false\ndisable-model-invocation: true'),
    good: skillWith('user-invocable: false'),
  }),
};
