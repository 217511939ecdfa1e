// Tells from an `if` whether a GitHub job or step can run on an event. What is not understood may be true.
import type { Trigger } from './pipeline.js';

/** Keeps the recursion on nested parentheses shallow. */
const MAX_LENGTH = 2000;

export function mayRun(condition: string | undefined, trigger: Trigger): boolean {
  if (condition === undefined || condition.length > MAX_LENGTH) return true;
  // Any text around `${{ }}`, even a final line break, makes the whole a string, which is true.
  const expression = /^\$\{\{(.*)\}\}$/s.exec(condition)?.[1] ?? condition;
  return expression.includes('${{') || mayHold(expression.trim().toLowerCase(), trigger);
}

function mayHold(expression: string, trigger: Trigger): boolean {
  const alternatives = split(expression, '||');
  if (alternatives.length > 1) return alternatives.some((each) => mayHold(each, trigger));
  const terms = split(expression, '&&');
  if (terms.length > 1) return terms.every((each) => mayHold(each, trigger));
  if (/^\(.*\)$/s.test(expression)) return mayHold(expression.slice(1, -1).trim(), trigger);

  const [, operator, event] = /^github\.event_name *([=!]=) *'(\w+)'$/.exec(expression) ?? [];
  if (event) return (event === trigger.event) === (operator === '==');

  // Once it is merged, the change is no longer its author's to edit.
  if (/^github\.event\.pull_request\.merged(?: *== *true)?$/.test(expression)) return false;

  // Only the events that are named after one of these objects carry it.
  const object = /^github\.event\.(pull_request|merge_group|issue)[\w.]*$/.exec(expression)?.[1];
  if (object) return trigger.event.startsWith(object);

  const needsBranchOrTag =
    /^(?:github\.ref *== *'refs\/[^']*'|startswith\(github\.ref, *'refs\/tags[^']*'\))$/;
  if (needsBranchOrTag.test(expression)) return trigger.definedBy === 'base';
  return !/^(?:false|0|null|''|!true)$/.test(expression);
}

/** Splits at each operator that stands outside quotes and parentheses. */
function split(expression: string, operator: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of expression.matchAll(/'[^']*'|[()]|&&|\|\|/g)) {
    if (token === '(') depth++;
    if (token === ')') depth--;
    if (token !== operator || depth > 0) continue;
    parts.push(expression.slice(start, index).trim());
    start = index + operator.length;
  }
  return [...parts, expression.slice(start).trim()];
}
