import { Help } from 'commander';
import type { DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { GATE_RULES } from '../rules/gate.js';
import { ADJUSTABLE_CODES, CODES, isCode, RULES } from '../rules/registry.js';
import { printText } from './output.js';
import { colors } from './report/colors.js';

export function explain(typed: string | undefined): void {
  // A code is often copied with its brackets.
  const code = typed?.replace(/^\[(.*)\]$/, '$1');
  if (code !== undefined && !isCode(code)) {
    throw new UsageError(
      `There is no rule '${printable(code)}'. "frontmatter-decoder explain" lists them, and docs/ci.md has those of doctor.`,
    );
  }
  printText(code === undefined ? tableLines() : helpLines(code));
}

function tableLines(): string[] {
  const width = Math.max(...CODES.map(({ length }) => length));
  return [
    ...CODES.map((code) => `${code.padEnd(width)}  ${RULES[code].level.padEnd(7)}  ${RULES[code].summary}`),
    '',
    'A warning becomes an error where a host certainly loses a restriction or a file. "explain CODE" says more.',
  ];
}

function helpLines(code: DiagnosticCode): string[] {
  const { level, summary, help } = RULES[code];
  const { isTTY, columns } = process.stdout;
  const byLoss =
    level === 'warning' && !(code in GATE_RULES)
      ? ', or error where a restriction or a file is certainly lost'
      : '';
  return [
    `${colors.bold(code)}: ${summary}.`,
    '',
    isTTY ? new Help().boxWrap(help, Math.min(columns, 100)) : help,
    '',
    `Level: ${level}${byLoss}. ${ADJUSTABLE_CODES.includes(code) ? 'The config\'s "rules" can change it.' : 'It cannot be changed.'}`,
  ];
}
