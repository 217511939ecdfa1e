const QUIET_MS = 400;
const INTERVAL_MS = 100;
const CLEAR_LINE = '\r\x1B[K';

/** Yields the files, and counts them on standard error if that is a terminal and the run is long. */
export function* withProgress<T>(files: readonly T[]): Generator<T> {
  if (!process.stderr.isTTY) return yield* files;

  let due = performance.now() + QUIET_MS;
  let shown = false;
  for (const [index, file] of files.entries()) {
    if (performance.now() >= due) {
      // The cursor goes back to the margin, so that a note overwrites the count.
      process.stderr.write(`${CLEAR_LINE}Checking ${index} of ${files.length} files\r`);
      due = performance.now() + INTERVAL_MS;
      shown = true;
    }
    yield file;
  }
  if (shown) process.stderr.write(CLEAR_LINE);
}
