import {
  bySourceOrder,
  type Fault,
  fail,
  faultsOf,
  type Result,
  type Span,
  succeed,
} from '../diagnostics/fault.js';
import { findForbiddenCharacter } from './characters.js';
import { compose } from './compose.js';
import { withHint } from './hints.js';
import { scan } from './scan.js';
import { toTree } from './to-tree.js';
import { emptyMap, type KnownKeys, type MapNode, type Node } from './tree.js';

/** Parses the YAML that lies at `header` in `text`. A failure has exactly one fault. */
export function parseHeader(text: string, header: Span, knownKeys: KnownKeys): Result<MapNode> {
  const yaml = text.slice(header.start, header.end);
  const refuse = (fault: Fault): Result<MapNode> => fail(withHint(fault, yaml, header.start));

  const character = findForbiddenCharacter(yaml, header.start);
  if (character) return refuse(character);

  const scanned = scan(yaml, header.start);
  if (!scanned.ok) return refuse(scanned.faults[0]);

  const ast = compose(scanned.value.tokens, header);
  const tree = ast.ok ? toTree(ast.value, text, knownKeys) : ast;
  const { faults } = scanned.value;
  const earliest = faults.length > 0 && [...faults, ...faultsOf(tree)].sort(bySourceOrder)[0];
  if (earliest) return refuse(earliest);

  const root = tree.ok ? asRoot(tree.value) : tree;
  return root.ok ? root : refuse(root.faults[0]);
}

function asRoot(node: Node): Result<MapNode> {
  if (node.kind === 'map') return succeed(node);
  if (node.kind === 'scalar' && node.value === null) return succeed(emptyMap(node));
  const isListOfMaps = node.kind === 'list' && node.items[0]?.kind === 'map';
  const hint = isListOfMaps
    ? 'The header is a list. Write one definition, with no dash before its keys.'
    : undefined;
  return fail({ code: 'root-type', at: node, expected: 'a map of "key: value" entries', hint });
}
