// The changes made to the yaml package. Each replaces text that must stand in its code exactly `count` times
// (once, unless it says so), or the build fails.

// On an upgrade, delete those whose tests pass without them.
const CORRECTIONS = [
  {
    // A blank line or a comment must not lower the indentation that a value's further lines need. If it does,
    // the value below `name:` and `#note` swallows the keys that follow, and a restriction is lost.
    find: 'if (this.indentNext > this.indentValue && !isEmpty(this.charAt(1)))',
    replace: `if (this.indentNext > this.indentValue && !isEmpty(this.charAt(1))
      && (emptyLineOrComment.lastIndex = this.pos, !emptyLineOrComment.test(this.source)))`,
  },
  {
    // Only three dashes or three dots mark a document, not a mix such as `-.-`.
    find: 'const docMarker = /[-.]{3}',
    replace: 'const docMarker = /(?:-{3}|\\.{3})',
  },
  // The lexer calls itself after each `--- `, and 13,000 of them overflow the stack. Its main loop does so instead.
  { find: 'line.startsWith("-") ? this.lineStart() :', replace: 'line.startsWith("-") ? "line-start" :' },
  {
    find: 'case "flow": state =',
    replace: 'case "line-start": state = lexer.lineStart(); break; case "flow": state =',
  },
  {
    // This check compares each key with every other. `toTree` finds duplicates in linear time.
    find: 'if (map.has(keyNode)) onError(keyStart, "DUPLICATE_KEY", "Map keys must be unique");',
    replace: '',
    count: 2,
  },
  // Either variable would print the header, and reading one needs a permission in Deno.
  { find: 'typeof process !== "undefined" && process.env?.LOG_TOKENS', replace: 'false' },
  { find: 'typeof process !== "undefined" && process.env?.LOG_STREAM', replace: 'false' },
];

// These make a decode faster, and change no result.
// On an upgrade, delete any that no longer applies, or that `npm run bench` does not miss.
const SHORTCUTS = [
  {
    // Most of a header is prose, which the lexer reads a character at a time. Once a plain value is longer than a
    // key, skip to the last non-blank before anything that could end it.
    find: 'if (inFlow && flowIndicatorCharCodes.has(cc)) break;',
    replace: `if (inFlow && flowIndicatorCharCodes.has(cc)) break;
      if (!inFlow && i > this.pos + 12) i = endOfRun(PLAIN_RUN, this.source, i);`,
  },
  {
    // The same for a value in double quotes, which is also built a character at a time.
    find: '} else res += ch;',
    replace: '} else res += source.slice(i, (i = endOfRun(QUOTED_RUN, source, i)) + 1);',
  },
  {
    find: 'function foldLines(source) {',
    replace: String.raw`const PLAIN_RUN = /[^\n\r:#]*[^ \t\n\r:#]/y;
      const QUOTED_RUN = /[^\n\r\\"]*[^ \t\n\r\\"]/y;
      function endOfRun(run, source, index) {
        run.lastIndex = index + 1;
        return run.test(source) ? run.lastIndex - 1 : index;
      }
      function foldLines(source) {`,
  },
  {
    // Making this property non-enumerable on every map and list is slow, and we never enumerate them.
    find: 'Object.defineProperty(this, "schema", {\n\t\t\tvalue: schema,\n\t\t\tconfigurable: true,\n\t\t\tenumerable: false,\n\t\t\twritable: true\n\t\t});',
    replace: 'this.schema = schema;',
    count: 3,
  },
  // Deleting a property makes V8 treat the object as a slow dictionary from then on.
  { find: 'delete it.key;', replace: 'it.key = undefined;', count: 2 },
  { find: 'delete it.sep;', replace: 'it.sep = undefined;', count: 2 },
  {
    // In the core schema, a value of more than five characters that starts with a letter can only be a string.
    find: 'const tag = schemaTags.find(',
    replace: 'const tag = value.length > 5 && value.charCodeAt(0) > 64 ? schema.scalar : schemaTags.find(',
  },
];

export const PATCHES = [...CORRECTIONS, ...SHORTCUTS];
