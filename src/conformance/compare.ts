import type { DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import { RESTRICTIONS } from '../hosts/suites.js';
import { excerpt } from './excerpt.js';
import type { Answer } from './implementation.js';
import { findMismatch, isObject, isPresent, type JsonObject } from './json.js';
import type { Acceptance, Outcome, Reply, ReportedDiagnostic } from './protocol.js';

/** 1: verdict, metadata and body. 2: also codes and fields. 3: also lines and columns. */
export type Level = 1 | 2 | 3;

export interface Disagreement {
  /** What went wrong, in fixed words of our own, so that the fuzzer can group by it. */
  readonly symptom: string;
  /** The implementation accepted what must be refused, or lost a restriction. */
  readonly failsOpen: boolean;
  /** May quote the reply: pass it through `printable` before it reaches a terminal. */
  readonly reason: string;
}

/** The positions of these codes depend on the YAML parser, so they are never compared. */
const UNPLACED: readonly DiagnosticCode[] = ['yaml-syntax', 'unsupported-yaml', 'limit-exceeded'];

/** Like `compare`, but the answer may be a crash, a hang or junk. The reason includes the reply's `message`. */
export function judge(expected: Outcome, answer: Answer, level: Level): Disagreement | undefined {
  if (answer.kind !== 'reply') return closed(answer.kind, answer.reason);
  const found = compare(expected, answer.reply, level);
  const { message } = answer.reply;
  if (!found || typeof message !== 'string') return found;
  return { ...found, reason: `${found.reason}; it said ${excerpt(message)}` };
}

/** Gives the first way in which `reply` falls short of `expected`, or `undefined` if it conforms. */
export function compare(expected: Outcome, reply: Reply, level: Level): Disagreement | undefined {
  return expected.ok
    ? compareAcceptance(expected, reply, level)
    : compareRefusal(expected.diagnostics, reply, level);
}

export function openFirst(a: Disagreement, b: Disagreement): number {
  return Number(b.failsOpen) - Number(a.failsOpen);
}

function compareAcceptance(expected: Acceptance, reply: Reply, level: Level): Disagreement | undefined {
  if (!reply.ok) {
    const diagnostics = isPresent(reply.diagnostics) ? `, with ${excerpt(reply.diagnostics)}` : '';
    return closed('refuses a sound file', `refused what must be accepted${diagnostics}`);
  }
  return (
    findLoss(expected, reply) ??
    difference('metadata', expected.metadata, reply.metadata) ??
    (leavesOutBody(reply, level) ? undefined : difference('body', expected.body, reply.body))
  );
}

/** Many readers give only the header, so level 1 allows that. */
export function leavesOutBody(reply: Reply, level: Level): boolean {
  return level === 1 && reply.ok && !isPresent(reply.body);
}

function findLoss({ metadata, body }: Acceptance, reply: Reply): Disagreement | undefined {
  const sent = isObject(reply.metadata) ? reply.metadata : {};
  const lost = Object.entries(metadata).find(([key, value]) => losesRestriction(key, value, sent));
  if (lost) {
    const [key, value] = lost;
    return open(
      'loses a restriction',
      `lost "${key}": expected ${excerpt(value)}, got ${excerpt(sent[key])}`,
    );
  }
  const isHeaderInBody = typeof reply.body === 'string' && reply.body.length > body.length;
  return isHeaderInBody && Object.keys(sent).length === 0 && Object.keys(metadata).length > 0
    ? open('loses the header', 'took the header for a part of the body')
    : undefined;
}

function losesRestriction(key: string, value: unknown, sent: JsonObject): boolean {
  const restriction = Object.hasOwn(RESTRICTIONS, key) ? RESTRICTIONS[key] : undefined;
  if (!restriction || !isPresent(value)) return false;
  const kept = sent[key];
  if (typeof restriction === 'object') return value === restriction.value && kept !== value;
  if (restriction === 'any' || !Array.isArray(value)) return !isPresent(kept);
  // A list that is left as one string loses nothing, since the program that uses it may still split it.
  return typeof kept !== 'string' && value.some((item) => !holds(kept, item));
}

function holds(list: unknown, item: unknown): boolean {
  return Array.isArray(list) && list.some((other) => !findMismatch(item, other));
}

function compareRefusal(
  diagnostics: readonly ReportedDiagnostic[],
  reply: Reply,
  level: Level,
): Disagreement | undefined {
  const codes = [...new Set(diagnostics.map(({ code }) => code))];
  if (reply.ok) return open(`accepts ${codes[0]}`, `accepted what must be refused as ${codes.join(', ')}`);
  if (isPresent(reply.metadata)) return closed('metadata with a refusal', 'sent metadata with a refusal');
  if (level === 1) return undefined;

  const sent: readonly unknown[] = Array.isArray(reply.diagnostics) ? reply.diagnostics : [];
  if (sent.length !== diagnostics.length) {
    const reason = `diagnostics: expected ${diagnostics.length} (${codes.join(', ')}), got ${sent.length}`;
    return closed('diagnostics: another number', reason);
  }
  return diagnostics
    .map((diagnostic, index) => compareDiagnostic(diagnostic, index, sent, level))
    .find(Boolean);
}

function compareDiagnostic(
  expected: ReportedDiagnostic,
  index: number,
  sent: readonly unknown[],
  level: Level,
): Disagreement | undefined {
  const isPlaced = level === 3 && !UNPLACED.includes(expected.code);
  const keys = isPlaced ? ['code', 'field', 'line', 'column'] : ['code', 'field'];
  const partsOf = (diagnostic: unknown): JsonObject =>
    Object.fromEntries(
      keys.flatMap((key) =>
        isObject(diagnostic) && isPresent(diagnostic[key]) ? [[key, diagnostic[key]]] : [],
      ),
    );
  const [wanted, got] = [partsOf(expected), partsOf(sent[index])];
  const wrong = keys.find((key) => wanted[key] !== got[key]);
  if (!wrong) return undefined;
  const reason = `diagnostic ${index + 1}: expected ${excerpt(wanted)}, got ${excerpt(got)}`;
  return closed(`diagnostics: another ${wrong}`, reason);
}

function difference(label: string, expected: unknown, sent: unknown): Disagreement | undefined {
  const mismatch = findMismatch(expected, sent);
  if (!mismatch) return undefined;
  const place = label + mismatch.path.map((step) => `[${excerpt(step)}]`).join('');
  const reason = `${place}: expected ${excerpt(mismatch.expected)}, got ${excerpt(mismatch.sent)}`;
  return closed(`${label}: ${mismatch.what}`, reason);
}

function open(symptom: string, reason: string): Disagreement {
  return { symptom, failsOpen: true, reason: `fails open: ${reason}` };
}

function closed(symptom: string, reason: string): Disagreement {
  return { symptom, failsOpen: false, reason };
}
