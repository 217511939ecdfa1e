import { fieldsOf } from '../core/decoders/profile.js';
import type { Span, TextEdit } from '../core/diagnostics/fault.js';
import { inWords } from '../core/diagnostics/wording.js';
import { emptyDenial } from '../core/near-miss/denials.js';
import {
  type Item,
  judgeItems,
  placesOfItems,
  type ToolList,
  toolListsOf,
} from '../core/near-miss/tool-lists.js';
import { hasWildcard, isKnownTool, nearestName, startsLikeTool } from '../core/near-miss/tool-names.js';
import { agentWith } from '../hosts/claude/examples.js';
import type { Match } from '../hosts/fact.js';
import { HOSTS } from '../hosts/hosts.js';
import { type Reading, titleOf, versionedTitleOf } from '../hosts/reader.js';
import type { Rule } from '../hosts/rule.js';

export const unknownTool: Rule = {
  level: 'warning',
  summary: 'The host has no tool of this name',
  help: "The item grants nothing. It may be misspelled, retired, or another host's. Hosts add tools over time, so this is only a warning. The tools of MCP servers are not checked. The editor can remove the retired tools of a list.",
  expected: "one of the host's tools",
  when: (reading) => [
    ...toolListsOf(reading).flatMap((list) => retiredTools(list, reading)),
    ...judgeItems(reading, (item, list) => unknown(item, list, reading)),
  ],
  examples: () => ({
    bad: ['Teleport', 'Read, LS'].map((tools) => agentWith(`tools: ${tools}`)),
    good: agentWith('tools: Read'),
  }),
};

function retiredTools(list: ToolList, reading: Reading): Match[] {
  const { items, tools, key } = list;
  const isRetired = items.map(
    // A rule such as `MultiEdit(.env)` is better rewritten than removed, which `ineffective-rule` says.
    (item) =>
      tools.retired?.includes(item.tool) === true &&
      (item.specifier === undefined || !(list.denies || list.grants)),
  );
  if (!isRetired.includes(true)) return [];
  const names =
    tools.retired?.filter((name) => items.some(({ tool }, index) => isRetired[index] && tool === name)) ?? [];
  const places = placesOfItems(reading.text, list);
  const isOneEach = list.node.kind === 'list' && list.node.items.length === items.length;
  const edits = removal(isOneEach ? list.node.items : places, isRetired, reading.text);
  return [
    {
      at: places[isRetired.indexOf(true)] ?? list.node,
      field: key,
      message: `${titleOf(reading)} no longer has ${inWords(names, 'or')}.`,
      remedy: `Remove ${names.length === 1 ? 'it' : 'them'} from "${key}".`,
      suggestion: edits && { title: `Remove ${inWords(names)}`, edits },
    },
  ];
}

/** Each item goes with the separator after it, or at the end of the list with the one before it. */
function removal(
  places: readonly Span[],
  isRemoved: readonly boolean[],
  text: string,
): TextEdit[] | undefined {
  const lastKept = isRemoved.lastIndexOf(false);
  const areApart =
    places.length === isRemoved.length &&
    places.every((place, index) => place.start >= (places[index - 1]?.end ?? 0));
  if (lastKept === -1 || !areApart) return undefined;
  const edits = places.flatMap((place, index) => {
    const span =
      index < lastKept
        ? { start: place.start, end: places[index + 1]?.start ?? 0 }
        : { start: places[index - 1]?.end ?? 0, end: place.end };
    return isRemoved[index] ? [{ ...span, text: '' }] : [];
  });
  // A comment or an odd quote between two items would go with them.
  const isSafe = ({ start, end }: Span): boolean =>
    /^[^#"']*(("[^"#]*"|'[^'#]*')[^#"']*)?$/.test(text.slice(start, end));
  return edits.every(isSafe) ? edits : undefined;
}

function unknown(
  item: Item,
  list: ToolList,
  reading: Reading,
): (Match & { readonly meant?: string | undefined }) | undefined {
  const { text, tool, isRule } = item;
  const { tools, denies } = list;
  if (!tools.names || (isRule && isKnownTool(tool, tools)) || tools.retired?.includes(tool)) return undefined;
  // `ineffective-rule` and `denies-nothing` report these.
  if (text.startsWith('(') || emptyDenial(item, list)) return undefined;
  if (hasWildcard(tool) && (!tools.wildcards || startsLikeTool(tool, tools))) return undefined;

  const effect = `it ${denies ? 'denies' : 'grants'} nothing`;
  if (!isRule && /[()]/.test(text)) {
    return {
      expected: 'a tool, or a tool and a pattern in parentheses',
      message: `This is not of the form Tool or Tool(pattern), so ${effect}.`,
      remedy: 'Balance its parentheses. In a list in brackets, quote a rule that holds a comma.',
    };
  }
  const host = titleOf(reading);
  const meant = nearestName(tool, tools);
  const owner = meant ? undefined : ownerOf(tool);
  return {
    ...(meant && { expected: `the tool to be spelled "${meant}"` }),
    message: owner
      ? `This is a tool of ${owner}, not of ${host}, so ${effect}.`
      : `${versionedTitleOf(reading)} has no tool of this name, so ${effect}.`,
    remedy: meant ? `Change it to ${meant}.` : `Remove it, or name one of the tools of ${host}.`,
    meant,
  };
}

let owners: ReadonlyMap<string, string> | undefined;

/** The title of a host that has this tool. A list that takes any name still suggests the usual ones. */
function ownerOf(tool: string): string | undefined {
  owners ??= new Map(
    HOSTS.flatMap(({ title, readers }) =>
      readers
        .flatMap(({ profile }) => [...fieldsOf(profile).values()])
        .flatMap(({ meaning: { tools, suggestions = [] } }) => (tools ? (tools.names ?? suggestions) : []))
        .map((name) => [name, title] as const),
    ),
  );
  return owners.get(tool);
}
