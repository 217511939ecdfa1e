import type { Readable } from 'node:stream';
import { decodeFrontmatter } from '../decode.js';
import { PROFILE_NAMES } from '../hosts/profiles.js';
import { readLines } from './lines.js';
import { formatMessage, parseMessage, toOutcome } from './protocol.js';

/** The reference implementation: one line of reply for each line of request. */
export async function* serve(requests: Readable): AsyncGenerator<string> {
  for await (const line of readLines(requests)) {
    if (line.trim() !== '') yield formatMessage(answer(line));
  }
}

/** A malformed request gets no `ok`, so that it cannot pass for a file that was rightly refused. */
function answer(line: string): object {
  const { id, profile: name, content } = parseMessage(line) ?? {};
  if (typeof id !== 'string') return { id: null, error: 'expected a JSON object whose "id" is a string' };
  if (typeof content !== 'string') return { id, error: 'expected "content" to be a string' };
  const profile = PROFILE_NAMES.find((known) => known === name);
  if (!profile) return { id, error: `expected "profile" to be one of ${PROFILE_NAMES.join(', ')}` };
  return { id, ...toOutcome(decodeFrontmatter({ source: id, content, profile })) };
}
