// The loaders are written once, as generators. Each `yield` is a point at which the work may pause.
import { setImmediate } from 'node:timers/promises';

export type Work<T> = Generator<void, T, void>;

const SLICE_MS = 8;

/** All loads share this, so that several in a row cannot hold the event loop for longer than one. */
let sliceStart = 0;

export function runAtOnce<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/**
 * Gives the event loop a turn whenever the work has had its share. Synchronous reads between such turns
 * are several times faster than asynchronous ones, and hold one descriptor at a time.
 */
export async function runInSlices<T>(work: Work<T>): Promise<T> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await setImmediate();
    sliceStart = performance.now();
  }
}
