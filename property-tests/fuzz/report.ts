import { formatMessage } from '../../src/conformance/protocol.js';
import { printable } from '../../src/diagnostics/format.js';
import type { Finding } from './search.js';

/** `replay` is the arguments that lead to the finding again. Nothing from the file is printed raw. */
export function describeFinding({ trial, reason }: Finding, replay: readonly string[]): string[] {
  const { profile, content, strict } = trial;
  const file = typeof content === 'string' ? { content } : { hex: Buffer.from(content).toString('hex') };
  return [
    `input:  ${formatMessage({ profile, ...file, ...(strict && { strict }) })}`,
    `reason: ${reason.trim().split('\n').map(printable).join('\n        ')}`,
    `replay: npm run fuzz -- ${replay.map(shellWord).join(' ')}`,
  ];
}

function shellWord(word: string): string {
  return /^[\w:./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
