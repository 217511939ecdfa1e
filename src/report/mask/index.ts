export { maskCommand } from './command.js';
export { maskData, maskProgram } from './data.js';
export { HIDDEN } from './spans.js';
