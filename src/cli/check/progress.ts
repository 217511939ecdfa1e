const QUIET_MS = 400;
const INTERVAL_MS = 100;
const CLEAR_LINE = '\r\x1B[K';

/** Runs `work`, and counts its files on standard error if that is a terminal and the run is long. */
export function withProgress<T>(total: number, work: (onFile: (index: number) => void) => T): T {
  let due = process.stderr.isTTY ? performance.now() + QUIET_MS : undefined;
  let isShown = false;
  const result = work((index) => {
    if (due === undefined || performance.now() < due) return;
    // The cursor goes back to the margin, so that a note overwrites the count.
    process.stderr.write(`${CLEAR_LINE}Checking ${index} of ${total} files\r`);
    due = performance.now() + INTERVAL_MS;
    isShown = true;
  });
  if (isShown) process.stderr.write(CLEAR_LINE);
  return result;
}
