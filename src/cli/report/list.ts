// What `list` prints for people: the riskiest kinds first, and each kind by file.
import { printable } from '../../core/diagnostics/format.js';
import { inWords, plural } from '../../core/diagnostics/wording.js';
import { groupBy } from '../../core/group-by.js';
import type { AuthorityList, ListedCapability } from '../../engine/list.js';
import { HOSTS } from '../../hosts/hosts.js';
import { colors } from './colors.js';
import { code, table } from './markdown.js';

const HEADINGS: Readonly<Record<ListedCapability['kind'], string>> = {
  hook: 'Hooks, which run by themselves',
  server: 'Servers, which start by themselves',
  command: 'Shell commands that run without a prompt',
  permission: 'Allowed without a prompt',
  mode: 'Modes',
  tool: 'Tools that each agent can use',
  setting: 'Other settings',
  plugin: 'Plugins that come from elsewhere, and were not read',
  unread: 'Not read, so they may do more',
};

/** For the kinds of definition whose own name is not enough. */
const NOUNS: Readonly<Record<string, string>> = {
  command: 'slash command',
  instructions: 'instructions file',
};

const REFUSED = 'Files with errors, which a host may read differently. The "check" command explains them';

/** Of files that are unread for one reason, a reader needs only a few. */
const NAMED_FILES = 10;

const LINE_WIDTH = 100;

interface Section {
  readonly heading: string;
  readonly rows: readonly Row[];
  /** Whether a row's texts stand below its files, one to a line or several, or beside its one file. */
  readonly layout: 'lines' | 'wrapped' | 'beside';
}

/** Some files, and what each of them has. */
interface Row {
  readonly places: readonly string[];
  readonly texts: readonly string[];
  /** The hosts in which the texts hold, if those are not all that load the file. */
  readonly onlyIn?: string;
}

export function listAsText(list: AuthorityList): string[] {
  const linesOf = ({ places, texts, onlyIn }: Row, layout: Section['layout']): string[] => {
    const files = places.map((place) => `  ${printable(place)}`);
    if (layout === 'beside')
      return [[...files, ...texts.map((text) => colors.dim(printable(text)))].join('  ')];
    const hosts = onlyIn ? colors.yellow(` (only in ${onlyIn})`) : '';
    return [
      ...files.map((file) => colors.dim(file) + hosts),
      ...(layout === 'wrapped' ? wrapped(texts.map(printable)) : texts.flatMap(ownLines)).map(
        (line) => `    ${line}`,
      ),
    ];
  };
  return [
    ...sectionsOf(list).flatMap(({ heading, rows, layout }) => [
      colors.bold(heading),
      ...rows.flatMap((row) => linesOf(row, layout)),
      '',
    ]),
    colors.bold(tally(list)),
  ];
}

export function listAsMarkdown(list: AuthorityList): string[] {
  const cells = sectionsOf(list).flatMap(({ heading, rows }) =>
    rows.map(({ places, texts, onlyIn = '' }, index) => [
      index === 0 ? heading : '',
      texts.map(code).join(', '),
      places.map(code).join(', '),
      onlyIn,
    ]),
  );
  return [tally(list), ...table(['Kind', 'What', 'Where', 'Only in'], cells)];
}

function sectionsOf(list: AuthorityList): Section[] {
  const refused = list.refused.map(({ path }) => ({ places: [path], texts: [] }));
  const sections: Section[] = [
    ...capabilitySections(list),
    { heading: REFUSED, rows: refused, layout: 'beside' },
    ...definitionSections(list),
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

function capabilitySections(list: AuthorityList): Section[] {
  const loaders = new Map<string, Set<string>>();
  for (const { path, hosts } of [...list.capabilities, ...list.definitions])
    loaders.set(path, new Set([...(loaders.get(path) ?? []), ...hosts]));

  const toRow = (alike: readonly ListedCapability[]): Row[] =>
    alike.slice(0, 1).map(({ path, line, hosts }) => ({
      places: [line === undefined ? path : `${path}:${line}`],
      texts: alike.map(({ text }) => text),
      ...(hosts.length < (loaders.get(path)?.size ?? 0) && { onlyIn: titlesOf(hosts) }),
    }));
  return Array.from(
    groupBy(withoutRefusedAsUnread(list), ({ kind }) => kind),
    ([kind, all]) => {
      const ofEachFile = [...groupBy(all, ({ path, hosts }) => `${path}\0${hosts}`).values()].flatMap(toRow);
      return {
        heading: HEADINGS[kind],
        rows: joinAlike(ofEachFile, kind === 'unread' ? NAMED_FILES : Number.POSITIVE_INFINITY),
        layout: kind === 'tool' || kind === 'permission' ? 'wrapped' : 'lines',
      };
    },
  );
}

/** The files with errors have a section of their own. */
function withoutRefusedAsUnread({ capabilities, refused }: AuthorityList): ListedCapability[] {
  const paths = new Set(refused.map(({ path }) => path));
  return capabilities.filter(({ kind, path }) => kind !== 'unread' || !paths.has(path));
}

/** Files that have the same texts share a row. */
function joinAlike(rows: readonly Row[], named: number): Row[] {
  return [...groupBy(rows, ({ texts, onlyIn }) => [onlyIn, ...texts].join('\0')).values()].flatMap(
    (alike) => {
      const all = alike.flatMap(({ places }) => places);
      const places =
        all.length > named ? [...all.slice(0, named), `and ${plural(all.length - named, 'more file')}`] : all;
      return alike.slice(0, 1).map((row) => ({ ...row, places }));
    },
  );
}

/** One for each set of hosts that load the same files. A file has each name under which one of them loads it. */
function definitionSections({ definitions }: AuthorityList): Section[] {
  const rows = Array.from(
    groupBy(definitions, ({ path }) => path),
    ([path, all]) => ({
      places: [path],
      texts: [...new Set(all.map(({ name }) => name))],
      titles: titlesOf(all.flatMap(({ hosts }) => hosts)),
    }),
  );
  return Array.from(
    groupBy(rows, ({ titles }) => titles),
    ([titles, alike]) => ({
      heading: titles
        ? `Skills, commands and agents, as read by ${titles}`
        : 'Files with a profile of your own',
      rows: alike,
      layout: 'beside',
    }),
  );
}

function titlesOf(names: readonly string[]): string {
  return inWords(HOSTS.flatMap(({ name, title }) => (names.includes(name) ? title : [])));
}

/** A script keeps its lines. The later ones are marked, so that none can pass for an entry of its own. */
function ownLines(text: string): string[] {
  const [first = '', ...later] = text.split(/(?:\r?\n)+/).map(printable);
  return [first, ...later.map((line) => `  | ${line}`)];
}

function wrapped(items: readonly string[]): string[] {
  const lines: string[] = [];
  for (const [index, item] of items.entries()) {
    const text = index < items.length - 1 ? `${item},` : item;
    const last = lines.at(-1);
    if (last === undefined || last.length + text.length >= LINE_WIDTH) lines.push(text);
    else lines[lines.length - 1] = `${last} ${text}`;
  }
  return lines;
}

function tally(list: AuthorityList): string {
  const files = (entries: readonly { readonly path: string }[]): number =>
    new Set(entries.map(({ path }) => path)).size;
  const shown = withoutRefusedAsUnread(list);
  const ofKind = (kind: ListedCapability['kind']): ListedCapability[] =>
    shown.filter((each) => each.kind === kind);
  const byKind = groupBy(list.definitions, ({ kind }) => NOUNS[kind ?? ''] ?? kind ?? 'file');
  const counts: (readonly [number, string])[] = [
    [ofKind('hook').length, 'hook'],
    [ofKind('server').length, 'server'],
    [ofKind('command').length, 'shell command'],
    [ofKind('permission').length, 'permission'],
    ...Array.from(byKind, ([kind, all]) => [files(all), kind] as const),
    [files(ofKind('unread')), 'unread file'],
  ];
  const found = counts.flatMap(([count, noun]) => (count > 0 ? plural(count, noun) : []));
  if (list.refused.length > 0) found.push(`${plural(list.refused.length, 'file')} with errors`);
  return `Found ${found.length > 0 ? inWords(found) : 'no hook, server, permission, skill or agent'}.`;
}
