// This stands apart from index.ts so that the build can give it a chunk of its own.
export * as D from './core/decoders/index.js';
