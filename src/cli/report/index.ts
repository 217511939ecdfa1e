import type { Notice } from '../../diagnostics/notice.js';
import type { Format } from '../commands/options.js';
import { printJson, printText } from '../output.js';
import { annotation } from './github.js';
import { sarifLog } from './sarif.js';
import { textLines } from './text.js';

export interface Report {
  readonly notices: readonly Notice[];
  /** What programs get beside the findings. */
  readonly facts: object;
  /** What people get below them. */
  readonly summary: readonly string[];
}

export function printReport(format: Format, { notices, facts, summary }: Report): void {
  switch (format) {
    case 'text':
      printText([...notices.flatMap(textLines), ...(notices.length > 0 ? [''] : []), ...summary]);
      break;
    case 'json':
      printJson({ ...facts, findings: notices });
      break;
    case 'sarif':
      printJson(sarifLog(notices, facts));
      break;
    case 'github':
      process.stdout.write(notices.map((notice) => `${annotation(notice)}\n`).join(''));
      printText(summary, process.stderr);
  }
}
