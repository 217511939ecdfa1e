// Lists of tools are sets. No pattern is taken to cover another: only a whole tool covers its own patterns.
import { parseToolRule } from '../../grammar/tool-rule.js';
import type { ToolTable } from '../core/decoders/meaning.js';
import { type Difference, itemsChanged } from './change.js';

type List = readonly string[];

/** `Bash(git *)` gives `Bash`. */
export function toolOf(item: string): string {
  return item.replace(/\(.*/s, '');
}

/** The same for all the spellings of one rule. */
export function identityOf(item: string, tools: ToolTable | undefined): string {
  const tool = toolOf(item);
  const renamed = (tools?.aliases?.get(tool) ?? tool) + item.slice(tool.length);
  return tools?.plainSpelling?.(renamed) ?? renamed;
}

/** The item, and the same pattern for any other tool that it reaches. */
export function withReach(item: string, tools: ToolTable | undefined): string[] {
  const tool = toolOf(item);
  const other = item === tool ? undefined : tools?.patternsReach?.get(tool);
  return other === undefined ? [item] : [item, other + item.slice(tool.length)];
}

export function compareGrants(before: List, after: List, tools?: ToolTable): Difference | undefined {
  return compareOffers(before, after, tools, () => true, 'grants');
}

export function compareAllowLists(
  before: List | undefined,
  after: List | undefined,
  tools?: ToolTable,
): Difference | undefined {
  if (before && after) {
    return compareOffers(before, after, tools, (tool) => tools?.limitable?.includes(tool), 'allows');
  }
  if (after) return { effect: 'narrows', how: 'A new list bars all else.', after };
  const all = tools ? 'every tool' : 'everything';
  return before && { effect: 'widens', how: `No list applies any more, so it gets ${all}.`, before };
}

export function compareDenyLists(before: List, after: List, tools?: ToolTable): Difference | undefined {
  const items = itemsChanged(before, after, (item) => identityOf(item, tools));
  if (items.removed) return { effect: 'widens', how: 'It no longer denies all that it did.', ...items };
  return items.added && { effect: 'narrows', how: 'It denies more.', ...items };
}

function compareOffers(
  before: List,
  after: List,
  tools: ToolTable | undefined,
  takesPatterns: (tool: string) => boolean | undefined,
  verb: string,
): Difference | undefined {
  const identify = (item: string): string => identityOf(item, tools);
  const exceeds = (items: List = [], list: List): boolean => {
    const held = new Set(list.map(identify));
    return items
      .flatMap((item) => withReach(item, tools))
      .some((item) => {
        const tool = parseToolRule(identify(item))?.tool;
        return tool === undefined || !held.has(tool) || !takesPatterns(tool);
      });
  };
  const items = itemsChanged(before, after, identify);
  if (exceeds(items.added, before)) return { effect: 'widens', how: `It ${verb} more.`, ...items };
  return exceeds(items.removed, after) ? { effect: 'narrows', how: `It ${verb} less.`, ...items } : undefined;
}
