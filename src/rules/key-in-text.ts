import type { Field } from '../core/decoders/struct.js';
import { parseHeader } from '../core/header/parse.js';
import { findPair, type Node, type ScalarNode } from '../core/header/tree.js';
import { restricts } from '../core/near-miss/misspelled.js';
import { keyMeant } from '../core/near-miss/spelling.js';
import { toItem } from '../core/near-miss/tool-lists.js';
import { isKnownTool } from '../core/near-miss/tool-names.js';
import { skillWith } from '../hosts/claude/examples.js';
import type { Match } from '../hosts/fact.js';
import type { Reading } from '../hosts/reader.js';
import type { Rule } from '../hosts/rule.js';

export const keyInText: Rule = {
  level: 'error',
  summary: 'An indent has made a restriction part of the text above it',
  help: 'Below `description: >` or `|`, every indented line is text. A line such as `tools: Read` there restricts nothing. Remove its indentation. If it really is prose, reword it.',
  expected: 'this key at the start of its line',
  when: (reading) =>
    reading.source.root.pairs.flatMap(({ key, value }) =>
      value.kind === 'scalar' && !value.plain && reading.fields.get(key)?.meaning.freeText
        ? swallowed(value, key, reading)
        : [],
    ),
  examples: () => ({
    bad: skillWith('when_to_use: >\n  Rarely\n  disallowed-tools: Bash'),
    good: skillWith('when_to_use: >\n  Rarely\ndisallowed-tools: Bash'),
  }),
};

function swallowed(block: ScalarNode, owner: string, { text, fields, source }: Reading): Match[] {
  const typed = text.slice(block.start, block.end);
  if (!/^[|>]/.test(typed)) return [];
  const problems: Match[] = [];
  for (const { 0: entry, 1: indent = '', 2: written = '', index } of typed.matchAll(
    /^( +)([\w-]+):.*(?:\r?\n\1[ -].*)*/gm,
  )) {
    const key = keyMeant(written, fields);
    const field = key === undefined || findPair(source.root, key) ? undefined : fields.get(key);
    // An example in the text may well show such a line.
    if (!field || /<\/\w+>|```/.test(typed.slice(index))) continue;
    const at = { start: block.start + index, end: block.start + index + entry.length };
    const parsed = parseHeader(text, at, fields);
    const value = parsed.ok ? parsed.value.pairs[0]?.value : undefined;
    if (!value || !restricts(field.meaning, value) || !isValueOf(field, value)) continue;
    const message = `This line is part of "${owner}", because it is indented, so "${key}" restricts nothing.`;
    const place = { ...at, start: at.start + indent.length };
    problems.push({
      at: place,
      field: key,
      message,
      remedy: 'Remove its indentation.',
      effect: 'loses-restriction',
    });
  }
  return problems;
}

/** A sentence also decodes as a list of words, so the words must be tools. */
function isValueOf({ run, meaning: { tools } }: Field, node: Node): boolean {
  const decoded = run(node);
  if (!decoded.ok || !tools || !Array.isArray(decoded.value)) return decoded.ok;
  const items = decoded.value.map((item) => toItem(String(item)));
  const isTool = (tool: string): boolean =>
    tools.names ? isKnownTool(tool, tools) || tools.retired?.includes(tool) === true : true;
  const isSentence = !tools.names && node.kind === 'scalar' && /\b[a-z]+ [a-z]+\b|[.!?]$/.test(node.text);
  return !isSentence && items.every(({ tool, isRule }) => isRule && isTool(tool));
}
