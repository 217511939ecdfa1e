export { BUILT_IN_AGENTS } from './definitions.js';
