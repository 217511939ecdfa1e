import { CST, Lexer } from 'yaml';

/** The lexer's private count of spaces by which a value's further lines must be indented. */
const REQUIRED_INDENT = 'indentNext';

const COMMENT_LINE = /^[ \t]*#/m;

export function lex(yaml: string): Iterable<string> {
  return yaml.includes('#') && COMMENT_LINE.test(yaml) ? lexPastComments(yaml) : new Lexer().lex(yaml);
}

/**
 * yaml takes a line such as `#note`, or a blank line above a comment, for content, and lowers the required
 * indentation to it. The value below could then swallow the keys that follow, so the requirement is put back
 * after each line without content.
 */
function* lexPastComments(yaml: string): Generator<string> {
  const lexer = new Lexer();
  let requiredAbove: unknown;
  let previous = '';
  for (const lexeme of lexer.lex(yaml)) {
    const type = previous === CST.SCALAR ? null : CST.tokenType(lexeme);
    if (type === 'newline') {
      requiredAbove ??= Reflect.get(lexer, REQUIRED_INDENT);
      Reflect.set(lexer, REQUIRED_INDENT, requiredAbove);
    } else if (type !== 'space' && type !== 'comment') {
      requiredAbove = undefined;
    }
    previous = lexeme;
    yield lexeme;
  }
}
