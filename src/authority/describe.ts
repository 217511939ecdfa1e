// What `list` shows of a capability. Restrictions are left out, since they let nothing happen.
import type { ToolTable } from '../core/decoders/meaning.js';
import type { Span } from '../core/diagnostics/fault.js';
import type { Capability, OrderedRules, Permission, Server, ToolAccess } from './capability.js';
import { placeOfPlugin } from './compare-programs.js';
import { effectiveRules, spellRule } from './ordered-rules.js';
import { actionOf } from './programs.js';
import { HIDDEN, withoutSecrets } from './secrets.js';
import { deniedBy, offeredBy, toolOf } from './tool-lists.js';
import { isMap, leavesOf } from './values.js';

/** The riskiest come first. */
export const LISTED_KINDS = [
  'hook',
  'server',
  'command',
  'permission',
  'mode',
  'tool',
  'setting',
  'plugin',
  'unread',
] as const;

export interface Described {
  readonly kind: (typeof LISTED_KINDS)[number];
  readonly text: string;
  readonly at?: Span | undefined;
  /** Whether it gives or pre-approves some of this tool. */
  readonly gives?: (tool: string) => boolean;
}

/** One entry for each tool, rule, handler and command. */
export function describe(capability: Capability): Described[] {
  return entriesOf(capability).map((entry) => ({ at: capability.at, ...entry }));
}

function entriesOf(capability: Capability): Described[] {
  switch (capability.kind) {
    case 'tool':
      return toolsOf(capability);
    case 'permission':
      return permissionsOf(capability);
    case 'rules':
      return rulesOf(capability);
    case 'hook': {
      const { event, matcher, handlers } = capability;
      const when = matcher === '' ? event : `${event} on ${matcher}`;
      return handlers.map(({ value, at }) => ({ kind: 'hook', text: `${when}: ${shownAction(value)}`, at }));
    }
    case 'server':
      return [{ kind: 'server', text: serverText(capability) }];
    case 'command':
      return capability.commands.map(({ text, at }) => ({ kind: 'command', text, at }));
    case 'program': {
      const { name, value } = capability;
      return [value].flat().map((each) => ({
        kind: 'command',
        text: `${name}: ${typeof each === 'string' ? each : shownAction(each)}`,
      }));
    }
    case 'plugin': {
      // A plugin inside the marketplace's own folder is listed by its files.
      const place = placeOfPlugin(capability.value);
      return /^\.(\/|$)(?!.*\.\.)/s.test(place)
        ? []
        : [{ kind: 'plugin', text: `${capability.name}: ${place}` }];
    }
    case 'mode':
    case 'setting': {
      const { kind, name, value } = capability;
      return Array.from(leavesOf(withoutSecrets(value, name), name), ([path, leaf]) => ({
        kind,
        text: leaf === HIDDEN ? path : `${path}: ${typeof leaf === 'string' ? leaf : JSON.stringify(leaf)}`,
      }));
    }
    case 'switch':
      return capability.restricts
        ? []
        : [{ kind: 'setting', text: `${capability.field}: ${capability.value}` }];
    case 'unknown':
      return [{ kind: 'setting', text: `${capability.name} (an unknown key)` }];
    case 'unread':
      return [{ kind: 'unread', text: `It ${capability.does}.` }];
    default:
      return [];
  }
}

function everyTool(denied: readonly string[]): Described {
  const text = denied.length > 0 ? `every tool except ${denied.join(', ')}` : 'every tool';
  return { kind: 'tool', text, gives: () => true };
}

/** A retired tool is left out, since it gives nothing. */
function itemsOf(
  kind: Described['kind'],
  items: readonly string[],
  tools: ToolTable | undefined,
): Described[] {
  return [...new Set(items)]
    .filter((item) => !tools?.retired?.includes(toolOf(item)))
    .map((text) => ({ kind, text, gives: (tool) => offeredBy([text], tools)(tool) }));
}

function permissionsOf({ items, tools, barsOthers, field = 'tools' }: Permission): Described[] {
  if (barsOthers && items.length === 0) return [everyTool([])];
  if (tools || /tools$/i.test(field)) return itemsOf('permission', items, tools);
  // A folder or a server's name means nothing without its key.
  return items.map((item) => ({ kind: 'permission', text: `${field}: ${item}` }));
}

function toolsOf({ only, except, tools, of, isUnenforced }: ToolAccess): Described[] {
  if (of || only === 'inherited') return [];
  if (only === 'all' || isUnenforced) return [everyTool(except.items)];
  const isDenied = deniedBy(except.items, except.tools);
  return itemsOf(
    'tool',
    only.filter((item) => !isDenied(item)),
    tools,
  );
}

/** What a rule allows needs no prompt. What it asks about is only available. */
function rulesOf(capability: OrderedRules): Described[] {
  const rules = effectiveRules(capability.rules);
  const denied = rules.flatMap(({ name, pattern, action }) =>
    action === 'deny' && pattern === '*' ? name : [],
  );
  const given = rules
    .filter(({ action }) => action !== 'deny')
    .map(
      (rule): Described => ({
        kind: rule.action === 'allow' ? 'permission' : 'tool',
        text: spellRule(rule),
        gives: (tool) => offeredBy([rule.name], undefined)(tool),
      }),
    );
  return denied.includes('*') ? given : [...given, everyTool(denied)];
}

/** It names the variables and headers that the server gets, and none of their values. */
function serverText({ name, value }: Server): string {
  const hidden = [...leavesOf(withoutSecrets(value))].flatMap(([path, leaf]) =>
    leaf === HIDDEN ? path : [],
  );
  return `${name}: ${shownAction(value)}${hidden.length > 0 ? ` (with ${hidden.join(', ')})` : ''}`;
}

const ACTION_KEY = /^(command|args|bash|powershell|url|httpUrl|headersHelper|prompt|type|agent|server|tool)$/;

/** No other key's value is shown, since one misplaced brace can put the entries of `env` among them. */
function shownAction(value: unknown): string {
  const action = isMap(value) ? Object.entries(value).filter(([key]) => ACTION_KEY.test(key)) : [];
  return action.length > 0 ? actionOf(Object.fromEntries(action)) : '(malformed)';
}
