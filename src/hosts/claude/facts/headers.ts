// Where Claude Code finds a header other than the one that was written.
import type { Span } from '../../../core/diagnostics/fault.js';
import { inWords } from '../../../core/diagnostics/wording.js';
import { parseHeader } from '../../../core/header/parse.js';
import type { Node, Pair } from '../../../core/header/tree.js';
import type { Fact, Trial, When } from '../../fact.js';
import type { Reading } from '../../reader.js';
import { agent, pluginAgent, skill } from '../definitions.js';
import { RUN } from '../evidence.js';
import { definition, inProject } from '../examples.js';

const earlyEnd: When = (reading) => {
  const { text, header, root } = reading.source;
  if (!header || root.pairs.length === 0) return [];
  const cut = text.indexOf('---', header.start);
  if (cut >= root.end) return [];

  const { ok } = parseHeader(text, { start: header.start, end: cut }, reading.fields);
  const isInValue = root.pairs.some(({ keyAt, value }) => keyAt.start <= cut && cut < value.end);
  const lost = root.pairs.filter(({ keyAt }) => !ok || keyAt.end > cut);
  const effect = ok ? 'drops all that follows' : 'cannot read what is left of it';
  return [
    {
      at: { start: cut, end: cut + 3 },
      expected: 'no three dashes in a row inside the header',
      message: `Claude Code ends the header at these dashes, and ${effect}${consequence(lost, reading)}.`,
      remedy: isInValue ? undefined : 'Remove them.',
    },
  ];
};

const halfOfSurrogatePair: When = (reading) => {
  const { root } = reading.source;
  return halfPairsIn(root)
    .slice(0, 1)
    .map((at) => ({
      at,
      expected: 'both halves of a surrogate pair',
      message: `Claude Code cannot read a header with half of a surrogate pair${consequence(root.pairs, reading)}.`,
    }));
};

function halfPairsIn(node: Node): Span[] {
  if (node.kind === 'scalar') return node.text.isWellFormed() ? [] : [node];
  if (node.kind === 'list') return node.items.flatMap(halfPairsIn);
  return node.pairs.flatMap(({ key, keyAt, value }) => (key.isWellFormed() ? halfPairsIn(value) : [keyAt]));
}

function consequence(lost: readonly Pair[], { fields }: Reading): string {
  const keys = lost.map(({ key }) => key).filter((key) => fields.has(key));
  if (keys.some((key) => fields.get(key)?.required)) return ', so it skips this agent';
  if (keys.includes('tools')) return ', so "tools" is lost and this agent gets every tool';
  return keys.length > 0 ? `, so the file loads without ${inWords(keys.map((key) => `"${key}"`))}` : '';
}

function describedAs(description: string): Record<string, string> {
  return {
    '.claude/skills/sort-trays/SKILL.md': definition(
      `description: ${description}\ndisable-model-invocation: true`,
    ),
  };
}

function isHiddenFromModel(): Trial {
  return inProject({ isSent: false }, { sent: 'sort-trays' });
}

export const headerFacts: readonly Fact[] = [
  {
    id: 'three-dashes-end-the-header',
    seen: RUN,
    in: [skill, agent, pluginAgent],
    code: 'host-misreads',
    effect: 'loses-restriction',
    when: earlyEnd,
    message: 'The header ends at the first three dashes, even inside a value.',
    remedy: 'Remove a dash, or write them as -\\u002d- in double quotes.',
    examples: () => ({
      bad: ['Before --- after', '"Before --- after"'].map(describedAs),
      good: describedAs('"Before -\\u002d- after"'),
      trial: isHiddenFromModel(),
    }),
  },
  {
    id: 'half-a-surrogate-pair-voids-the-header',
    seen: RUN,
    in: [skill, agent, pluginAgent],
    code: 'host-misreads',
    effect: 'loses-restriction',
    when: halfOfSurrogatePair,
    message: 'An escape for half of a surrogate pair makes the whole header unreadable.',
    remedy: 'Type the character itself, or remove the escape.',
    examples: () => ({
      bad: describedAs('"Half \\ud83e"'),
      good: describedAs('"Whole \\ud83e\\uddea"'),
      trial: isHiddenFromModel(),
    }),
  },
  {
    id: 'broken-header-loses-its-keys',
    seen: RUN,
    code: 'yaml-syntax',
    effect: 'loses-file',
    message: 'A skill whose header is past repair loads without its keys, and so without its restrictions.',
    examples: () => ({
      bad: ['"Quoted" and more', 'Use when asked:'].map(describedAs),
      good: describedAs('"Use when asked:"'),
      trial: isHiddenFromModel(),
    }),
  },
];
