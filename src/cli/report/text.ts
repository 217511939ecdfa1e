import type { Finding } from '../../core/diagnostics/finding.js';
import { formatPlace, printable } from '../../core/diagnostics/format.js';
import { colors } from './colors.js';

/** The first line says what is wrong, and the second how to fix it. */
export function textLines(finding: Finding): string[] {
  const { severity, code, message, remedy, excerpt } = finding;
  const label = severity === 'error' ? colors.red(severity) : colors.yellow(severity);
  return [
    `${colors.bold(formatPlace(finding))} ${label} ${colors.dim(`[${code}]`)} ${printable(message)}`,
    ...(remedy === '' ? [] : [`  ${colors.cyan(printable(remedy))}`]),
    ...(excerpt?.split('\n') ?? []).map((line) => `  ${line}`),
  ];
}
