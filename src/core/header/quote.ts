import { unicodeEscape } from '../diagnostics/format.js';

/** What JSON leaves raw, but a header may not hold. Some hosts end a header at any three dashes in a row. */
const RAW_IN_JSON = /[\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF]|(?<=-)-(?=-)/g;

/** One double-quoted line that YAML 1.1 and 1.2 parsers read back as exactly `text`. */
export function yamlSafe(text: string): string {
  if (typeof text !== 'string')
    throw new TypeError('yamlSafe takes a string: quotes would change the type of anything else');
  return JSON.stringify(text).replace(RAW_IN_JSON, unicodeEscape);
}

/** The comment after the `|` or `>` of a block scalar, which a value that takes its place must keep. */
export function blockScalarComment(typed: string): string {
  return /^[|>][-+\d]*([ \t]+#[^\r\n]*)/.exec(typed)?.[1] ?? '';
}
