/** Blanks, and characters that take no room on screen. */
const INVISIBLE = /[\s\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;
const VISIBLE = /[^\s\p{Cf}\p{Default_Ignorable_Code_Point}]/u;

/** Hyphens, dashes, minus signs and the lines that are drawn like them. */
const DASH = /[\p{Dash}\u02D7\u2043\u23AF\u2500\u2501\u2796\u30FC\uFF70]/gu;

/** Most text is plain ASCII, and the Unicode classes are slow to compile. */
function isAscii(text: string): boolean {
  return !/[^ -~]/.test(text);
}

/** Drops blanks and invisible characters, and writes each look-alike of a dash as `dash`. */
export function skeleton(text: string, dash: string): string {
  if (isAscii(text)) return text.replaceAll(' ', '');
  return text.replace(INVISIBLE, '').replace(DASH, (found) => (found === '-' ? found : dash));
}

export function withoutIndent(line: string): string {
  if (/^[!-~]/.test(line)) return line;
  const first = line.search(VISIBLE);
  return first === -1 ? '' : line.slice(first);
}

/** The key that a line of raw text starts with, if it starts like an entry. */
export function keyOfLine(line: string): string | undefined {
  const colon = line.search(/[:\uFF1A]/);
  if (colon === -1) return undefined;
  const key = withoutIndent(line.slice(0, colon)).trimEnd();
  return key.replace(/^["'\u2018\u201C](.*)["'\u2019\u201D]$/, '$1');
}
