// The names of the hosts and the profiles. They come from the worker, so that the page holds the engine only once.
import { createContext } from 'preact';
import type { Output } from './worker/protocol.js';

export const Vocabulary = createContext<Output<'vocabulary'>>({ hosts: [], profiles: [] });
