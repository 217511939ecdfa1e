import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import type { Catalog, Refusal } from './catalog.js';
import type { Work } from './work.js';

export interface ReportOptions {
  /** Hears of each refusal once in a process. The default is a process warning. */
  readonly onRefusal?: ((refusal: Refusal) => void) | undefined;
}

/** After this many, the set of reported refusals is cleared: a refusal may then be reported twice, but is never lost. */
const MAX_REMEMBERED = 200_000;

const reported = new Set<string>();

export function refusalsOf({ refused, refusedRoots }: Catalog<unknown>): Refusal[] {
  return [...refused, ...refusedRoots];
}

export function* report(catalog: Catalog<unknown>, { onRefusal = warn }: ReportOptions): Work<void> {
  for (const refusal of refusalsOf(catalog)) {
    yield;
    const digest = createHash('sha256')
      .update(`${resolve(refusal.path)}\0${refusal.error.message}`)
      .digest('base64');
    if (reported.has(digest)) continue;
    if (reported.size >= MAX_REMEMBERED) reported.clear();
    onRefusal(refusal);
    reported.add(digest);
  }
}

function warn({ error }: Refusal): void {
  process.emitWarning(error.message, 'FrontmatterDecodeWarning');
}
