// The decoder runs on a prerelease of yaml. A header that it accepts must mean the same to the stable release.
import assert from 'node:assert/strict';
import { Composer, CST, isMap, isSeq, Lexer, type ParsedNode, Parser } from 'yaml-stable';
import { parseDocument } from '../../src/core/header/document.js';
import type { Node } from '../../src/core/header/tree.js';

/** Throws if the file's header is structurally sound here, but yaml 2 refuses it or reads it otherwise. */
export function assertStableYamlAgrees({ content }: { content: string }): void {
  const ours = parseDocument(content, new Set());
  if (!ours.ok || !ours.value.header) return;
  const { header, root } = ours.value;

  const composer = new Composer({ schema: 'core', stringKeys: true });
  const documents = [...composer.compose(parse(content.slice(header.start, header.end)), true)];
  const complaints = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
  assert.equal(complaints[0]?.code, undefined, `accepted, but yaml 2 says: ${complaints[0]?.message}`);

  const readings = documents.map(({ contents }) =>
    isMap(contents) || contents?.toJSON() != null ? theirReading(contents) : { pairs: [] },
  );
  assert.deepEqual([ourReading(root)], readings);
}

function ourReading(node: Node): unknown {
  if (node.kind === 'map') return { pairs: node.pairs.map(({ key, value }) => [key, ourReading(value)]) };
  return node.kind === 'list' ? node.items.map(ourReading) : { value: node.value, text: node.text };
}

function theirReading(node: ParsedNode | null): unknown {
  if (isMap(node)) return { pairs: node.items.map(({ key, value }) => [String(key), theirReading(value)]) };
  if (isSeq(node)) return node.items.map(theirReading);
  return { value: node && 'value' in node ? node.value : null, text: node?.source ?? '' };
}

/**
 * yaml 2 shares a fault that is patched in the decoder's copy: a comment or a blank line lowers the indentation
 * that the lexer requires. Here it is fixed another way, by putting the requirement back after such a line.
 */
function* parse(yaml: string): Generator<CST.Token> {
  const [lexer, parser] = [new Lexer(), new Parser()];
  let requiredAbove: unknown;
  let previous = '';
  for (const lexeme of lexer.lex(yaml)) {
    const type = previous === CST.SCALAR ? null : CST.tokenType(lexeme);
    if (type === 'newline') {
      requiredAbove ??= Reflect.get(lexer, 'indentNext');
      Reflect.set(lexer, 'indentNext', requiredAbove);
    } else if (type !== 'space' && type !== 'comment') {
      requiredAbove = undefined;
    }
    previous = lexeme;
    yield* parser.next(lexeme);
  }
  yield* parser.end();
}
