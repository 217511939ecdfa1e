import type { Run } from '../fact.js';

export const RUN: Run = { how: 'run', version: '0.177.3' };
