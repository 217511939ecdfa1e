export { CAPITAL_SUFFIX } from './skills.js';
