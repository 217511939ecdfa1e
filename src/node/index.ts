export {
  type BundleIssue,
  type BundleResult,
  inspectBundle,
  loadBundle,
  loadBundleSync,
} from '../load/bundle.js';
export type { Catalog, Definition, Refusal } from '../load/catalog.js';
export { loadAgents, loadAgentsSync, loadSkills, loadSkillsSync } from '../load/loaders.js';
export type { FileSystem } from '../trees/file-system.js';
export { checkProject, type ProjectReport } from './check-project.js';
