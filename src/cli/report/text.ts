import { formatCause, formatPlace, printable } from '../../diagnostics/format.js';
import type { Notice } from '../../diagnostics/notice.js';
import { colors } from './colors.js';

export function textLines(notice: Notice): string[] {
  const { severity, code, hint, excerpt } = notice;
  const label = severity === 'error' ? colors.red(severity) : colors.yellow(severity);
  return [
    `${colors.bold(formatPlace(notice))} ${label} ${colors.dim(`[${code}]`)} ${formatCause(notice)}`,
    ...(excerpt?.split('\n') ?? []).map((line) => `  ${line}`),
    ...(hint === undefined ? [] : [`  ${colors.cyan(printable(hint))}`]),
  ];
}
