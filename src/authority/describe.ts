// What `list` shows of a capability. Restrictions are left out, since they let nothing happen.
import type { Span } from '../core/diagnostics/fault.js';
import type { Capability } from './capability.js';
import { placeOfPlugin } from './compare-values.js';
import { effectiveRules, spellRule } from './ordered-rules.js';
import { actionOf } from './programs.js';
import { HIDDEN, withoutSecrets } from './secrets.js';
import { asText } from './sentence.js';
import { deniedBy } from './tool-lists.js';
import { leavesOf } from './values.js';

/** The riskiest come first. */
export const LISTED_KINDS = [
  'hook',
  'server',
  'command',
  'plugin',
  'permission',
  'mode',
  'setting',
  'tool',
  'unread',
] as const;

export interface Described {
  readonly kind: (typeof LISTED_KINDS)[number];
  readonly text: string;
  readonly at: Span | undefined;
}

/** One entry for each tool, rule, handler and command. */
export function describe(capability: Capability): Described[] {
  const { at } = capability;
  const as = (kind: Described['kind'], texts: readonly string[]): Described[] =>
    texts.map((text) => ({ kind, text: asText(text), at }));
  const everyTool = (denied: readonly string[]): Described[] =>
    as('tool', [denied.length > 0 ? `every tool except ${denied.join(', ')}` : 'every tool']);

  switch (capability.kind) {
    case 'tool': {
      const { only, except, tools, of, isUnenforced } = capability;
      if (of || only === 'inherited') return [];
      if (only === 'all' || isUnenforced) return everyTool(except.items);
      const isDenied = deniedBy(except.items, tools);
      return as(
        'tool',
        [...new Set(only)].filter((item) => !isDenied(item)),
      );
    }
    case 'permission': {
      const { items, barsOthers } = capability;
      return barsOthers && items.length === 0 ? everyTool([]) : as('permission', [...new Set(items)]);
    }
    case 'rules': {
      const rules = effectiveRules(capability.rules);
      const denied = rules
        .filter(({ action, pattern }) => action === 'deny' && pattern === '*')
        .map(({ name }) => name);
      const withAction = (action: string): string[] =>
        rules.filter((rule) => rule.action === action).map(spellRule);
      return [
        ...as('permission', withAction('allow')),
        ...as('tool', withAction('ask')),
        ...(denied.includes('*') ? [] : everyTool(denied)),
      ];
    }
    case 'hook': {
      const on =
        capability.matcher === '' ? capability.event : `${capability.event} on ${capability.matcher}`;
      return capability.handlers.map(({ value, at }) => ({
        kind: 'hook',
        text: `${asText(on)}: ${actionOf(value)}`,
        at,
      }));
    }
    case 'server': {
      const hidden = [...leavesOf(withoutSecrets(capability.value))].filter(([, value]) => value === HIDDEN);
      const keys = hidden.length > 0 ? ` (with ${asText(hidden.map(([path]) => path).join(', '))})` : '';
      return [
        { kind: 'server', text: `${asText(capability.name)}: ${actionOf(capability.value)}${keys}`, at },
      ];
    }
    case 'command':
      return capability.commands.map(({ text, at }) => ({ kind: 'command', text: asText(text), at }));
    case 'program':
      return as('command', [`${capability.name}: ${actionOf(capability.value)}`]);
    case 'plugin':
      return as('plugin', [`${capability.name}: ${placeOfPlugin(capability.value)}`]);
    case 'mode':
    case 'setting': {
      const leaves = [...leavesOf(withoutSecrets(capability.value, capability.name), capability.name)];
      return as(
        capability.kind,
        leaves.map(([path, value]) => (value === HIDDEN ? path : `${path}: ${asText(value)}`)),
      );
    }
    case 'switch':
      return capability.restricts ? [] : as('setting', [`${capability.field}: ${capability.value}`]);
    case 'unknown':
      return as('setting', [`${capability.name} (an unknown key)`]);
    case 'unread':
      return as('unread', [`It ${capability.does}.`]);
    default:
      return [];
  }
}
