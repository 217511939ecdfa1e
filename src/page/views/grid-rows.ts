// Arranges what the engine lists as one row for each file.
import {
  ABILITIES,
  type Ability,
  type AuthorityList,
  type Finding,
  LEVELS,
  type Level,
  type ListedCapability,
} from '../../index.js';

function keysOf<Key extends string>(table: Readonly<Record<Key, string>>): Key[] {
  return Object.keys(table).filter((key): key is Key => key in table);
}

export const COLUMNS = keysOf(ABILITIES);
const MOST_TO_LEAST = keysOf(LEVELS);

interface ListedFile {
  readonly path: string;
  readonly names: Set<string>;
  readonly kinds: Set<string>;
  readonly hosts: Set<string>;
  readonly capabilities: ListedCapability[];
  readonly findings: Finding[];
}

export interface Row extends ListedFile {
  /** One for each of `COLUMNS`. */
  readonly cells: readonly (Cell | undefined)[];
}

interface Cell {
  readonly level: Level;
  /** Those that give the most come first. */
  readonly capabilities: readonly ListedCapability[];
}

/** With a `host`, only what is true of that host. The rows that may do the most come first. */
export function rowsOf(list: AuthorityList, findings: readonly Finding[], host: string): Row[] {
  const isWanted = ({ hosts }: { readonly hosts: readonly string[] }): boolean =>
    host === '' || hosts.includes(host);
  const rows = new Map<string, ListedFile>();
  const rowAt = (path: string, hosts: readonly string[]): ListedFile => {
    const row = rows.get(path) ?? {
      path,
      names: new Set(),
      kinds: new Set(),
      hosts: new Set(),
      capabilities: [],
      findings: [],
    };
    rows.set(path, row);
    for (const name of hosts) row.hosts.add(name);
    return row;
  };

  for (const { path, hosts, name, kind } of list.definitions.filter(isWanted)) {
    const row = rowAt(path, hosts);
    row.names.add(name);
    if (kind) row.kinds.add(kind);
  }
  for (const each of list.capabilities.filter(isWanted))
    rowAt(each.path, each.hosts).capabilities.push({ ...each, abilities: each.abilities.filter(isWanted) });
  for (const each of findings.filter(isWanted)) rowAt(each.source, each.hosts).findings.push(each);

  return [...rows.values()]
    .map((row) => ({ ...row, cells: COLUMNS.map((ability) => cellOf(row, ability)) }))
    .sort((a, b) => weightOf(b.cells) - weightOf(a.cells) || (a.path < b.path ? -1 : 1));
}

function cellOf({ capabilities }: ListedFile, ability: Ability): Cell | undefined {
  const giving = (level: Level): ListedCapability[] =>
    capabilities.filter(({ abilities }) =>
      abilities.some((each) => each.ability === ability && each.level === level),
    );
  const level = MOST_TO_LEAST.find((each) => giving(each).length > 0);
  return level && { level, capabilities: [...new Set(MOST_TO_LEAST.flatMap(giving))] };
}

/** One cell of a higher level outweighs any number of a lower one, and an earlier column outweighs all later ones. */
function weightOf(cells: readonly (Cell | undefined)[]): number {
  const digits = MOST_TO_LEAST.flatMap((level) => cells.map((cell) => Number(cell?.level === level)));
  return Number.parseInt(digits.join(''), 2);
}
