import { readdirSync, readFileSync } from 'node:fs';
import type { Outcome, Request } from './protocol.js';

// Two folders up from src/conformance/, and from dist/cli/ once bundled.
const FOLDER = new URL('../../test/conformance/', import.meta.url);

export interface Case extends Request {
  readonly expect: Outcome;
}

/** Long text is stored as a list of parts, so that a reader can see how long it is. */
type Part = string | { readonly repeat: string; readonly times: number };

export function loadCases(): Case[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith('.json'))
    .sort()
    .flatMap((file): Case[] => JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8'), expandParts));
}

function expandParts(key: string, value: unknown): unknown {
  return (key === 'content' || key === 'body') && Array.isArray(value) ? value.map(expand).join('') : value;
}

function expand(part: Part): string {
  return typeof part === 'string' ? part : part.repeat.repeat(part.times);
}
