// The messages between the page and its worker.
import type { jobs } from './jobs.js';

export type JobName = keyof typeof jobs;
export type Input<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type Output<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

export interface Progress {
  readonly step: string;
  readonly done: number;
  readonly total: number;
}

export type OnProgress = (progress: Progress) => void;

/** Each request brings a port of its own for the replies. */
export interface Request<Name extends JobName> {
  readonly name: Name;
  readonly input: Input<Name>;
}

export type Reply<Value> =
  | { readonly state: 'working'; readonly progress?: Progress }
  | { readonly state: 'done'; readonly value: Value }
  | { readonly state: 'failed'; readonly message: string };
