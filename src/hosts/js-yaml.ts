// Where hosts that cut the header out with a pattern, and parse it with js-yaml, read sound YAML otherwise.
import type { Inspection } from './host.js';

const DATE =
  /^\d{4}-(\d\d-\d\d$|\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?$)/;
const OLDER_NUMBER = /^[-+]?(0b[01_]*[01]|[1-9]\d*(_+\d+)+)$/;

/** `consequence` is a sentence on what the host does with a value of the wrong type. */
export function jsYamlMisreadings(consequence: string): Inspection[] {
  return [
    ({ document: { text, header } }) => {
      const offset = header ? text.slice(header.start - 1, header.end).indexOf('\n---') : -1;
      if (!header || offset === -1) return [];
      const start = header.start + offset;
      const expected = 'no line that starts with three dashes inside the header';
      const hint = 'The host ends the header here, and applies none of the keys below. Rename the key.';
      return [{ at: { start, end: start + 3 }, expected, hint }];
    },
    ({ document, values }) =>
      document.root.pairs
        .filter(({ key, value }) => {
          const isText = typeof values[key] === 'string' && value.kind === 'scalar' && value.plain;
          return isText && (DATE.test(value.text) || OLDER_NUMBER.test(value.text));
        })
        .map(({ key, value }) => ({
          at: value,
          field: key,
          expected: 'quotes around text that looks like a date or a number',
          hint: `The host does not read this as text. ${consequence}`,
        })),
  ];
}
