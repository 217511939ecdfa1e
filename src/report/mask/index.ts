export { maskArguments, maskCommand } from './command.js';
export { holdsSecrets, maskData } from './data.js';
export { HIDDEN } from './spans.js';
