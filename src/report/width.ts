/** East Asian scripts take two cells of a terminal. So do emoji, which are two UTF-16 units long already. */
const WIDE = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF00-\uFF60]/g;

/** How wide a text is on a terminal. It is near enough for placing a caret or breaking a line. */
export function cells(text: string): number {
  return text.replace(WIDE, '  ').length;
}
