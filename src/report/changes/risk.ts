// The order in which a reviewer should look at changes.
import type { Difference } from '../../authority/difference.js';
import { toolOf } from '../../authority/tool-lists.js';
import type { Change } from '../../engine/compare/change.js';
import { SHELL_TOOLS } from '../../engine/compare/programs.js';

/** What a reviewer should look at first is highest. */
export const RISK = {
  removal: 1,
  addition: 2,
  unproved: 3,
  wider: 4,
  runsCode: 5,
  unjudged: 6,
  error: 7,
} as const;

export function riskOf(change: Change): number {
  if (change.rule === 'definition-removed') return RISK.removal;
  if (change.rule === 'model-changed') return RISK.addition;
  // A new file is plain to see in any diff, so it ranks below a quiet edit that gives as much.
  if ('abilities' in change) return change.abilities.some(letsCodeRun) ? RISK.wider : RISK.addition;
  if ('kind' in change) {
    if (change.subject?.isNew) return letsCodeRun(change) ? RISK.wider : RISK.addition;
    return letsCodeRun(change) ? RISK.runsCode : change.effect === 'widens' ? RISK.wider : RISK.unproved;
  }
  switch (change.code) {
    case 'code':
      // A script that is known to run ranks above a neighbour that only may, such as a test.
      return change.reason.rule === 'named' || change.reason.rule === 'runner'
        ? RISK.runsCode
        : RISK.unproved;
    case 'attributes':
    case 'uprooted':
    case 'reference-broken':
      return RISK.runsCode;
    case 'too-many-paths':
    case 'filtered':
    case 'workflow':
    case 'clash':
    case 'config':
    case 'limit':
      return RISK.unjudged;
    default:
      return RISK.wider;
  }
}

function letsCodeRun(difference: Difference): boolean {
  const hasShell = (items: readonly string[]): boolean =>
    items.some((item) => SHELL_TOOLS.has(toolOf(item).replace(/:.*/s, '')));
  switch (difference.code) {
    case 'hook':
    case 'server':
    case 'body-commands':
    case 'program':
    case 'plugin':
    case 'unlimited':
    case 'inherited':
    case 'unlimited-fork':
      return true;
    case 'allow-list':
    case 'grants':
    case 'rules':
    case 'first-rules':
      return hasShell(difference.added);
    case 'deny-list':
    case 'denials':
    case 'prompts':
      return hasShell(difference.removed);
    default:
      return difference.kind === 'mode' && difference.effect === 'widens';
  }
}
