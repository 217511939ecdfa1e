import { emptyDenial } from '../core/near-miss/denials.js';
import { judgeItems } from '../core/near-miss/tool-lists.js';
import type { Rule } from './rule.js';

export const deniesNothing: Rule = {
  code: 'denies-nothing',
  level: 'error',
  summary: 'An item of a deny-list matches no tool',
  help: "A host compares names exactly, so curly quotes, a semicolon, a wrong capital, a typo or a wildcard that the list does not take leave the tool available. Write the tool's name as the host has it.",
  file: (analysis) => judgeItems(analysis, emptyDenial),
};
