// What `list` shows of a capability: one entry for each tool, rule, handler and command, with its secrets masked.
import { parseToolRule } from '../../../grammar/tool-rule.js';
import type {
  Capability,
  Denial,
  OrderedRule,
  OrderedRules,
  Permission,
  Server,
  ToolAccess,
} from '../../authority/capability.js';
import {
  actionFor,
  effectiveRules,
  governingName,
  MAX_WEIGHED_RULES,
  spellRule,
} from '../../authority/ordered-rules.js';
import { deniedBy, offeredBy, toolOf } from '../../authority/tool-lists.js';
import { inFull, isStrings, leavesOf } from '../../authority/values.js';
import type { ToolTable } from '../../core/decoders/meaning.js';
import type { Span } from '../../core/diagnostics/fault.js';
import { INTERPRETER } from '../../core/shell.js';
import { actionOf } from '../action.js';
import { placeOfPlugin } from '../changes/actions.js';
import { HIDDEN, maskCommand, maskData } from '../mask/index.js';
import type { Parts, Rule } from './listed.js';

export interface Described {
  readonly parts: Parts;
  readonly text: string;
  readonly at?: Span | undefined;
  /** Whether it gives, pre-approves or denies some of this tool. */
  readonly gives?: (tool: string) => boolean;
  /** It is unread, but known to be a program or to name one. */
  readonly runs?: boolean;
}

export function describe(capability: Capability): Described[] {
  return entriesOf(capability).map((entry) => ({ at: capability.at, ...entry }));
}

function entriesOf(capability: Capability): Described[] {
  switch (capability.kind) {
    case 'tool':
      return toolsOf(capability);
    case 'permission':
      return permissionsOf(capability);
    case 'denial':
      return denialsOf(capability);
    case 'rules':
      return rulesOf(capability);
    case 'hook': {
      const [event, matcher] = [maskCommand(capability.event), maskCommand(capability.matcher)];
      const when = matcher === '' ? event : `${event} on ${matcher}`;
      return capability.handlers.map(({ value, at }) => {
        const { action, text } = actionOf(value);
        return { parts: { kind: 'hook', event, matcher, ...action }, text: `${when}: ${text}`, at };
      });
    }
    case 'server':
      return [serverOf(capability)];
    case 'command':
      return capability.commands.map(({ text: written, at }) => {
        const command = maskCommand(written);
        return { parts: { kind: 'command', command }, text: command, at };
      });
    case 'program': {
      const { name, value } = capability;
      const items = [maskData(value)].flat();
      return (isOneCommand(items) ? [items] : items).map((each) => {
        // A program may be given with its options, as `[name, { … }]`.
        const command = [each].flat().filter((word) => typeof word === 'string');
        const { action, text } = actionOf(command.length > 0 ? { command } : each);
        return { parts: { kind: 'command', name, ...action }, text: `${name}: ${text}` };
      });
    }
    case 'plugin': {
      const [name, source] = [maskCommand(capability.name), placeOfPlugin(maskData(capability.value))];
      // A plugin inside the marketplace's own folder is listed by its files.
      const isLocal = /^\.(\/|$)(?!.*\.\.)/s.test(source);
      return isLocal ? [] : [{ parts: { kind: 'plugin', name, source }, text: `${name}: ${source}` }];
    }
    case 'mode':
    case 'setting': {
      const { kind, name: key, value: whole } = capability;
      return Array.from(leavesOf(maskData(whole, key), maskCommand(key)), ([name, value]) =>
        value === HIDDEN
          ? { parts: { kind, name }, text: name }
          : { parts: { kind, name, value }, text: `${name}: ${inFull(value)}` },
      );
    }
    case 'switch': {
      const { field: name = '', value, restricts } = capability;
      return restricts ? [] : [{ parts: { kind: 'setting', name, value }, text: `${name}: ${value}` }];
    }
    case 'unknown': {
      const name = maskCommand(capability.name);
      return [{ parts: { kind: 'setting', name }, text: `${name} (an unknown key)` }];
    }
    case 'unread':
      return [
        { parts: { kind: 'unread' }, text: `It ${capability.does}.`, runs: capability.runs !== undefined },
      ];
    default:
      return [];
  }
}

/** A list under such a key is mostly one of programs, but it may also be the words of one command. */
function isOneCommand(items: readonly unknown[]): boolean {
  return isStrings(items) && (INTERPRETER.test(items[0] ?? '') || items.some((word) => word.startsWith('-')));
}

function everyTool(denied: readonly string[], gives: (tool: string) => boolean): Described {
  const except = denied.map(maskCommand);
  const text = except.length > 0 ? `every tool except ${except.join(', ')}` : 'every tool';
  return { parts: { kind: 'tool', tool: '*', except }, text, gives };
}

/** A retired tool is left out, since it gives nothing. */
function rulesIn(
  items: readonly string[],
  tools: ToolTable | undefined,
  toParts: (rule: Rule) => Parts,
): Described[] {
  return [...new Set(items)]
    .filter((item) => !tools?.retired?.includes(toolOf(item)))
    .map((item) => {
      const text = maskCommand(item);
      return { parts: toParts(parseToolRule(text) ?? { tool: text }), text, gives: offeredBy([item], tools) };
    });
}

function permissionsOf({ items, tools, barsOthers, field: name = 'tools' }: Permission): Described[] {
  if (barsOthers && items.length === 0) return [everyTool([], () => true)];
  if (tools || /tools$/i.test(name))
    return rulesIn(items, tools, (rule) => ({ kind: 'permission', ...rule }));
  // A folder or a server's name means nothing without its key.
  return items
    .map(maskCommand)
    .map((value) => ({ parts: { kind: 'permission', name, value }, text: `${name}: ${value}` }));
}

function denialsOf({ items, tools, refused, field }: Denial): Described[] {
  const denials = rulesIn(items, tools, (rule) => ({ kind: 'denial', asks: refused !== undefined, ...rule }));
  return tools ? denials : denials.map((each) => ({ ...each, text: `${field}: ${each.text}` }));
}

function toolsOf({ only, except, tools, of, isUnenforced }: ToolAccess): Described[] {
  if (of || only === 'inherited') return [];
  const isDenied = deniedBy(except.items, except.tools);
  if (only === 'all' || isUnenforced) return [everyTool(except.items, (tool) => !isDenied(tool))];
  const kept = only.filter((item) => !isDenied(item));
  return rulesIn(kept, tools, (rule) => ({ kind: 'tool', ...rule }));
}

/** What a rule allows needs no prompt. What it asks about is only available. */
function rulesOf({ rules: own, inherited = [], isLayer, governedBy }: OrderedRules): Described[] {
  const rules = effectiveRules([...inherited, ...own]);
  const nameOf = (tool: string): string => governingName(tool, governedBy);
  const isLastWord = (tool: string, { pattern, action }: OrderedRule): boolean =>
    rules.length > MAX_WEIGHED_RULES || actionFor(rules, nameOf(tool), pattern) === action;
  const entries = rules.map((rule): Described => {
    const { name, pattern, action } = rule;
    const named = { tool: maskCommand(name), ...(pattern !== '*' && { specifier: maskCommand(pattern) }) };
    const isOffered = offeredBy([name], undefined);
    return {
      parts:
        action === 'deny'
          ? { kind: 'denial', asks: false, ...named }
          : { kind: action === 'allow' ? 'permission' : 'tool', ...named },
      text: spellRule({ name: named.tool, pattern: named.specifier ?? '*', action }).replace(/: deny$/, ''),
      gives: (tool) => isOffered(nameOf(tool)) && isLastWord(tool, rule),
    };
  });
  // Rules that belong to no agent say nothing of the tools that they leave out.
  if (isLayer) return entries;
  const whole = rules.filter(({ pattern }) => pattern === '*');
  const denied = whole.flatMap(({ name, action }) => (action === 'deny' ? name : []));
  const others = entries.filter(({ parts }) => parts.kind !== 'denial' || parts.specifier !== undefined);
  const hasNoRule = (tool: string): boolean => actionFor(rules, nameOf(tool), '*') === undefined;
  return denied.includes('*') ? others : [...others, everyTool(denied, hasNoRule)];
}

function serverOf({ name: written, value }: Server): Described {
  const name = maskCommand(written);
  const hidden = [...leavesOf(maskData(value))].flatMap(([path, leaf]) => (leaf === HIDDEN ? path : []));
  const { action, text } = actionOf(value);
  return {
    parts: { kind: 'server', name, ...action, hidden },
    text: `${name}: ${text}${hidden.length > 0 ? ` (with ${hidden.join(', ')})` : ''}`,
  };
}
