import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

let sliceStart = 0;

/**
 * Gives the event loop a turn if this stretch of work has had its share. Synchronous reads between such
 * turns are several times faster than asynchronous ones, and hold one descriptor at a time.
 */
export async function pace(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await setImmediate();
  sliceStart = performance.now();
}
