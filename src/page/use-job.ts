// Runs the worker's jobs from a component.
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Input, JobName, Output, Reply, Request } from './worker/protocol.js';

/** The build puts the worker's code here, since a page from `file://` can load no second file. */
declare const WORKER_SOURCE: string;

const WORKER_URL = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));

/** A new worker for each new `subject`. The old one is ended, with its work and the files that it holds. */
export function useWorker(subject?: unknown): Worker {
  const worker = useMemo(() => new Worker(WORKER_URL), [subject]);
  useEffect(() => () => worker.terminate(), [worker]);
  return worker;
}

/** Runs a job again whenever `input` is another object. No reply to an earlier input is ever given for it. */
export function useJob<Name extends JobName>(
  worker: Worker,
  name: Name,
  input: Input<Name>,
): Reply<Output<Name>> {
  const [last, setLast] = useState<{ input: Input<Name>; reply: Reply<Output<Name>> }>();
  useEffect(() => {
    const { port1, port2 } = new MessageChannel();
    const fail = (): void =>
      setLast({ input, reply: { state: 'failed', message: 'The engine has stopped. Reload the page.' } });
    port1.onmessage = ({ data }) => setLast({ input, reply: data });
    worker.addEventListener('error', fail);
    worker.postMessage({ name, input } satisfies Request<Name>, [port2]);
    return () => {
      port1.close();
      worker.removeEventListener('error', fail);
    };
  }, [worker, name, input]);
  return last && last.input === input ? last.reply : { state: 'working' };
}
