// The hooks that Claude Code drops.
import { run } from '../../core/decoders/core.js';
import { faultsOf, type Remark } from '../../core/diagnostics/fault.js';
import { findPair, type Pair } from '../../core/header/tree.js';
import { respelling } from '../../core/near-miss/tool-lists.js';
import { nearestName } from '../../core/near-miss/tool-names.js';
import type { Analysis, Inspection } from '../host.js';
import { EVENTS, groups } from './hook-shapes.js';
import { isPluginAgent } from './ignored.js';

/** Keys of a group or a handler, which stand among the events when a level is missing or one too many. */
const INNER_KEYS = ['hooks', 'matcher', 'type', 'command'];

/** `loss` says what one malformed hook costs this kind of file. */
export function invalidHooks(loss: string): Inspection {
  return (analysis) => eventsOf(analysis).flatMap((pair) => faultsOfEvent(pair, loss));
}

function faultsOfEvent({ key, keyAt, value }: Pair, loss: string): Remark[] {
  if (EVENTS.includes(key)) {
    if (value.kind === 'scalar' && value.value === null) return [];
    return faultsOf(run(groups, value)).map(({ code, at, field, expected }) => ({
      at,
      field: ['hooks', key, field].filter(Boolean).join('.'),
      expected,
      hint: `${code === 'missing-field' ? 'This key is required. ' : ''}${loss} An event takes a list of groups, each with a list of handlers under "hooks".`,
    }));
  }
  if (INNER_KEYS.includes(key)) {
    const hint = 'The hooks here never run. Put events, such as PreToolUse, directly under "hooks".';
    return [{ at: keyAt, field: 'hooks', expected: 'the name of an event', hint }];
  }
  const meant = nearestEvent(key);
  if (!meant) return [];
  return [
    {
      at: keyAt,
      field: 'hooks',
      expected: `the event to be spelled "${meant}"`,
      hint: 'The host drops the event, so its hooks never run, and what they were to block goes ahead.',
      suggestion: respelling(keyAt, meant),
    },
  ];
}

export function unknownEvents(analysis: Analysis): Remark[] {
  return eventsOf(analysis)
    .filter(({ key }) => !INNER_KEYS.includes(key) && !nearestEvent(key))
    .map(({ keyAt }) => ({
      at: keyAt,
      field: 'hooks',
      expected: "one of the host's events",
      hint: 'The host disregards an event that it does not know, so these hooks never run.',
    }));
}

function nearestEvent(key: string): string | undefined {
  return nearestName(key, { names: EVENTS });
}

/** A plugin's agent has no hooks at all, which is said once. */
export function eventsOf(analysis: Analysis): readonly Pair[] {
  const node = analysis.values.hooks ? findPair(analysis.document.root, 'hooks')?.value : undefined;
  return node?.kind === 'map' && !isPluginAgent(analysis) ? node.pairs : [];
}
