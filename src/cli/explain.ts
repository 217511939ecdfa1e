import { Help } from 'commander';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { ADVICE, RULES } from '../rules/registry.js';
import type { Rule } from '../rules/rule.js';
import { printText } from './output.js';
import { colors } from './report/colors.js';

export function explain(code: string | undefined): void {
  const rules = [...RULES.values()];
  const rule = rules.find((each) => each.code === code);
  if (code !== undefined && !rule) {
    throw new UsageError(`There is no rule '${printable(code)}'. "frontmatter-decoder explain" lists them.`);
  }
  printText(rule ? helpLines(rule) : tableLines(rules));
}

function tableLines(rules: readonly Rule[]): string[] {
  const width = Math.max(...rules.map(({ code }) => code.length));
  return rules.map(({ code, level, summary }) => `${code.padEnd(width)}  ${level.padEnd(7)}  ${summary}`);
}

function helpLines(rule: Rule): string[] {
  const { code, level, summary, help } = rule;
  const { isTTY, columns } = process.stdout;
  return [
    `${colors.bold(code)}: ${summary}.`,
    '',
    isTTY ? new Help().boxWrap(help, Math.min(columns, 100)) : help,
    '',
    `Level: ${level}. ${ADVICE.includes(rule) ? 'The config\'s "rules" can change it.' : 'It cannot be changed.'}`,
  ];
}
