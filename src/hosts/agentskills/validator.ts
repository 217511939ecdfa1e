// What the standard allows and its reference validator, which many catalogues run, does not. It parses a subset of YAML.
import { FILE_START, type Span } from '../../core/diagnostics/fault.js';
import type { Node } from '../../core/header/tree.js';
import { type Check, nodeAt, type Reading } from '../reader.js';

interface Rejection {
  /** Completes the sentence '"skills-ref validate" …'. */
  readonly does: string;
  readonly hint: string;
  readonly find: (reading: Reading, header: Span) => Span | undefined;
}

const REJECTIONS: readonly Rejection[] = [
  {
    does: 'rejects a byte order mark',
    hint: 'Save the file as UTF-8 without a BOM.',
    find: ({ text }) => (text.startsWith('\uFEFF') ? FILE_START : undefined),
  },
  {
    does: 'ends the header at these dashes, so it rejects the file or misses the keys below',
    hint: 'Remove a dash.',
    find: ({ text, source }, header) => {
      const start = text.indexOf('---', header.start);
      return start < source.root.end ? { start, end: start + 3 } : undefined;
    },
  },
  {
    does: 'rejects brackets and braces',
    hint: 'Write a list as one string with spaces, and a map as indented lines.',
    find: ({ source }) =>
      nodesIn(source.root).find((node) =>
        node.kind === 'list' ? node.flowText !== undefined : node.kind === 'map' && node.flow,
      ),
  },
  { does: 'rejects a tab outside quotes', hint: 'Use a space.', find: findBareTab },
  {
    does: 'does not take a bare = or << for text',
    hint: 'Put it in quotes.',
    find: (reading) =>
      ['description', 'compatibility']
        .map((key) => nodeAt(reading, key))
        .find((node) => node?.kind === 'scalar' && node.plain && /^(=|<<)$/.test(node.text)),
  },
  {
    does: 'rejects a name with combining marks',
    hint: 'Use a name without them.',
    find: (reading) => {
      const { name } = reading.values;
      return typeof name === 'string' && /\p{M}/u.test(name.normalize('NFKC'))
        ? nodeAt(reading, 'name')
        : undefined;
    },
  },
];

export const refusedByValidator: Check = (reading) =>
  REJECTIONS.flatMap(({ does, hint, find }) => {
    const at = reading.source.header && find(reading, reading.source.header);
    return at
      ? [{ code: 'validator-rejects', at, message: `"skills-ref validate" ${does}.`, hint } as const]
      : [];
  });

/** In the order of the text. */
function nodesIn(node: Node): Node[] {
  if (node.kind === 'scalar') return [node];
  return [
    node,
    ...(node.kind === 'list' ? node.items : node.pairs.map(({ value }) => value)).flatMap(nodesIn),
  ];
}

/** The first tab that is in no quoted text, block scalar or comment. */
function findBareTab({ text, source }: Reading, header: Span): Span | undefined {
  const quoted = nodesIn(source.root).filter((node) => node.kind === 'scalar' && !node.plain);
  let from = header.start;
  for (const { start, end } of [...quoted, { start: header.end, end: header.end }]) {
    const tab = [...text.slice(from, start).matchAll(/(?<!\S)#.*|\t/g)].find(([found]) => found === '\t');
    if (tab) return { start: from + tab.index, end: from + tab.index + 1 };
    from = end;
  }
  return undefined;
}
