// What the standard forbids, and what it allows but its reference validator does not. That parses a subset of YAML.
import { findUnknownKeys } from '../../core/decoders/struct.js';
import { FILE_START, type Span } from '../../core/diagnostics/fault.js';
import type { Node } from '../../core/header/tree.js';
import type { Examples, Fact, Read, When } from '../fact.js';
import { matchOf } from '../places.js';
import { nodeAt, type Reader, type Reading } from '../reader.js';
import { agentskills as profile } from './profiles.js';

export const skill: Reader = { profile, ignoresUnknownKeys: true };

const IN_STANDARD: Read = { how: 'read', version: '2026-08-09', source: 'the specification' };

/** `test:hosts` cannot run it, since it is no npm package. */
const REJECTED = {
  seen: { how: 'read', version: '2026-12-29', source: 'the source of skills-ref' },
  in: [skill],
  code: 'validator-rejects',
  effect: 'harmless',
} as const;

function inHeader(find: (reading: Reading, header: Span) => Span | undefined): When {
  return (reading) => {
    const at = reading.source.header && find(reading, reading.source.header);
    return at ? [{ at }] : [];
  };
}

function withLine(bad: string, good: string, name = 'a'): Examples {
  const text = (own: string, line: string): string => `---\nname: ${own}\ndescription: b\n${line}\n---\n`;
  return { bad: { [`${name}/SKILL.md`]: text(name, bad) }, good: { 'a/SKILL.md': text('a', good) } };
}

export const facts: readonly Fact[] = [
  {
    id: 'keys-are-a-closed-set',
    seen: IN_STANDARD,
    in: [skill],
    code: 'unknown-field',
    effect: 'loses-file',
    // Hosts read past other keys, so the decoder does too, and only the checker objects.
    when: ({ role, fields, source }) =>
      (role.profile === profile ? findUnknownKeys(fields, source.root) : []).map((fault) => ({
        ...matchOf(fault),
        message: `This key is not allowed. The format takes ${fault.expected}.`,
      })),
    message: 'The standard allows no keys but its own.',
    remedy: 'Check the spelling, or remove the key.',
    examples: () => withLine('version: one', 'metadata:\n  version: one'),
  },
  {
    id: 'no-byte-order-mark',
    ...REJECTED,
    when: inHeader(({ text }) => (text.startsWith('\uFEFF') ? FILE_START : undefined)),
    message: '"skills-ref validate" rejects a byte order mark.',
    remedy: 'Save the file as UTF-8 without a BOM.',
    examples: () => ({
      ...withLine('', ''),
      bad: { 'a/SKILL.md': '\uFEFF---\nname: a\ndescription: b\n---\n' },
    }),
  },
  {
    id: 'three-dashes-end-the-header',
    ...REJECTED,
    when: inHeader(({ text, source }, header) => {
      const start = text.indexOf('---', header.start);
      return start < source.root.end ? { start, end: start + 3 } : undefined;
    }),
    message:
      '"skills-ref validate" ends the header at these dashes, so it rejects the file or misses the keys below.',
    remedy: 'Remove a dash.',
    examples: () => withLine('license: a --- b', 'license: a -- b'),
  },
  {
    id: 'no-brackets',
    ...REJECTED,
    when: inHeader(({ source }) =>
      nodesIn(source.root).find((node) =>
        node.kind === 'list' ? node.flowText !== undefined : node.kind === 'map' && node.flow,
      ),
    ),
    message: '"skills-ref validate" rejects brackets and braces.',
    remedy: 'Write a list as one string with spaces, and a map as indented lines.',
    examples: () => withLine('allowed-tools: [Read, Grep]', 'allowed-tools: Read Grep'),
  },
  {
    id: 'no-bare-tab',
    ...REJECTED,
    when: inHeader(findBareTab),
    message: '"skills-ref validate" rejects a tab outside quotes.',
    remedy: 'Use a space.',
    examples: () => withLine('license: a\tb', 'license: "a\tb" # c\td'),
  },
  {
    id: 'equals-sign-is-no-text',
    ...REJECTED,
    when: inHeader((reading) =>
      ['description', 'compatibility']
        .map((key) => nodeAt(reading, key))
        .find((node) => node?.kind === 'scalar' && node.plain && /^(=|<<)$/.test(node.text)),
    ),
    message: '"skills-ref validate" does not take a bare = or << for text.',
    remedy: 'Put it in quotes.',
    examples: () => withLine('compatibility: =', 'compatibility: "="'),
  },
  {
    id: 'no-combining-marks',
    ...REJECTED,
    when: inHeader((reading) => {
      const { name } = reading.values;
      return typeof name === 'string' && /\p{M}/u.test(name.normalize('NFKC'))
        ? nodeAt(reading, 'name')
        : undefined;
    }),
    message: '"skills-ref validate" rejects a name with combining marks.',
    remedy: 'Use a name without them.',
    examples: () => withLine('', '', '\u0915\u093F'),
  },
];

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
