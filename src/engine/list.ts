export * from '../report/list/index.js';
