import { readdirSync, readFileSync } from 'node:fs';
import { type ProtocolProfile, SUITES, type Suite } from '../hosts/suites.js';
import type { Outcome, Request } from './protocol.js';

// This path works from src/conformance/ and, once bundled, from dist/cli/.
const FOLDER = new URL('../../test/conformance/', import.meta.url);

export interface Case extends Request {
  readonly expect: Outcome;
}

interface StoredCase extends Case {
  /** The other profiles that the case serves, each with the parts of `expect` that differ there. */
  readonly also?: Partial<Record<ProtocolProfile, object>>;
}

/** Long text is stored as a list of parts, so that a reader can see how long it is. */
type Part = string | { readonly repeat: string; readonly times: number };

export function loadCases(suite: Suite): Case[] {
  return readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .sort()
    .flatMap((file): StoredCase[] => JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8'), expandParts))
    .flatMap((stored) => SUITES[suite].flatMap((profile) => caseFor(profile, stored) ?? []));
}

export function topicOf({ id }: Case): string {
  return id.slice(0, id.indexOf('/'));
}

function caseFor(profile: ProtocolProfile, { also, ...own }: StoredCase): Case | undefined {
  if (profile === own.profile) return own;
  return also?.[profile] && { ...own, profile, expect: { ...own.expect, ...also[profile] } };
}

function expandParts(key: string, value: unknown): unknown {
  return (key === 'content' || key === 'body') && Array.isArray(value) ? value.map(expand).join('') : value;
}

function expand(part: Part): string {
  return typeof part === 'string' ? part : part.repeat.repeat(part.times);
}
