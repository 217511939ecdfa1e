// What `list` prints for people: the riskiest kinds first, and each kind by file.
import { cut } from '../../authority/values.js';
import { printable } from '../../core/diagnostics/format.js';
import { plural } from '../../core/diagnostics/wording.js';
import { groupBy } from '../../core/group-by.js';
import type { AuthorityList, ListedCapability } from '../../engine/list.js';
import { HOSTS } from '../../hosts/hosts.js';
import { colors } from './colors.js';
import { code, table } from './markdown.js';

const HEADINGS: Readonly<Record<ListedCapability['kind'], string>> = {
  hook: 'Hooks, which run by themselves',
  server: 'Servers, which start by themselves',
  command: 'Commands that run without a prompt',
  plugin: 'Plugins that are installed from elsewhere',
  permission: 'Allowed without a prompt',
  mode: 'Modes',
  setting: 'Other settings',
  tool: 'Tools that each agent can use',
  unread: 'Not read, so they may do more',
};

const REFUSED = 'Files with errors, which "check" explains';

/** Of files that are unread for one reason, a reader needs only a few. */
const NAMED_FILES = 10;

/** Some capabilities of one kind, that one file has in the same hosts. */
interface Row {
  readonly places: readonly string[];
  /** Empty if they hold in every host that loads the file. */
  readonly hosts: string;
  readonly texts: readonly string[];
}

export function listAsText(list: AuthorityList): string[] {
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length === 0 ? [] : [colors.bold(heading), ...lines, ''];
  const linesOf = (kind: ListedCapability['kind'], { places, hosts, texts }: Row): string[] => {
    const [shown, where] = [
      texts.map(printable),
      `  ${places.map(printable).join('\n    ')}${hosts && colors.dim(` (${hosts})`)}`,
    ];
    if (kind === 'unread') return [`  ${shown.join(' ')}`, `  ${where}`];
    return kind === 'tool'
      ? [`${where}: ${shown.join(', ')}`]
      : [where, ...shown.map((text) => `    ${text}`)];
  };
  const definitions = definitionsOf(list).map(
    ({ name, path, hosts }) =>
      `  ${printable(cut(name))} ${colors.dim(`${printable(path)}${hosts && ` (${hosts})`}`)}`,
  );
  return [
    ...rowsByKind(list).flatMap(([kind, rows]) =>
      section(
        HEADINGS[kind],
        rows.flatMap((row) => linesOf(kind, row)),
      ),
    ),
    ...section(
      REFUSED,
      list.refused.map(({ path }) => `  ${printable(path)}`),
    ),
    ...section('Definitions', definitions),
    colors.bold(tally(list)),
  ];
}

export function listAsMarkdown(list: AuthorityList): string[] {
  const rows = [
    ...rowsByKind(list).flatMap(([kind, ofKind]) =>
      ofKind.map(({ places, hosts, texts }) => [
        HEADINGS[kind],
        texts.map(code).join(', '),
        places.map(code).join(', '),
        hosts,
      ]),
    ),
    ...list.refused.map(({ path }) => [REFUSED, '', code(path), '']),
    ...definitionsOf(list).map(({ name, path, hosts }) => ['Definition', code(name), code(path), hosts]),
  ];
  return [tally(list), ...table(['Kind', 'What', 'File', 'Hosts'], rows)];
}

function rowsByKind({ capabilities, definitions }: AuthorityList): [ListedCapability['kind'], Row[]][] {
  const loaders = new Map<string, Set<string>>();
  for (const { path, hosts } of [...capabilities, ...definitions])
    loaders.set(path, new Set([...(loaders.get(path) ?? []), ...hosts]));

  const toRow = (alike: readonly ListedCapability[]): Row[] =>
    alike.slice(0, 1).map(({ path, line, hosts }) => ({
      places: [line === undefined ? path : `${path}:${line}`],
      hosts: hosts.length < (loaders.get(path)?.size ?? 0) ? `only in ${titlesOf(hosts)}` : '',
      texts: alike.map(({ text }) => text),
    }));
  const toUnreadRow = ([text, alike]: [string, ListedCapability[]]): Row => {
    const more = alike.length > NAMED_FILES ? [`and ${plural(alike.length - NAMED_FILES, 'more file')}`] : [];
    return {
      places: [...alike.slice(0, NAMED_FILES).map(({ path }) => path), ...more],
      hosts: '',
      texts: [text],
    };
  };
  return Array.from(
    groupBy(capabilities, ({ kind }) => kind),
    ([kind, all]) => [
      kind,
      kind === 'unread'
        ? Array.from(
            groupBy(all, ({ text }) => text),
            toUnreadRow,
          )
        : [...groupBy(all, ({ path, hosts }) => `${path} ${hosts}`).values()].flatMap(toRow),
    ],
  );
}

/** Each name of a file once, with the hosts that load it under that name. */
function definitionsOf({ definitions }: AuthorityList): { name: string; path: string; hosts: string }[] {
  return [...groupBy(definitions, ({ path, name }) => `${path}\0${name}`).values()].flatMap((alike) =>
    alike
      .slice(0, 1)
      .map(({ name, path }) => ({ name, path, hosts: titlesOf(alike.flatMap(({ hosts }) => hosts)) })),
  );
}

function titlesOf(names: readonly string[]): string {
  return HOSTS.flatMap(({ name, title }) => (names.includes(name) ? title : [])).join(', ');
}

function tally(list: AuthorityList): string {
  const counts = (['hook', 'server', 'command'] as const).map((kind) =>
    plural(list.capabilities.filter((each) => each.kind === kind).length, kind),
  );
  return `${[plural(definitionsOf(list).length, 'definition'), ...counts].join(', ')}. ${plural(list.refused.length, 'file')} with errors.`;
}
