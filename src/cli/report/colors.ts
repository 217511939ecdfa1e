import picocolors from 'picocolors';

// Not picocolors' own test, which also colours a pipe whenever CI is set.
export const colors = picocolors.createColors(
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
);
