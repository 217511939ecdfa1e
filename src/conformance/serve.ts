import type { Readable } from 'node:stream';
import { PROFILE_NAMES } from '../hosts/profiles.js';
import { readLines } from './lines.js';
import { formatMessage, parseMessage } from './protocol.js';
import { reference } from './reference.js';

const PROFILES = [...PROFILE_NAMES, 'structure'] as const;

/** The reference implementation: one line of reply for each line of request. */
export async function* serve(requests: Readable): AsyncGenerator<string> {
  for await (const line of readLines(requests)) {
    if (line.trim() !== '') yield formatMessage(answer(line));
  }
}

/** A malformed request gets no `ok`, so that the reply cannot be mistaken for the refusal of a file. */
function answer(line: string): object {
  const { id, profile: name, content } = parseMessage(line) ?? {};
  if (typeof id !== 'string') return { id: null, error: 'expected a JSON object whose "id" is a string' };
  if (typeof content !== 'string') return { id, error: 'expected "content" to be a string' };
  const profile = PROFILES.find((known) => known === name);
  if (!profile) return { id, error: `expected "profile" to be one of ${PROFILES.join(', ')}` };
  return { id, ...reference({ profile, content }) };
}
