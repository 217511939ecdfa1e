import type { Finding } from '../../diagnostics/finding.js';
import { formatCauseAndHint, printable } from '../../diagnostics/format.js';

/** A workflow command that GitHub Actions shows beside the line. */
export function annotation(finding: Finding): string {
  const { severity, source, line, column, endLine, endColumn, code, excerpt } = finding;
  // GitHub takes columns only within one line.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file: source, line, endLine, ...columns, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
  const message = formatCauseAndHint(finding) + (excerpt ? `\n${excerpt}` : '');
  return `::${severity} ${properties.join(',')}::${escaped(message, /[%\r\n]/g)}`;
}

function escaped(text: string, reserved: RegExp): string {
  return printable(text.replace(reserved, encodeURIComponent));
}
