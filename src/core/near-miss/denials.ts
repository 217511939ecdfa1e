import type { ToolTable } from '../decoders/meaning.js';
import type { Decoded } from '../decoders/sections.js';
import type { Fault } from '../diagnostics/fault.js';
import { type Item, judgeItems, type Objection, type ToolList } from './tool-lists.js';
import { hasWildcard, isIdleWildcard, isKnownTool, nearestName } from './tool-names.js';

const EXACT = 'This denies nothing, because the host compares names exactly.';

/** Finds the denials that were meant for a tool, and match none. */
export function findEmptyDenials(decoded: Decoded): Fault[] {
  const problems = judgeItems(decoded, emptyDenial);
  for (const section of decoded.sections) {
    for (const { key } of section.node.pairs) {
      problems.push(...(section.fields.get(key)?.meaning.findEmptyDenials?.(section, key) ?? []));
    }
  }
  return problems.map((problem) => ({
    expected: 'the name of a tool',
    ...problem,
    code: 'denies-nothing',
    loses: 'restriction',
  }));
}

export function emptyDenial(
  { text, tool, isRule }: Item,
  { tools, denies }: Pick<ToolList, 'tools' | 'denies'>,
): Objection | undefined {
  // In `Bash (rm *)`, the item `Bash` already denies the whole tool, so the stray pattern loses no restriction.
  if (!denies || text.startsWith('(')) return undefined;
  if (isRule && isIdleWildcard(tool, tools)) {
    return {
      expected: 'a name without this wildcard',
      message: 'This denies nothing, because the host does not expand this wildcard here.',
      hint: 'Name each tool or server.',
    };
  }
  const isPossible = isRule && couldBeName(tool, tools);
  if (isPossible && (hasWildcard(tool) || isKnownTool(tool, tools))) return undefined;

  const meant = isRule && tools.names ? nearestName(tool, tools) : undefined;
  if (meant)
    return { expected: `the tool to be spelled "${meant}"`, message: EXACT, hint: `Write ${meant}.`, meant };
  if (isPossible && tools.serverTool?.test(tool.toLowerCase())) {
    return {
      expected: "the prefix of a server's tool in lower case",
      message: EXACT,
      hint: 'Start it with mcp__.',
    };
  }
  if (isPossible) return undefined;
  return {
    expected: "only characters that a tool's name can have",
    message: 'This denies nothing, because no tool has such a name.',
    hint: 'Write one Tool or Tool(pattern) in each item. Look for curly quotes, stray spaces and invisible characters.',
  };
}

/** A server's tool, or one of a host whose tools we do not know, may be named in any script and with some punctuation. */
function couldBeName(name: string, { names, serverTool }: ToolTable): boolean {
  if (/^[\w*-]+$/.test(name) || names?.includes(name)) return true;
  if (names && !serverTool?.test(name)) return false;
  return /^[\p{L}\p{M}\p{N}_*.:/@-]+$/u.test(name) && !/\p{Default_Ignorable_Code_Point}/u.test(name);
}
