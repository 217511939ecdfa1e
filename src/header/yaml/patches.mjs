// The changes made to the yaml package. Each replaces text that must stand in its code exactly `count` times
// (once, unless it says so), or the build fails. On an upgrade, delete those whose tests pass without them.
export const PATCHES = [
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
  // Either variable would print the header, and to read one takes a permission in Deno.
  { find: 'typeof process !== "undefined" && process.env?.LOG_TOKENS', replace: 'false' },
  { find: 'typeof process !== "undefined" && process.env?.LOG_STREAM', replace: 'false' },
];
