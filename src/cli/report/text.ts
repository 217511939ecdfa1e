import type { Finding } from '../../core/diagnostics/finding.js';
import { formatCause, formatPlace, printable } from '../../core/diagnostics/format.js';
import { colors } from './colors.js';

export function textLines(finding: Finding): string[] {
  const { severity, code, hint, excerpt } = finding;
  const label = severity === 'error' ? colors.red(severity) : colors.yellow(severity);
  return [
    `${colors.bold(formatPlace(finding))} ${label} ${colors.dim(`[${code}]`)} ${formatCause(finding)}`,
    ...(excerpt?.split('\n') ?? []).map((line) => `  ${line}`),
    ...(hint === undefined ? [] : [`  ${colors.cyan(printable(hint))}`]),
  ];
}
