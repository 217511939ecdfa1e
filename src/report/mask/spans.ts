import type { Span } from '../../core/diagnostics/fault.js';

/** What every output shows in the place of a secret. */
export const HIDDEN = '(hidden)';

export function shifted(spans: readonly Span[], by: number): Span[] {
  return spans.map(({ start, end }) => ({ start: start + by, end: end + by }));
}

/** The same characters, as spans that are in order, apart and not empty. */
export function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (!last || span.start > last.end) result.push(span);
    else result[result.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
  }
  return result;
}

/** Replaces each span. The text keeps its line breaks and indentation, so that every line keeps its number. */
export function hide(text: string, spans: readonly Span[]): string {
  if (spans.length === 0) return text;
  let [result, done] = ['', 0];
  for (const { start, end } of merged(spans)) {
    result += text.slice(done, start) + text.slice(start, end).replace(/\S[^\r\n]*/g, HIDDEN);
    done = end;
  }
  return result + text.slice(done);
}
