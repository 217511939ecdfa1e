// The writer brackets each fault with two noncharacters. Wherever they end up is the expected position.
export const START = '\uFDD0';
export const END = '\uFDD1';

export interface Place {
  readonly line?: number;
  readonly column?: number;
  readonly endLine?: number;
  readonly endColumn?: number;
}

export const mark = (text: string): string => START + text + END;

export const withoutMarks = (text: string): string => text.replace(/[\uFDD0\uFDD1]/g, '');

/** The place of each mark in a file that has no BOM. A mark that is not closed has no end. */
export function placesOfMarks(file: string): Place[] {
  const placeAt = (offset: number) => {
    const lines = withoutMarks(file.slice(0, offset)).split('\n');
    return { line: lines.length, column: (lines.at(-1) ?? '').length + 1 };
  };
  return [...file.matchAll(/\uFDD0([^\uFDD0\uFDD1]*\uFDD1)?/g)].map(({ 0: marked, index }) => {
    if (marked === START) return placeAt(index);
    const end = placeAt(index + marked.length);
    return { ...placeAt(index), endLine: end.line, endColumn: end.column };
  });
}
