// Lists of tools are sets. No pattern is taken to cover another: only a whole tool covers its own patterns.
import { parseToolRule } from '../../grammar/tool-rule.js';
import type { ToolTable } from '../core/decoders/meaning.js';
import { hasWildcard, isIdleWildcard } from '../core/near-miss/tool-names.js';
import { uniqueBy } from '../core/unique-by.js';
import { matchesWildcards } from '../core/wildcards.js';

type List = readonly string[];
type Tools = ToolTable | undefined;

/** Each of these is tried on every item. Past that many, the rest are not counted on to deny anything. */
const MAX_WIDE_DENIALS = 50;

/** `Bash(git *)` gives `Bash`. */
export function toolOf(item: string): string {
  return item.replace(/\(.*/s, '');
}

/** One spelling for all the ways to write a rule that the host takes as equal. */
export function plainRule(item: string, tools: Tools): string {
  const tool = toolOf(item);
  const renamed = (tools?.aliases?.get(tool) ?? tool) + item.slice(tool.length);
  return tools?.plainSpelling?.(renamed) ?? renamed;
}

/** The items of `list` that `other` lacks, each once. */
export function missingFrom(other: List, list: List, tools?: Tools): string[] {
  const spelling = (item: string): string => plainRule(item, tools);
  const held = new Set(other.map(spelling));
  return uniqueBy(list, spelling).filter((item) => !held.has(spelling(item)));
}

/** As in .gitignore, a pattern that starts with `!` may make an exception to the items before it. */
export function isException(item: string): boolean {
  return /^(\w+\()?!/.test(item);
}

/** Whether one of the items reaches past `list`. `takesPatterns` says for which tools a pattern means less than the tool. */
export function exceeds(
  items: List,
  list: List,
  tools: Tools,
  takesPatterns: (tool: string) => boolean,
): boolean {
  const held = new Set(list.map((item) => plainRule(item, tools)));
  return items
    .flatMap((item) => withReach(item, tools))
    .some((item) => {
      const tool = parseToolRule(plainRule(item, tools))?.tool;
      const server = item === tool ? serverOf(item, tools) : undefined;
      if (server && held.has(server)) return false;
      return tool === undefined || !held.has(tool) || !takesPatterns(tool);
    });
}

/** Gives a test of whether the denials take away all that an item would give. In doubt they do not. */
export function deniedBy(denials: List, tools: Tools): (item: string) => boolean {
  if (denials.length === 0) return () => false;
  const exact = new Set(denials.map((item) => plainRule(item, tools)));
  const wide = [...exact]
    .filter((name) => name === toolOf(name) && hasWildcard(name))
    .filter((name) => name === '*' || (tools?.wildcards && !isIdleWildcard(name, tools)))
    .slice(0, MAX_WIDE_DENIALS);
  return (item) => {
    const rule = plainRule(item, tools);
    const tool = toolOf(rule);
    const whole = [serverOf(tool, tools), tools?.patternsSpread?.includes(tool) ? rule : tool];
    return (
      [rule, ...whole].some((name) => name !== undefined && exact.has(name)) ||
      (tool.length < 256 && wide.some((name) => matchesWildcards(name, tool)))
    );
  };
}

/** Gives a test of whether the items may give some of a tool. In doubt they do, so its letter case does not count. */
export function offeredBy(items: List, tools: Tools): (tool: string) => boolean {
  const nameOf = (item: string): string => toolOf(plainRule(item, tools)).toLowerCase();
  const names = items
    .filter((item) => !namesNoTool(toolOf(item), tools))
    .flatMap((item) => withReach(item, tools))
    .map(nameOf);
  if (names.length > 1000) return () => true;
  return (tool) => {
    const wanted = nameOf(spelledAsHost(tool, tools));
    return names.some((name) => name === wanted || includes(name, wanted) || includes(wanted, name));
  };
}

/** `bash` gives `Bash`, if the host's table has that. */
export function spelledAsHost(name: string, tools: Tools): string {
  const known = [...(tools?.names ?? []), ...(tools?.aliases?.keys() ?? [])];
  return known.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;
}

/** The name that stands for all the tools of this tool's server, if the host has one. */
function serverOf(tool: string, tools: Tools): string | undefined {
  return tools?.wholeServer?.exec(tool)?.[0];
}

/** The item, and the same pattern for any other tool that it reaches. */
function withReach(item: string, tools: Tools): string[] {
  const tool = toolOf(item);
  const other = item === tool ? undefined : tools?.patternsReach?.get(tool);
  return other === undefined ? [item] : [item, other + item.slice(tool.length)];
}

function namesNoTool(name: string, tools: Tools): boolean {
  return tools !== undefined && (isIdleWildcard(name, tools) || spelledAsHost(name, tools) !== name);
}

/** A wildcard, a server or a set of tools stands for each tool in it. */
function includes(wide: string, narrow: string): boolean {
  const star = wide.search(/[*?]/);
  return star === -1
    ? narrow.startsWith(`${wide}__`) || narrow.startsWith(`${wide}/`)
    : narrow.startsWith(wide.slice(0, star));
}
