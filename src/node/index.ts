export { type BundleIssue, type BundleResult, inspectBundle, loadBundle } from '../load/bundle.js';
export type { Catalog, Definition } from '../load/catalog.js';
export { loadAgents, loadSkills } from '../load/loaders.js';
export type { Refusal } from '../load/report.js';
