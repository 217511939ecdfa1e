// The list as people read it: the riskiest kinds first, and each kind by file.
import { inWords, plural } from '../../core/diagnostics/wording.js';
import { groupBy } from '../../core/group-by.js';
import { uniqueBy } from '../../core/unique-by.js';
import { HOSTS } from '../../hosts/hosts.js';
import type { AuthorityList, ListedCapability } from './listed.js';
import { may } from './summary.js';

type SectionKind = Exclude<ListedCapability['kind'], 'denial'>;

const HEADINGS: Readonly<Record<SectionKind, string>> = {
  hook: 'Hooks, which run by themselves',
  server: 'Servers, which start by themselves',
  command: 'Commands and programs that run without a prompt',
  permission: 'Allowed without a prompt, and denied',
  mode: 'Modes',
  tool: 'Tools that each agent can use',
  setting: 'Other settings',
  plugin: 'Plugins that come from elsewhere, and were not read',
  unread: 'Not read, so they may do more',
};

const UNFOLLOWED = 'Files whose commands may run other code, which is not followed';
const REFUSED = 'Files with errors, which a host may read differently ("check" says why)';

/** For the kinds of definition whose own name is not enough. */
const NOUNS: Readonly<Record<string, string>> = {
  command: 'slash command',
  instructions: 'instructions file',
};

export interface Section {
  readonly heading: string;
  readonly rows: readonly Row[];
  /** Whether a row's texts stand below its files, one to a line or several, or beside its one file. */
  readonly layout: 'lines' | 'wrapped' | 'beside';
  /** It says what can run or be used, so it gets more of the room. */
  readonly isRisky: boolean;
}

/** Some files, and what each of them has. */
export interface Row {
  readonly places: readonly string[];
  readonly groups: readonly Group[];
  /** The hosts in which the texts hold, if those are not all that load the file. */
  readonly onlyIn?: string;
}

export interface Group {
  readonly label?: 'any command' | 'denied' | 'always asks' | undefined;
  readonly entries: readonly { readonly text: string; readonly isPrompt?: boolean }[];
}

export function sectionsOf(list: AuthorityList): Section[] {
  const sections: Section[] = [
    ...capabilitySections(list),
    fileSection(UNFOLLOWED, list.unfollowed),
    fileSection(REFUSED, list.refused),
    definitionSection(list),
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

function fileSection(heading: string, files: readonly { readonly path: string }[]): Section {
  return {
    heading,
    rows: files.map(({ path }) => ({ places: [path], groups: [] })),
    layout: 'beside',
    isRisky: false,
  };
}

function capabilitySections(list: AuthorityList): Section[] {
  const loaders = new Map<string, Set<string>>();
  for (const { path, hosts } of [...list.capabilities, ...list.definitions])
    loaders.set(path, new Set([...(loaders.get(path) ?? []), ...hosts]));

  const toRow = (alike: readonly ListedCapability[]): Row[] =>
    alike.slice(0, 1).map(({ path, line, part, hosts }) => ({
      places: [`${path}${line === undefined ? '' : `:${line}`}${part === undefined ? '' : ` (${part})`}`],
      groups: Array.from(groupBy(alike, labelOf), ([label, all]) => ({
        label,
        entries: all.map((each) => ({ text: each.text, isPrompt: isPrompt(each) })),
      })),
      ...(hosts.length < (loaders.get(path)?.size ?? 0) && { onlyIn: titlesOf(hosts) }),
    }));
  const kindOf = ({ kind }: ListedCapability): SectionKind => (kind === 'denial' ? 'permission' : kind);
  return Array.from(groupBy(withoutRefusedAsUnread(list), kindOf), ([kind, all]) => ({
    heading: HEADINGS[kind],
    rows: joinAlike(
      [...groupBy(all, ({ path, part, hosts }) => `${path}\0${part}\0${hosts}`).values()].flatMap(toRow),
    ),
    layout: kind === 'tool' || kind === 'permission' ? 'wrapped' : 'lines',
    isRisky: ['hook', 'server', 'command', 'permission', 'mode'].includes(kind),
  }));
}

function labelOf(capability: ListedCapability): Group['label'] {
  if (capability.kind === 'denial') return capability.asks ? 'always asks' : 'denied';
  return may(capability, 'command', 'unprompted') ? 'any command' : undefined;
}

/** A handler that also has a command is not cut, since the host may run that. */
function isPrompt(capability: ListedCapability): boolean {
  return 'prompt' in capability && capability.command === undefined && capability.url === undefined;
}

/** The files with errors have a section of their own. */
function withoutRefusedAsUnread({ capabilities, refused }: AuthorityList): ListedCapability[] {
  const paths = new Set(refused.map(({ path }) => path));
  return capabilities.filter(({ kind, path }) => kind !== 'unread' || !paths.has(path));
}

/** Files that have the same texts share a row. */
function joinAlike(rows: readonly Row[]): Row[] {
  return [...groupBy(rows, ({ groups, onlyIn }) => JSON.stringify([onlyIn, groups])).values()].flatMap(
    (alike) => alike.slice(0, 1).map((row) => ({ ...row, places: alike.flatMap(({ places }) => places) })),
  );
}

/** A file has each name under which a host loads it. */
function definitionSection({ definitions }: AuthorityList): Section {
  const titles = titlesOf(definitions.flatMap(({ hosts }) => hosts));
  const rows = Array.from(
    groupBy(definitions, ({ path }) => path),
    ([path, all]): Row => {
      const own = titlesOf(all.flatMap(({ hosts }) => hosts));
      const entries = uniqueBy(all, ({ name }) => name).map(({ name }) => ({ text: name }));
      return { places: [path], groups: [{ entries }], ...(own !== titles && { onlyIn: own || 'no host' }) };
    },
  );
  const heading = `Skills, commands and agents${titles && `, as read by ${titles}`}`;
  return { heading, rows, layout: 'beside', isRisky: false };
}

function titlesOf(names: readonly string[]): string {
  return inWords(HOSTS.flatMap(({ name, title }) => (names.includes(name) ? title : [])));
}

export function tally(list: AuthorityList): string {
  const files = (entries: readonly { readonly path: string }[]): number =>
    new Set(entries.map(({ path }) => path)).size;
  const shown = withoutRefusedAsUnread(list);
  const ofKind = (kind: ListedCapability['kind']): ListedCapability[] =>
    shown.filter((each) => each.kind === kind);
  const byKind = groupBy(list.definitions, ({ kind }) => NOUNS[kind ?? ''] ?? kind ?? 'file');
  const counts: (readonly [number, string])[] = [
    ...(['hook', 'server', 'command', 'permission', 'denial'] as const).map(
      (kind) => [ofKind(kind).length, kind] as const,
    ),
    ...Array.from(byKind, ([kind, all]) => [files(all), kind] as const),
    [ofKind('plugin').length, 'remote plugin'],
    [files(ofKind('unread')), 'unread file'],
  ];
  const found = counts.flatMap(([count, noun]) => (count > 0 ? plural(count, noun) : []));
  if (list.refused.length > 0) found.push(`${plural(list.refused.length, 'file')} with errors`);
  return `Found ${found.length > 0 ? inWords(found) : 'no hook, server, permission, skill or agent'}.`;
}
