import { printable } from '../../index.js';
import type { Reply } from '../worker/protocol.js';
import { Badge } from './words.js';

/** What stands in the place of a result that is not there. */
export function Pending({ reply }: { reply: Exclude<Reply<unknown>, { state: 'done' }> }) {
  if (reply.state === 'failed') return <Failure message={reply.message} />;
  const { step = 'Working', done, total } = reply.progress ?? {};
  return (
    <label class="card pending">
      {step}
      {total === undefined ? '…' : ` file ${done?.toLocaleString('en')} of ${total.toLocaleString('en')}`}
      <progress value={done} max={total} />
    </label>
  );
}

export function Failure({ message }: { message: string }) {
  return (
    <p class="card" role="alert">
      <Badge tone="error">No result</Badge> {printable(message)}
    </p>
  );
}
