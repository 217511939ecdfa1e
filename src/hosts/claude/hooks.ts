// Finds the hooks in a header, a settings file or a plugin's files, so that the same rules hold for all of them.
import type { HookEvents } from '../../authority/programs.js';
import { childOf, type MapNode, type Node, type Pair } from '../../core/header/tree.js';
import { nodeAt, type Reading } from '../reader.js';
import { EVENTS } from './hook-shapes.js';
import { tools } from './tools.js';

/** A guard is a hook at one of these events, where it can block a call. */
export const GUARD_EVENTS: readonly string[] = ['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand'];

export const events: HookEvents = {
  all: EVENTS,
  blocking: [...GUARD_EVENTS, 'UserPromptSubmit', 'UserPromptExpansion', 'ConfigChange', 'PreModelSwitch'],
  tools: tools.names ?? [],
};

/** Keys of a group or a handler. They end up among the events when the hooks are nested too little or too much. */
export const INNER_KEYS = ['hooks', 'matcher', 'type', 'command'];

/** Claude Code ignores the hooks of a plugin's agent, for one. */
export function runsHooks({ role }: Reading): boolean {
  return role.reader.hooks?.onMalformed !== undefined;
}

/** The entries under `hooks`. A manifest or a marketplace may also give a list of such maps. */
export function eventsOf(reading: Reading): readonly Pair[] {
  const node = runsHooks(reading) ? nodeAt(reading, 'hooks') : undefined;
  return (takesListOfHooks(reading) && node?.kind === 'list' ? node.items : [node]).flatMap((map) =>
    map?.kind === 'map' ? map.pairs : [],
  );
}

export function takesListOfHooks({ role: { kind } }: Reading): boolean {
  return kind === 'plugin' || kind === 'entry';
}

export function groupsOf({ value }: Pair): MapNode[] {
  return mapsIn(value);
}

export function handlersOf(event: Pair): MapNode[] {
  return groupsOf(event).flatMap((group) => mapsIn(childOf(group, 'hooks')));
}

function mapsIn(list: Node | undefined): MapNode[] {
  return list?.kind === 'list' ? list.items.filter((item) => item.kind === 'map') : [];
}

/** The dotted path of something under `hooks`. */
export function fieldOf({ sections }: Reading, ...keys: readonly (string | undefined)[]): string {
  return (sections[0]?.prefix ?? '') + ['hooks', ...keys].filter(Boolean).join('.');
}
