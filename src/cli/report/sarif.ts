import { createHash } from 'node:crypto';
import manifest from '../../../package.json' with { type: 'json' };
import type { DiagnosticCode } from '../../core/diagnostics/diagnostic.js';
import type { Finding } from '../../core/diagnostics/finding.js';
import { printable } from '../../core/diagnostics/format.js';
import { CODES, RULES } from '../../rules/registry.js';

/** GitHub rejects a log with more. */
const MAX_RESULTS = 25_000;

/** A SARIF 2.1.0 log. `properties` says what concerns the run as a whole. */
export function sarifLog(findings: readonly Finding[], properties: object): object {
  const codes = new Set(findings.map(({ code }) => code));
  const rules = CODES.filter((code) => codes.has(code)).map(toDescriptor);
  const fingerprintOf = fingerprinter();
  const omitted = findings.length - MAX_RESULTS;
  const kept = omitted > 0 ? errorsFirst(findings).slice(0, MAX_RESULTS) : findings;
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: manifest.name, version: manifest.version, rules } },
        columnKind: 'utf16CodeUnits',
        results: kept.map((finding) => toResult(finding, fingerprintOf(finding))),
        ...(omitted > 0 && { invocations: [invocationThatOmits(omitted)] }),
        properties,
      },
    ],
  };
}

function errorsFirst(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
}

function invocationThatOmits(count: number): object {
  const text = `This log omits ${count} of the findings, to stay within GitHub's limit. The JSON format has them all.`;
  return { executionSuccessful: true, toolExecutionNotifications: [{ level: 'warning', message: { text } }] };
}

function toDescriptor(code: DiagnosticCode): object {
  const { level, summary, help } = RULES[code];
  return {
    id: code,
    shortDescription: { text: literal(summary) },
    fullDescription: { text: literal(help) },
    help: { text: literal(help), markdown: literal(help) },
    defaultConfiguration: level === 'off' ? { enabled: false } : { level },
  };
}

/** No line or wording goes in, so an alert stays the same one when its line moves. Those alike are numbered. */
function fingerprinter(): (finding: Finding) => string {
  const counts = new Map<string, number>();
  return ({ source, code, field }) => {
    const hash = createHash('sha256')
      .update(JSON.stringify([source, code, field]))
      .digest('hex')
      .slice(0, 16);
    const count = (counts.get(hash) ?? 0) + 1;
    counts.set(hash, count);
    return `${hash}:${count}`;
  };
}

function toResult(finding: Finding, fingerprint: string): object {
  const { code, severity, source, line, column, endLine, endColumn, excerpt } = finding;
  const uri = source.toWellFormed().split('/').map(encodeURIComponent).join('/');
  // Code scanning drops a result without a region, so one about a whole file gets its first line.
  const region = { startLine: line ?? 1, startColumn: column, endLine, endColumn };
  return {
    ruleId: code,
    level: severity,
    message: { text: literal(printable(`${finding.message} ${finding.remedy}`)) },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    // GitHub's upload-sarif computes `primaryLocationLineHash` itself, and warns if a log has another value there.
    partialFingerprints: { 'frontmatterDecoder/v1': fingerprint },
    ...(excerpt && { properties: { excerpt } }),
  };
}

/** In SARIF, a single brace marks a placeholder. */
function literal(text: string): string {
  return text.replace(/[{}]/g, '$&$&');
}
