import manifest from '../../../package.json' with { type: 'json' };
import { formatCauseAndHint } from '../../diagnostics/format.js';
import type { Notice } from '../../diagnostics/notice.js';

/** A SARIF 2.1.0 log. `properties` says what concerns the run as a whole. */
export function sarifLog(notices: readonly Notice[], properties: object): object {
  const rules = [...new Set(notices.map(({ code }) => code))].map((id) => ({ id }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: manifest.name, version: manifest.version, rules } },
        columnKind: 'utf16CodeUnits',
        results: notices.map(toResult),
        properties,
      },
    ],
  };
}

function toResult(notice: Notice): object {
  const { code, severity, source, line, column, endLine, endColumn, excerpt } = notice;
  const uri = source.toWellFormed().split('/').map(encodeURIComponent).join('/');
  // Code scanning drops a result without a region, so one about a whole file gets its first line.
  const region = { startLine: line ?? 1, startColumn: column, endLine, endColumn };
  return {
    ruleId: code,
    level: severity,
    // In SARIF, a single brace marks a placeholder.
    message: { text: formatCauseAndHint(notice).replace(/[{}]/g, '$&$&') },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    ...(excerpt && { properties: { excerpt } }),
  };
}
