/** 65536 gives `65,536`. Not `toLocaleString`, whose first call loads locale data. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b and c`, or with another last word. */
export function inWords(items: readonly string[], lastWord = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${lastWord} ${items.at(-1)}`;
}

/** No report shows more of a value or a name. */
export const MAX_SHOWN_LENGTH = 200;

export function cut(text: string): string {
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH - 1).toWellFormed()}…` : text;
}
