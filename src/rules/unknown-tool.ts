import { fieldsOf } from '../core/decoders/profile.js';
import { emptyDenial } from '../core/near-miss/denials.js';
import { type Item, judgeItems, type Objection, type ToolList } from '../core/near-miss/tool-lists.js';
import { hasWildcard, isKnownTool, nearestName, startsLikeTool } from '../core/near-miss/tool-names.js';
import { HOSTS } from '../hosts/hosts.js';
import type { Rule } from './rule.js';

export const unknownTool: Rule = {
  code: 'unknown-tool',
  level: 'warning',
  summary: 'The host has no tool of this name',
  help: "The item gives nothing. It may be misspelled, retired, or another host's. Hosts gain tools, so this is only a warning, and the tools of servers are never unknown.",
  file: (analysis) => judgeItems(analysis, unknown),
};

function unknown(item: Item, list: ToolList): Objection | undefined {
  const { text, tool, isRule } = item;
  const { tools, denies } = list;
  if (!tools.names || (isRule && isKnownTool(tool, tools))) return undefined;
  // Other rules speak of these.
  if (text.startsWith('(') || emptyDenial(item, list)) return undefined;
  if (hasWildcard(tool) && (!tools.wildcards || startsLikeTool(tool, tools))) return undefined;

  const effect = `The item ${denies ? 'denies' : 'gives'} nothing.`;
  if (!isRule && /[()]/.test(text)) {
    const hint = `${effect} Balance its parentheses. In a list in brackets, quote a rule that holds a comma.`;
    return { expected: 'a tool, or a tool and a pattern in parentheses', hint };
  }
  const meant = nearestName(tool, tools);
  if (meant) return { expected: `the tool to be spelled "${meant}"`, hint: effect, meant };

  const retired = tools.retired?.find((name) => name === tool);
  const owner = ownerOf(tool);
  const cause = retired
    ? `${retired} is retired.`
    : owner
      ? `It is a tool of ${owner}.`
      : 'No tool of this name is known.';
  return { expected: "one of the host's tools", hint: `${cause} ${effect}` };
}

let owners: ReadonlyMap<string, string> | undefined;

/** The title of a host that has this tool. A list that takes any name still suggests the usual ones. */
function ownerOf(tool: string): string | undefined {
  owners ??= new Map(
    HOSTS.flatMap(({ title, readings }) =>
      readings
        .flatMap(({ profile }) => [...fieldsOf(profile).values()])
        .flatMap(({ meaning: { tools, suggestions = [] } }) => (tools ? (tools.names ?? suggestions) : []))
        .map((name) => [name, title] as const),
    ),
  );
  return owners.get(tool);
}
