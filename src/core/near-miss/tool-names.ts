// Looks a name up in a host's table of tools, exactly or as a misspelling.
import type { ToolTable } from '../decoders/meaning.js';
import { isOneEditApart } from './distance.js';

/** A shorter name is one edit from too many words. */
const MIN_LENGTH_FOR_TYPOS = 3;

export function hasWildcard(name: string): boolean {
  return /[*?]/.test(name);
}

export function isKnownTool(name: string, { names, aliases, serverTool }: ToolTable): boolean {
  return Boolean(names?.includes(name) || aliases?.has(name) || serverTool?.test(name));
}

/** Whether the name has a wildcard that this list does not support, and so matches literally. */
export function isIdleWildcard(name: string, { wildcards }: ToolTable): boolean {
  return hasWildcard(name) && wildcards?.test(name) === false;
}

/** Whether the text before the first wildcard starts the name of a tool. */
export function startsLikeTool(name: string, { names = [], serverTool }: ToolTable): boolean {
  const [start = ''] = name.split(/[*?]/, 1);
  return serverTool?.test(name) || names.some((known) => known.startsWith(start));
}

/** The name in the table that an unknown one misses by case, by punctuation or by one edit. A retired name is no misspelling. */
export function nearestName(name: string, { names = [], aliases, retired }: ToolTable): string | undefined {
  const typed = bare(name);
  if (retired?.some((old) => bare(old) === typed)) return undefined;
  const spellings = spellingsOf(names, aliases);
  const isNear = (known: string): boolean =>
    known.length >= MIN_LENGTH_FOR_TYPOS && isOneEditApart(typed, known);
  return spellings.get(spellings.has(typed) ? typed : ([...spellings.keys()].find(isNear) ?? typed));
}

const spellingsByNames = new WeakMap<readonly string[], ReadonlyMap<string, string>>();

function spellingsOf(names: readonly string[], aliases: ToolTable['aliases']): ReadonlyMap<string, string> {
  const spellings =
    spellingsByNames.get(names) ??
    new Map([...names, ...(aliases?.keys() ?? [])].map((name) => [bare(name), name]));
  spellingsByNames.set(names, spellings);
  return spellings;
}

function bare(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
