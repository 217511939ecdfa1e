import { outsideParentheses, parseList } from '../../grammar/list.js';
import type { Node } from '../core/header/tree.js';
import { definition } from '../hosts/claude/examples.js';
import type { Rule } from '../hosts/rule.js';

export const ambiguousList: Rule = {
  level: 'warning',
  summary: 'A list mixes commas and spaces',
  help: 'In a list with commas, a space does not separate items, so two tools become one name that matches neither. Add the missing comma, or write one item a line.',
  expected: 'commas between all of the items, or between none',
  when: ({ source, fields, failedKeys }) =>
    source.root.pairs
      .filter(
        ({ key, value }) =>
          fields.get(key)?.meaning.listNotation && !failedKeys.includes(key) && isAmbiguous(value),
      )
      .map(({ key, value }) => ({
        at: value,
        field: key,
        message: `Two items of "${key}" are read as one, because a space does not separate items in a list that has commas.`,
        remedy: 'Add the missing comma, or write one item a line.',
      })),
  examples: () => ({
    bad: { 'skills/a/SKILL.md': definition('allowed-tools: Read, Grep Glob') },
    good: { 'skills/a/SKILL.md': definition('allowed-tools: Read, Grep') },
    preset: 'robota',
  }),
};

function isAmbiguous(node: Node): boolean {
  if (node.kind !== 'scalar' || !node.text.includes(',')) return false;
  // Most lists have blanks only beside commas, and need no second parse.
  if (!/[^\s,]\s+[^\s,]/.test(node.text)) return false;
  const hasBlank = (item: string): boolean => /\s/.test(item) && /\s/.test(outsideParentheses(item) ?? '');
  return parseList(node.text)?.some(hasBlank) ?? false;
}
