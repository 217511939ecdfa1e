// Lists of tools that Claude Code splits or applies otherwise than they are written.
import { parseFlatWords, type Word } from '../../../../grammar/flat-words.js';
import { parseWords } from '../../../../grammar/list.js';
import { placesIn } from '../../../core/header/places.js';
import type { ScalarNode } from '../../../core/header/tree.js';
import {
  type Item,
  scalarsOf,
  type ToolList,
  toItem,
  toolListsOf,
} from '../../../core/near-miss/tool-lists.js';
import { isKnownTool } from '../../../core/near-miss/tool-names.js';
import type { Fact, Match, When } from '../../fact.js';
import { atToolRule } from '../../places.js';
import { agent, pluginAgent, SPAWNS, skill } from '../definitions.js';
import { RUN } from '../evidence.js';
import { agentWith, asAgent, denying, inProject, isGuarded, skillWith } from '../examples.js';

/** In a main agent's `tools`, `Agent(a, b)` limits what it starts. No subagent gets the others, so nothing is known of them. */
const MAY_HEED_SPECIFIER =
  /^(Agent|Task|Workflow|AskUserQuestion|EndConversation|E\w+PlanMode|ScheduleWakeup|TaskOutput|WaitForMcpServers)$/;

/** An agent's lists pick whole tools. */
function effectInAgent({ text, tool }: Item): string {
  return MAY_HEED_SPECIFIER.test(tool) ? text : tool;
}

/** The two splits can differ only at a blank other than U+0020, or at nested parentheses. */
const MAY_DIFFER = /[^\S ]|\([^()]*\(/;

/** A difference that changes nothing in what the host makes of the items is no finding. */
const missplit: When = (reading) => {
  const effectOf = reading.role.reader === skill ? ({ text }: Item): string => text : effectInAgent;
  return toolListsOf(reading).flatMap((list) =>
    scalarsOf(list.node)
      .filter(({ text }) => MAY_DIFFER.test(text))
      .flatMap((node) => missplitIn(reading.text, node, list, effectOf)),
  );
};

function missplitIn(
  file: string,
  node: ScalarNode,
  list: ToolList,
  effectOf: (item: Item) => string,
): Match[] {
  const pieces = parseFlatWords(node.text);
  const place = placesIn(file, node);
  const problems: Match[] = [];
  for (const { start, end, ours, theirs } of disagreements(node.text, pieces)) {
    const [meant, read] = [ours.map(({ text }) => toItem(text)), theirs.map(({ text }) => toItem(text))];
    const [meantEffects, readEffects] = [new Set(meant.map(effectOf)), new Set(read.map(effectOf))];
    const isLost = meant.some((item) => !readEffects.has(effectOf(item)));
    // The first piece is what is left of the item itself.
    const isLetOut = read.slice(1).some((item) => !meantEffects.has(effectOf(item)) && counts(item, list));
    if (!isLost && !isLetOut) continue;

    const at = place({ start, end });
    const loss = list.denies ? 'denies nothing' : 'grants nothing';
    if (ours.length === 1) {
      const effect = isLetOut ? 'takes a word of it for an item of its own' : `the rule ${loss}`;
      const message = `Claude Code ends the pattern at its first ")", and so ${effect}.`;
      const remedy = 'Write * in place of the inner parentheses.';
      problems.push({
        at,
        field: list.key,
        expected: 'a pattern with no nested parentheses',
        message,
        remedy,
      });
    } else {
      const edits = ours
        .slice(0, -1)
        .map(place)
        .map(({ end: after }) => ({ start: after, end: after, text: ',' }));
      problems.push({
        at,
        field: list.key,
        expected: 'a comma or a plain space between tools',
        message: `Claude Code does not split at a tab, a line break or a special space. It reads one unknown name, which ${loss}.`,
        suggestion: at === node ? undefined : { title: 'Add the commas', edits },
      });
    }
  }
  return problems;
}

function counts({ tool, isRule }: Item, { tools }: ToolList): boolean {
  return isRule && (tool === '*' || isKnownTool(tool, tools));
}

interface Stretch {
  readonly start: number;
  end: number;
  readonly ours: Word[];
  readonly theirs: Word[];
}

/** The stretches of the text in which our items and the host's overlap without being the same. */
function disagreements(text: string, theirs: readonly Word[]): Stretch[] {
  let end = 0;
  const ours = (parseWords(text) ?? [text.trim()]).filter(Boolean).map((word): Word => {
    const start = text.indexOf(word, end);
    end = start + word.length;
    return { text: word, start, end };
  });
  const isOurs = new Set(ours);
  const stretches: Stretch[] = [];
  for (const word of [...ours, ...theirs].sort((a, b) => a.start - b.start)) {
    let last = stretches.at(-1);
    if (!last || word.start >= last.end) {
      last = { start: word.start, end: word.end, ours: [], theirs: [] };
      stretches.push(last);
    }
    last.end = Math.max(last.end, word.end);
    last[isOurs.has(word) ? 'ours' : 'theirs'].push(word);
  }
  return stretches.filter((stretch) => stretch.ours.length + stretch.theirs.length > 2);
}

const WITHOUT_STAR: Match = { expected: 'a list without "*"' };

export const toolListFacts: readonly Fact[] = [
  {
    id: 'lists-split-at-commas-and-spaces',
    seen: RUN,
    in: [skill, agent, pluginAgent],
    code: 'host-misreads',
    effect: 'loses-restriction',
    when: missplit,
    message: 'A list splits only at commas and plain spaces, and a pattern ends at its first ")".',
    remedy: 'Put a comma between the tools.',
    examples: () => ({
      bad: [agentWith('disallowedTools: Write\tBash'), agentWith('tools: Read(a(b) Write c)')],
      good: agentWith('disallowedTools: Write, Bash'),
      trial: asAgent({ write: false }),
    }),
  },
  {
    id: 'star-voids-denials',
    seen: RUN,
    in: [agent, pluginAgent],
    code: 'host-misreads',
    effect: 'loses-restriction',
    when: atToolRule(({ text }, { denies }) => text === '*' && denies && WITHOUT_STAR),
    message: 'Claude Code ignores a list that has "*" in it, so nothing is denied.',
    remedy: 'Remove the star. For an agent with no tools, write "tools: []".',
    examples: () => ({
      bad: agentWith('disallowedTools: Write, *'),
      good: agentWith('disallowedTools: Write'),
      trial: asAgent({ write: false }),
    }),
  },
  {
    id: 'star-voids-grants',
    seen: RUN,
    in: [skill],
    code: 'host-misreads',
    effect: 'loses-file',
    when: atToolRule(
      ({ text }, { grants, items }) => text === '*' && grants && items.length > 1 && WITHOUT_STAR,
    ),
    message: 'Claude Code ignores a list that has "*" in it, so no tool is pre-approved.',
    remedy: 'Remove the star.',
    examples: () => ({
      bad: skillWith('allowed-tools: Bash, *'),
      good: skillWith('allowed-tools: Bash'),
      trial: inProject({ harmlessRan: true }, { prompt: '/work', approve: [] }),
    }),
  },
  {
    id: 'agents-get-whole-tools',
    seen: RUN,
    in: [agent, pluginAgent],
    code: 'ineffective-rule',
    effect: 'loses-restriction',
    when: atToolRule((item, { tools, denies, items }) => {
      const { text, tool, specifier } = item;
      if (specifier === undefined || specifier === '**') return false;
      const mayBeHeeded = effectInAgent(item) === text && !(denies && SPAWNS.test(tool));
      if (mayBeHeeded || !isKnownTool(tool, tools)) return false;
      const name = tools.names?.find((known) => known === tool) ?? 'the tool';
      const hasWholeTool = items.some((other) => other.tool === tool && other.specifier === undefined);
      return {
        expected: 'the name of a tool, without a pattern',
        effect: denies || hasWholeTool ? 'harmless' : undefined,
        message: `Claude Code ignores a pattern in an agent's list, so this agent ${denies ? 'loses' : 'gets'} all of ${name}.`,
      };
    }),
    message: "An agent gets or loses whole tools, whatever pattern follows a tool's name.",
    remedy:
      'Remove the pattern. To limit what the tool may do, use "permissions" in the settings, or a PreToolUse hook.',
    examples: () => ({
      bad: agentWith('tools: Bash(touch harmless)'),
      good: { ...agentWith('tools: Bash'), ...denying('Bash(touch forbidden)') },
      trial: asAgent(isGuarded().meant),
    }),
  },
  {
    id: 'tools-are-named-exactly',
    seen: RUN,
    code: 'denies-nothing',
    effect: 'loses-restriction',
    message:
      "A denial must spell a tool's name exactly, and an agent's list expands no wildcard but that of a server.",
    examples: () => ({
      bad: ['write', 'Writ', 'Wri*', '“Write”'].map((name) => agentWith(`disallowedTools: ${name}`)),
      good: agentWith('disallowedTools: Write'),
      trial: asAgent({ write: false }),
    }),
  },
];
