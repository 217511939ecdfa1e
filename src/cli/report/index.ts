import { stripVTControlCharacters } from 'node:util';
import type { Finding } from '../../core/diagnostics/finding.js';
import type { Format } from '../commands/options.js';
import { printJson, printText } from '../output.js';
import { annotations } from './github.js';
import { findingsTable, prose } from './markdown.js';
import { sarifLog } from './sarif.js';
import { fitted } from './terminal.js';
import { findingsAsText } from './text.js';

export interface Report {
  readonly findings: readonly Finding[];
  /** What programs get beside the findings. */
  readonly facts: object;
  /** What people get below them. */
  readonly summary: readonly string[];
}

export function printReport(format: Format, { findings, facts, summary }: Report, width?: number): void {
  switch (format) {
    case 'text':
      printText([
        ...findingsAsText(findings, width),
        ...(findings.length > 0 ? [''] : []),
        ...fitted(summary, width),
      ]);
      break;
    case 'json':
      printJson({ ...facts, findings });
      break;
    case 'sarif':
      printJson(sarifLog(findings, facts));
      break;
    case 'markdown':
      printText([
        ...summary.map((line) => prose(stripVTControlCharacters(line))),
        ...findingsTable(findings),
      ]);
      break;
    case 'github':
      process.stdout.write(
        annotations(findings)
          .map((line) => `${line}\n`)
          .join(''),
      );
      printText(summary, process.stderr);
  }
}
