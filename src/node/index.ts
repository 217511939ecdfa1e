export { type BundleIssue, type BundleResult, inspectBundle, loadBundle } from './bundle.js';
export type { Catalog, Definition } from './catalog.js';
export { loadAgents, loadSkills } from './loaders.js';
export type { Refusal } from './report.js';
