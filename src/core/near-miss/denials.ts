import type { ToolTable } from '../decoders/meaning.js';
import type { FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import type { Document } from '../header/document.js';
import { type Item, judgeItems, type Objection, type ToolList } from './tool-lists.js';
import { hasWildcard, isIdleWildcard, isKnownTool, nearestName } from './tool-names.js';

const EXACT = 'The host compares names exactly, so the tool stays available.';

/** Finds the items of deny-lists that were meant for a tool, and match none. */
export function findEmptyDenials(document: Document, fields: FieldTable): Fault[] {
  const denyLists = document.root.pairs.flatMap(({ key, value }) => {
    const field = fields.get(key);
    if (!field?.meaning.tools || field.meaning.authority?.kind !== 'deny-list') return [];
    const decoded = field.run(value);
    return decoded.ok ? [[key, decoded.value] as const] : [];
  });
  if (denyLists.length === 0) return [];
  const remarks = judgeItems({ document, fields, values: Object.fromEntries(denyLists) }, emptyDenial);
  return remarks.map((remark) => ({ ...remark, code: 'denies-nothing' }));
}

export function emptyDenial(
  { text, tool, isRule }: Item,
  { tools, denies }: ToolList,
): Objection | undefined {
  // With a pattern set apart, the item before it denies its whole tool, so no restriction is lost.
  if (!denies || text.startsWith('(')) return undefined;
  if (isRule && isIdleWildcard(tool, tools)) {
    return {
      expected: 'a name without this wildcard',
      hint: 'In this list the host does not expand it, so the tools stay available. Name each tool or server.',
    };
  }
  const isPossible = isRule && couldBeName(tool, tools);
  if (isPossible && (hasWildcard(tool) || isKnownTool(tool, tools))) return undefined;

  const meant = isRule && tools.names ? nearestName(tool, tools) : undefined;
  if (meant) {
    return { expected: `the tool to be spelled "${meant}"`, hint: EXACT, meant };
  }
  if (isPossible && tools.serverTool?.test(tool.toLowerCase())) {
    return { expected: "the prefix of a server's tool in lower case", hint: EXACT };
  }
  if (isPossible) return undefined;
  return {
    expected: "only characters that a tool's name can have",
    hint: 'The item matches no tool, so the tool stays available. Look for curly quotes, an invisible character, or a separator other than a comma.',
  };
}

/** Where no table gives the names, and among the tools of servers, any script and some punctuation may occur. */
function couldBeName(name: string, { names, serverTool }: ToolTable): boolean {
  if (/^[\w*-]+$/.test(name) || names?.includes(name)) return true;
  if (names && !serverTool?.test(name)) return false;
  return /^[\p{L}\p{M}\p{N}_*.:/@-]+$/u.test(name) && !/\p{Default_Ignorable_Code_Point}/u.test(name);
}
