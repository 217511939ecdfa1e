import { childOf } from '../../core/header/tree.js';
import type { Check } from '../fact.js';
import { atHook, lossAt } from './read.js';

/** For a host that runs only a handler's `command`. A hook that was written for Claude Code may have `args` too. */
export const ARGS_ARE_IGNORED: Check = {
  code: 'broken-hook',
  effect: 'loses-restriction',
  when: atHook('args', ({ node, event }) => {
    const args = childOf(node, 'args');
    return args?.kind === 'list' && args.items.length > 0 && { effect: lossAt(event.key, event.table) };
  }),
  message: 'This hook is run without its "args".',
  happens: 'only the "command" runs',
  remedy: 'Write the whole command line in "command".',
};
