export { maskArguments, maskCommand } from './command.js';
export { holdsSecrets, maskData, maskProgram } from './data.js';
export { HIDDEN } from './spans.js';
