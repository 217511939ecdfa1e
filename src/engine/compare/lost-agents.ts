// Where a file names an agent that is not there, Claude Code runs its general-purpose agent instead.
import type { Name } from '../../hosts/rule.js';
import { forReview, type Item, RISK } from './review.js';
import type { Side } from './side.js';

const SENTENCE =
  'The agent that this file names is gone, so the general-purpose agent runs in its place, with every tool.';

/** An item for each file that names an agent which was there before, and is not any more. */
export function lostAgents(before: Side, after: Side): Item[] {
  const [old, now] = [agentNames(before), agentNames(after)];
  const [wasDefined, isDefined] = [defined(old), defined(now)];
  return now
    .filter(({ text, referredBy }) => referredBy && wasDefined.has(text) && !isDefined.has(text))
    .map(({ source }) => forReview(source, [SENTENCE], RISK.runsCode, 'authority-widened'));
}

function agentNames({ summaries }: Side): Name[] {
  return [...summaries.values()]
    .flatMap(({ names }) => names)
    .filter(({ kind, role }) => kind === 'agent' && role.host?.name === 'claude');
}

function defined(names: readonly Name[]): Set<string> {
  return new Set(names.filter(({ referredBy }) => !referredBy).map(({ text }) => text));
}
