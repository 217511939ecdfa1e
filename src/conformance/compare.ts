import type { DiagnosticCode } from '../diagnostics/diagnostic.js';
import { excerpt } from './excerpt.js';
import { isObject, type Outcome, type Reply, type ReportedDiagnostic } from './protocol.js';

/** 1: verdict, metadata and body. 2: also codes and fields. 3: also lines and columns. */
export type Level = 1 | 2 | 3;

export interface Disagreement {
  /** The implementation accepted what must be refused. */
  readonly failsOpen: boolean;
  /** May quote the reply: pass it through `printable` before it reaches a terminal. */
  readonly reason: string;
}

/** Where these are noticed depends on the YAML parser. */
const UNPLACED: readonly DiagnosticCode[] = ['yaml-syntax', 'unsupported-yaml', 'limit-exceeded'];

/** Gives the first way in which `reply` falls short of `expected`, or `undefined` if it conforms. */
export function compare(expected: Outcome, reply: Reply, level: Level): Disagreement | undefined {
  const reason = expected.ok
    ? compareAcceptance(expected.metadata, expected.body, reply)
    : compareRefusal(expected.diagnostics, reply, level);
  return reason === undefined ? undefined : { failsOpen: reply.ok && !expected.ok, reason };
}

function compareAcceptance(metadata: object, body: string, reply: Reply): string | undefined {
  if (!reply.ok) return `refused what must be accepted, with ${excerpt(reply.diagnostics)}`;
  return difference('metadata', metadata, reply.metadata) ?? difference('body', body, reply.body);
}

function compareRefusal(
  diagnostics: readonly ReportedDiagnostic[],
  reply: Reply,
  level: Level,
): string | undefined {
  const codes = [...new Set(diagnostics.map(({ code }) => code))].join(', ');
  if (reply.ok) return `fails open: accepted what must be refused as ${codes}`;
  if (isPresent(reply.metadata)) return 'sent metadata with a refusal';
  if (level === 1) return undefined;

  const sent: readonly unknown[] = Array.isArray(reply.diagnostics) ? reply.diagnostics : [];
  if (sent.length !== diagnostics.length) {
    return `diagnostics: expected ${diagnostics.length} (${codes}), got ${sent.length}`;
  }
  return diagnostics
    .map((diagnostic, index) =>
      difference(
        `diagnostic ${index + 1}`,
        comparedParts(diagnostic, diagnostic.code, level),
        comparedParts(sent[index], diagnostic.code, level),
      ),
    )
    .find((reason) => reason !== undefined);
}

function comparedParts(diagnostic: unknown, code: DiagnosticCode, level: Level): unknown {
  if (!isObject(diagnostic)) return diagnostic;
  const isPlaced = level === 3 && !UNPLACED.includes(code);
  const keys = isPlaced ? ['code', 'field', 'line', 'column'] : ['code', 'field'];
  return Object.fromEntries(
    keys.filter((key) => isPresent(diagnostic[key])).map((key) => [key, diagnostic[key]]),
  );
}

/** Many languages write an absent value as null. */
function isPresent(value: unknown): boolean {
  return value !== undefined && value !== null;
}

function difference(label: string, expected: unknown, sent: unknown): string | undefined {
  return sameJson(expected, sent)
    ? undefined
    : `${label}: expected ${excerpt(expected)}, got ${excerpt(sent)}`;
}

/** Not `isDeepStrictEqual`, which tells 0 from -0 where JSON writers do not. */
function sameJson(expected: unknown, sent: unknown): boolean {
  if (Array.isArray(expected) && Array.isArray(sent)) {
    return expected.length === sent.length && expected.every((item, index) => sameJson(item, sent[index]));
  }
  if (isObject(expected) && isObject(sent)) {
    const keys = Object.keys(expected).sort();
    return (
      sameJson(keys, Object.keys(sent).sort()) && keys.every((key) => sameJson(expected[key], sent[key]))
    );
  }
  return expected === sent;
}
