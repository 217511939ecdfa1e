import { readdirSync, readFileSync } from 'node:fs';
import type { Outcome, Request } from './protocol.js';

// Two folders up from src/conformance/, and from dist/cli/ once bundled.
const FOLDER = new URL('../../test/conformance/', import.meta.url);

export interface Case extends Request {
  readonly expect: Outcome;
}

/** Long content is stored in parts, so that a reader can see how long it is. */
type Part = string | { readonly repeat: string; readonly times: number };

interface StoredCase extends Omit<Case, 'content'> {
  readonly content: string | readonly Part[];
}

export function loadCases(): Case[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith('.json'))
    .sort()
    .flatMap((file): StoredCase[] => JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8')))
    .map((stored) => ({ ...stored, content: [stored.content].flat().map(expand).join('') }));
}

function expand(part: Part): string {
  return typeof part === 'string' ? part : part.repeat.repeat(part.times);
}
