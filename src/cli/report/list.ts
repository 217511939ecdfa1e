// Lays the list out as text or Markdown. Unless all is asked for, it fits in 100 lines and counts the rest.
import { printable } from '../../core/diagnostics/format.js';
import { plural, withCommas } from '../../core/diagnostics/wording.js';
import type { AuthorityList } from '../../report/list/listed.js';
import { type Group, type Row, type Section, sectionsOf, tally } from '../../report/list/sections.js';
import { wrapped } from '../../report/width.js';
import { colors } from './colors.js';
import { code, prose, table } from './markdown.js';
import { PIPE_WIDTH, paragraph } from './terminal.js';

const MAX_LINES = 100;
const NAMED_FILES = 3;
const LINES_OF_ENTRY = 3;

/** The lists of tools in one section share these lines, but each gets at least as many as an entry. */
const LINES_OF_LISTS = 20;

const SUMMARY_HEADING = 'Without a prompt';
const SEE_ALL = 'Some of this is cut short. --all shows everything.';

export interface ListLayout {
  readonly all?: boolean | undefined;
  /** The terminal's, if there is one. */
  readonly width?: number | undefined;
}

/** Lines that are shown together or not at all. */
interface Block {
  readonly lines: readonly string[];
  /** How many of its section's entries it shows or counts. */
  readonly entries: number;
  readonly isCut: boolean;
}

interface Fitted {
  readonly heading: readonly string[];
  readonly blocks: readonly Block[];
  /** How many blocks it takes at each turn. */
  readonly weight: number;
  shown: number;
}

export function listAsText(list: AuthorityList, layout: ListLayout = {}): string[] {
  const { all, width } = layout;
  const head = [...summaryLines(list, width), '', ...paragraph(tally(list), width)];
  const sections = sectionsOf(list).map(
    (section): Fitted => ({
      heading: ['', ...paragraph(section.heading, width).map(colors.bold)],
      blocks: section.rows.flatMap((row) => blocksOf(row, section, layout)),
      weight: section.isRisky ? 4 : 1,
      shown: 0,
    }),
  );

  // Each section has its heading and a line that counts the rest. The list ends with two lines about `--all`.
  const reserved = sections.reduce((sum, { heading }) => sum + heading.length + 1, head.length + 2);
  shareRoom(sections, all ? Number.POSITIVE_INFINITY : MAX_LINES - reserved);

  const body = sections.flatMap(({ heading, blocks, shown }) => {
    const rest = blocks.slice(shown).reduce((sum, { entries }) => sum + entries, 0);
    const count = rest > 0 ? [colors.dim(`  … ${shown > 0 ? 'and ' : ''}${withCommas(rest)} more`)] : [];
    return [...heading, ...blocks.slice(0, shown).flatMap(({ lines }) => lines), ...count];
  });
  const isCut = sections.some(
    ({ blocks, shown }) => shown < blocks.length || blocks.some((each) => each.isCut),
  );
  return [...head, ...body, ...(isCut ? ['', SEE_ALL] : [])];
}

/** The sections take turns, so that a long one leaves room for those below it. */
function shareRoom(sections: readonly Fitted[], lines: number): void {
  let room = lines;
  for (let before = -1; before !== countShown(sections); ) {
    before = countShown(sections);
    for (const section of sections)
      for (const block of section.blocks.slice(section.shown, section.shown + section.weight)) {
        if (block.lines.length > room) break;
        room -= block.lines.length;
        section.shown++;
      }
  }
}

function countShown(sections: readonly Fitted[]): number {
  return sections.reduce((sum, { shown }) => sum + shown, 0);
}

function summaryLines({ summary }: AuthorityList, width: number | undefined): string[] {
  const indent = ' '.repeat(Math.max(...summary.map(({ title }) => title.length)) + 4);
  return [
    colors.bold(SUMMARY_HEADING),
    ...summary.flatMap(({ title, text, count }) => {
      // A path can be thousands of characters long, and the summary must leave room for the rest.
      const lines = paragraph(printable(text), width, indent).slice(0, 6);
      const paint = count > 0 ? colors.yellow : colors.dim;
      return lines.map(
        (line, index) =>
          (index === 0 ? `  ${title}` : '').padEnd(indent.length) + paint(line.slice(indent.length)),
      );
    }),
  ];
}

function blocksOf({ places, groups, onlyIn }: Row, section: Section, layout: ListLayout): Block[] {
  const { all, width } = layout;
  const named = all || places.length <= NAMED_FILES + 1 ? places : places.slice(0, NAMED_FILES);
  if (section.layout === 'beside') {
    const names = groups.flatMap(({ entries }) => entries.map(({ text }) => text));
    const lines = paragraph(
      printable(
        [...places, ...(all ? names : names.slice(0, 1)), ...(onlyIn ? [`(only in ${onlyIn})`] : [])].join(
          '  ',
        ),
      ),
      width,
      '  ',
      '    ',
    ).map((line) => line.trimEnd());
    return [{ lines, entries: 1, isCut: false }];
  }
  const more =
    named.length < places.length ? [`and ${plural(places.length - named.length, 'more place')}`] : [];
  const files = [...named.map(printable), ...more].flatMap((place, index, { length }) =>
    paragraph(onlyIn && index === length - 1 ? `${place} (only in ${onlyIn})` : place, width, '  ').map(
      colors.dim,
    ),
  );
  const blocks = groups.flatMap((group) =>
    section.layout === 'wrapped' ? listBlock(group, section, layout) : entryBlocks(group, layout),
  );
  // A row's files are shown with its first entry, and a row's denials with its grants.
  const together = section.layout === 'wrapped' ? blocks.length : 1;
  const first = blocks
    .slice(0, together)
    .reduce(joined, { lines: files, entries: 0, isCut: more.length > 0 });
  return [first, ...blocks.slice(together)].map((block) => ({
    ...block,
    entries: block.entries * places.length,
  }));
}

function joined(a: Block, b: Block): Block {
  return { lines: [...a.lines, ...b.lines], entries: a.entries + b.entries, isCut: a.isCut || b.isCut };
}

function paintOf({ label }: Group): (text: string) => string {
  return label === 'any command' ? colors.yellow : String;
}

/** Several entries to a line. */
function listBlock(group: Group, { rows }: Section, { all, width = PIPE_WIDTH }: ListLayout): Block {
  const { label, entries } = group;
  const linesOf = (count: number): string[] => {
    const items = entries
      .slice(0, count)
      .map(({ text }, index) => printable(text) + (index < entries.length - 1 ? ',' : ''));
    const rest = count < entries.length ? [`and ${withCommas(entries.length - count)} more`] : [];
    return wrapped([...(label ? [`${label}:`] : []), ...items, ...rest], width - 6);
  };
  const maxLines = Math.max(LINES_OF_ENTRY, LINES_OF_LISTS / rows.length);
  let count = all ? entries.length : Math.min(entries.length, Math.floor(maxLines * 15));
  while (!all && count > 0 && linesOf(count).length > maxLines) count--;
  const lines = linesOf(count).map(
    (line, index) => (index > 0 && label ? '      ' : '    ') + paintOf(group)(line),
  );
  return { lines, entries: entries.length, isCut: count < entries.length };
}

/** One entry to a block. A script keeps its lines, and the later ones are marked, so that none can pass for an entry. */
function entryBlocks(group: Group, { all, width }: ListLayout): Block[] {
  return group.entries.map(({ text, isPrompt }) => {
    const [first = '', ...later] = (group.label ? `${text} (${group.label})` : text)
      .split(/(?:\r?\n)+/)
      .map(printable);
    if (isPrompt && !all) {
      const [line = '', ...rest] = wrapped(first.split(' '), (width ?? PIPE_WIDTH) - 6);
      const isCut = rest.length + later.length > 0;
      return { lines: [`    ${line}${isCut ? ' …' : ''}`], entries: 1, isCut };
    }
    const lines = [
      ...paragraph(first, width, '    ', '      '),
      ...later.flatMap((line) => paragraph(line, width, '      | ')),
    ].map(paintOf(group));
    const rest = lines.length - LINES_OF_ENTRY;
    if (all || rest <= 1) return { lines, entries: 1, isCut: false };
    return {
      lines: [...lines.slice(0, LINES_OF_ENTRY), colors.dim(`      … and ${plural(rest, 'more line')}`)],
      entries: 1,
      isCut: true,
    };
  });
}

export function listAsMarkdown(list: AuthorityList, { all }: ListLayout = {}): string[] {
  const head = [
    `**${SUMMARY_HEADING}**`,
    '',
    ...list.summary.map(({ title, text }) => `- ${title}: ${prose(text)}`),
    '',
    tally(list),
  ];
  const cellOf = ({ label, entries }: Group): string => {
    const texts = entries.map(({ text, isPrompt }) =>
      code(isPrompt && !all ? text.replace(/(\n|(?<=^.{100}).).*/s, ' …') : text),
    );
    return (label ? `${label}: ` : '') + texts.join(', ');
  };
  const cells = sectionsOf(list).flatMap(({ heading, rows }) =>
    rows.map(({ places, groups, onlyIn = '' }, index) => [
      index === 0 ? heading : '',
      groups.map(cellOf).join('; '),
      places.map(code).join(', '),
      onlyIn,
    ]),
  );
  // The table has three lines above its rows, and two below them count the rest.
  const shown = all ? cells : cells.slice(0, MAX_LINES - head.length - 7);
  const rest = cells.length - shown.length;
  return [
    ...head,
    ...table(['Kind', 'What', 'Where', 'Only in'], shown),
    ...(rest > 0 ? ['', `\`--all\` shows ${plural(rest, 'more row')}.`] : []),
  ];
}
