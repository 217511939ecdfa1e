// For the fuzzer's own test: the reference implementation, except that it trims the start of the body.
import { readLines } from '../../src/conformance/lines.js';
import { formatMessage, toOutcome } from '../../src/conformance/protocol.js';
import { decode } from '../decode/oracles.js';

for await (const line of readLines(process.stdin)) {
  const { id, ...input } = JSON.parse(line);
  const outcome = toOutcome(decode(input));
  console.log(formatMessage({ id, ...outcome, ...(outcome.ok && { body: outcome.body.trimStart() }) }));
}
