import { jobs } from './jobs.js';
import type { Input, JobName, OnProgress, Reply, Request } from './protocol.js';

const PROGRESS_INTERVAL_MS = 50;

const handlers: { [Name in JobName]: (input: Input<Name>, onProgress: OnProgress) => unknown } = jobs;

async function answer<Name extends JobName>(
  { name, input }: Request<Name>,
  reply: (reply: Reply<unknown>) => void,
): Promise<void> {
  let reportedAt = 0;
  const onProgress: OnProgress = (progress) => {
    if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = Date.now();
    reply({ state: 'working', progress });
  };
  try {
    reply({ state: 'done', value: await handlers[name](input, onProgress) });
  } catch (error) {
    reply({ state: 'failed', message: error instanceof Error ? error.message : String(error) });
  }
}

addEventListener('message', ({ data, ports: [port] }) => answer(data, (reply) => port?.postMessage(reply)));
