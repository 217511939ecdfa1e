import type { Readable } from 'node:stream';

/**
 * Splits at LF alone. `readline` also splits at CR and U+2028, which may stand raw in a line of JSON.
 * Throws as soon as a line is longer than `maxLength`, whether or not it ever ends.
 */
export async function* readLines(stream: Readable, maxLength = Infinity): AsyncGenerator<string, void> {
  const chunks: AsyncIterable<string> = stream.setEncoding('utf8');
  let line = '';
  for await (const chunk of chunks) {
    for (const piece of chunk.split(/(?<=\n)/)) {
      line += piece;
      if (line.length > maxLength) throw new RangeError(`a line of over ${maxLength} characters`);
      if (!piece.endsWith('\n')) continue;
      yield line.slice(0, -1);
      line = '';
    }
  }
  if (line !== '') yield line;
}
