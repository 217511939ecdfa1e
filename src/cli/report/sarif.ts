import manifest from '../../../package.json' with { type: 'json' };
import type { Finding } from '../../diagnostics/finding.js';
import { formatCauseAndHint } from '../../diagnostics/format.js';

/** A SARIF 2.1.0 log. `properties` says what concerns the run as a whole. */
export function sarifLog(findings: readonly Finding[], properties: object): object {
  const rules = [...new Set(findings.map(({ code }) => code))].map((id) => ({ id }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: manifest.name, version: manifest.version, rules } },
        columnKind: 'utf16CodeUnits',
        results: findings.map(toResult),
        properties,
      },
    ],
  };
}

function toResult(finding: Finding): object {
  const { code, severity, source, line, column, endLine, endColumn, excerpt } = finding;
  const uri = source.toWellFormed().split('/').map(encodeURIComponent).join('/');
  // Code scanning drops a result without a region, so one about a whole file gets its first line.
  const region = { startLine: line ?? 1, startColumn: column, endLine, endColumn };
  return {
    ruleId: code,
    level: severity,
    // In SARIF, a single brace marks a placeholder.
    message: { text: formatCauseAndHint(finding).replace(/[{}]/g, '$&$&') },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    ...(excerpt && { properties: { excerpt } }),
  };
}
