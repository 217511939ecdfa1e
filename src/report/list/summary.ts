// The rows with which `list` opens: what happens without anybody being asked.
import { inWords, plural } from '../../core/diagnostics/wording.js';
import { groupBy } from '../../core/group-by.js';
import type { Ability, Level, ListedCapability, SummaryRow } from './listed.js';

const NAMED_ENTRIES = 3;
const NAME_LENGTH = 40;

const NOUNS: Partial<Record<ListedCapability['kind'], string>> = { unread: 'unread program' };

export function may(
  { abilities }: Pick<ListedCapability, 'abilities'>,
  ability: Ability,
  ...levels: readonly Level[]
): boolean {
  return abilities.some((each) => each.ability === ability && levels.includes(each.level));
}

export function summaryOf(capabilities: readonly ListedCapability[]): SummaryRow[] {
  const automatic = capabilities.filter((each) => may(each, 'by-itself', 'unprompted'));
  const anyCommand = capabilities.filter((each) => may(each, 'command', 'unprompted'));
  // An entry that may run any command can do all the rest too, and is not named again.
  const others = (ability: Ability): ListedCapability[] =>
    capabilities.filter(
      (each) => may(each, ability, 'unprompted', 'limited') && !may(each, 'command', 'unprompted'),
    );
  const isComplete = !capabilities.some(({ kind }) => kind === 'unread' || kind === 'plugin');
  const nothing = isComplete ? 'nothing' : 'nothing in what could be read';
  const someCommands = others('command').filter(({ kind }) => kind === 'permission');
  // We do not read what a command does, so any of them may write and connect.
  const byCommands =
    automatic.length + anyCommand.length + someCommands.length > 0 ? ['whatever its commands do'] : [];

  const row = (
    id: SummaryRow['id'],
    title: string,
    entries: readonly ListedCapability[],
    implied: readonly string[] = [],
  ): SummaryRow => {
    const own = entries.length > 0 ? [`${inWords(phrasesOf(entries))}, in ${placesOf(entries)}`] : [];
    return { id, title, count: entries.length, text: [...own, ...implied].join(', and ') || nothing };
  };
  return [
    row('by-itself', 'Runs by itself', automatic),
    row('any-command', 'May run any command', anyCommand),
    row(
      'some-commands',
      'May run some commands',
      someCommands,
      someCommands.length === 0 && anyCommand.length > 0 ? ['nothing more'] : [],
    ),
    row('write', 'May write files', others('write'), byCommands),
    row('network', 'May reach the network', others('network'), byCommands),
  ];
}

/** What runs by itself is counted, and the commonest grants are named. */
function phrasesOf(entries: readonly ListedCapability[]): string[] {
  const automatic = entries.filter((each) => may(each, 'by-itself', 'unprompted'));
  const counts = Array.from(
    groupBy(automatic, ({ kind }) => NOUNS[kind] ?? kind),
    ([noun, all]) => plural(all.length, noun),
  );
  const grants = entries.filter((each) => !may(each, 'by-itself', 'unprompted'));
  const names = [...groupBy(grants, ({ text }) => text)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([text]) =>
      text.length > NAME_LENGTH ? `${text.slice(0, NAME_LENGTH - 1).toWellFormed()}…` : text,
    );
  const rest = names.length - NAMED_ENTRIES;
  return [...counts, ...names.slice(0, NAMED_ENTRIES), ...(rest > 0 ? [`${rest} more`] : [])];
}

function placesOf(entries: readonly ListedCapability[]): string {
  const paths = [...new Set(entries.map(({ path }) => path))];
  return paths.length === 1 ? paths.join() : plural(paths.length, 'file');
}
