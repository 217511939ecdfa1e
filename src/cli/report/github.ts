import type { Severity } from '../../core/diagnostics/fault.js';
import type { Finding } from '../../core/diagnostics/finding.js';
import { formatPlace, printable } from '../../core/diagnostics/format.js';
import { plural } from '../../core/diagnostics/wording.js';
import { CODES } from '../../rules/registry.js';

/** GitHub keeps this many annotations of each severity for a step. The others reach only its log. */
const SHOWN = 10;

const SEVERITIES: readonly Severity[] = ['error', 'warning'];

/** Workflow commands that GitHub Actions shows beside the lines, the worst first. */
export function annotations(findings: readonly Finding[]): string[] {
  const ranked = findings.toSorted((a, b) => CODES.indexOf(a.code) - CODES.indexOf(b.code));
  const lines: string[] = [];
  const more: string[] = [];
  for (const severity of SEVERITIES) {
    const alike = ranked.filter((finding) => finding.severity === severity);
    for (const [index, finding] of alike.entries()) lines.push(annotation(finding, index < SHOWN));
    if (alike.length > SHOWN) more.push(plural(alike.length - SHOWN, `more ${severity}`));
  }
  if (more.length === 0) return lines;
  const notice = `GitHub shows ${SHOWN} annotations of each severity. This step's log has ${more.join(' and ')}.`;
  return [...lines, `::notice::${notice}`];
}

function annotation(finding: Finding, isShown: boolean): string {
  const { severity, source, line, column, endLine, endColumn, code, excerpt } = finding;
  // GitHub takes columns only within one line.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const place = source === '.' ? {} : { file: source, line, endLine, ...columns };
  const properties = Object.entries({ ...place, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
  // The log has the message alone.
  const label = isShown ? '' : `${formatPlace(finding)} [${code}] `;
  const message = [label + printable(finding.message), printable(finding.remedy), excerpt ?? []]
    .flat()
    .join('\n');
  return `::${severity} ${properties.join(',')}::${escaped(message, /[%\r\n]/g)}`;
}

function escaped(text: string, reserved: RegExp): string {
  return printable(text.replace(reserved, encodeURIComponent));
}
