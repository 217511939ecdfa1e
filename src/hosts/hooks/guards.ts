// Guards that start, and let the call through all the same.
import type { Check } from '../fact.js';
import { atCommand, exitsOf } from './commands.js';
import { mayFailOpen } from './scripts.js';

export const GUARD_IS_ASYNC: Check = {
  code: 'broken-hook',
  effect: 'loses-restriction',
  when: atCommand((command) => {
    const { isGuard, handler, event } = command;
    if (handler.async !== true) return false;
    if (!isGuard)
      return event.table.restricting.includes(event.key) && exitsOf(command).includes('2') && MAY_BE_GUARD;
    // A hook that only logs a call is rightly async.
    return exitsOf(command).includes('2') || (/guard|block|deny|protect/i.test(command.text) && MAY_BE_GUARD);
  }),
  message: 'This guard blocks nothing, because the host does not wait for an "async" hook.',
  remedy: 'Remove "async".',
};

const MAY_BE_GUARD = { effect: 'may-lose-restriction' } as const;

export const GUARD_EXITS_WITH_ONE = mayFailOpen(
  'it exits with status 1, and only status 2 blocks a call',
  'Change "exit 1" to "exit 2".',
  (command) => exitsOf(command).includes('1') && !exitsOf(command).includes('2'),
);
