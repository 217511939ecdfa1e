// OpenCode merges several files into one configuration, and an agent's entries in them with its header.
import type { OrderedRule } from '../../authority/capability.js';
import { isMap, plainValue, valueAt } from '../../authority/values.js';
import { childPath, type FileTree, joinPath, parentPath } from '../../core/file-tree.js';
import type { Format } from '../../core/source.js';
import { nameIn } from '../naming.js';
import { type Metadata, type Reading, sourceAt } from '../reader.js';
import { asMap, permissionMap, permissionRules } from './permissions.js';

/** In the order in which they are merged. The later one wins. */
export const CONFIG_FILES = [
  'opencode.json',
  'opencode.jsonc',
  '.opencode/opencode.json',
  '.opencode/opencode.jsonc',
];

/** What two of OpenCode's own agents start with, as far as it decides which tools they have. */
const BUILT_IN = new Map<string | undefined, Metadata>([
  ['plan', { edit: { '*': 'deny', '.opencode/plans/*.md': 'allow' } }],
  [
    'explore',
    Object.fromEntries([
      ['*', 'deny'],
      ...['grep', 'glob', 'list', 'bash', 'webfetch', 'websearch', 'read'].map((name) => [name, 'allow']),
    ]),
  ],
]);

/** What all the configurations that apply in one folder say. */
export interface Project {
  /** In the order in which they are merged. */
  readonly configs: readonly Metadata[];
  readonly rules: readonly OrderedRule[];
}

/** Each agent asks for its project, so the latest one is kept. `text` tells when an editor has changed a configuration. */
const latest = new WeakMap<FileTree, { folder: string; text: string; project: Project }>();

export function projectOf(reading: Reading): Project {
  const { tree, role, source, values } = reading;
  const folder = role.project;
  if (!tree || folder === undefined) return toProject(role.kind === 'settings' ? [values] : []);
  const text = source.format === 'frontmatter' ? '' : source.text;
  const known = latest.get(tree);
  if (known?.folder === folder && known.text === text) return known.project;

  const folders = foldersDownTo(folder, tree);
  const configs = [CONFIG_FILES.slice(0, 2), CONFIG_FILES.slice(2)]
    .flatMap((names) => folders.flatMap((each) => names.map((name) => joinPath(each, name))))
    .flatMap((path) => valuesAt(reading, path, 'jsonc'));
  const project = toProject(configs);
  latest.set(tree, { folder, text, project });
  return project;
}

/** OpenCode also takes the configurations above the one where it starts, up to the top of the repository. */
function foldersDownTo(folder: string, tree: FileTree): string[] {
  const isTop = folder === parentPath(folder) || tree.resolve(childPath(folder, '.git')).kind !== 'unknown';
  return isTop ? [folder] : [...foldersDownTo(parentPath(folder), tree), folder];
}

/** The values of a file, or nothing if it is not there. */
function valuesAt(reading: Reading, path: string, format: Format): Metadata[] {
  const source = sourceAt(reading, path, format);
  return source ? [asMap(plainValue(source.root))] : [];
}

function toProject(configs: readonly Metadata[]): Project {
  const maps = configs.map(({ tools, permission }) => ({
    tools: asMap(tools),
    permission: asMap(permission),
  }));
  return { configs, rules: permissionRules(maps.reduce<Metadata>(mergeDeep, {})) };
}

/** A key keeps the place that it has in the first map. So a later file can change the order of rules, too. */
function mergeDeep(first: Metadata, second: Metadata): Metadata {
  const later = Object.entries(second).map(([key, value]) => {
    const earlier = valueAt(first, key);
    return [key, isMap(earlier) && isMap(value) ? mergeDeep(earlier, value) : value];
  });
  return Object.fromEntries([...Object.entries(first), ...later]);
}

/** Every agent would repeat a longer list. Without it, an agent is listed with more tools and never with fewer. */
const MAX_INHERITED_RULES = 2000;

export interface MergedAgent {
  /** The rules that stand before its own: those of the built-in agent of that name, and then the project's. */
  readonly inherited: readonly OrderedRule[];
  readonly rules: readonly OrderedRule[];
  readonly steps: unknown;
  readonly disable: unknown;
}

/** What OpenCode makes of all that the project says about an agent. By default it is the one of this reading. */
export function mergedAgent(reading: Reading, other?: string): MergedAgent {
  const { role, part, values } = reading;
  const name = other ?? nameIn(role, values.name);
  const project = projectOf(reading);
  const entriesUnder = (key: string): Metadata[] =>
    project.configs.map((config) => asMap(name === undefined ? {} : valueAt(config[key], name)));
  const headers = role.kind === 'settings' || part ? headersOf(reading, name) : [values];
  const layers = [...entriesUnder('agent'), ...headers, ...entriesUnder('mode')];
  const last = (pick: (layer: Metadata) => unknown): unknown =>
    layers.map(pick).findLast((value) => value !== undefined);
  return {
    inherited: [
      ...permissionRules({ permission: BUILT_IN.get(name) }),
      ...(project.rules.length > MAX_INHERITED_RULES ? [] : project.rules),
    ],
    rules: permissionRules({ permission: layers.map(permissionMap).reduce(mergeDeep, {}) }),
    steps: last(({ steps, maxSteps }) => steps ?? maxSteps),
    disable: last(({ disable }) => disable),
  };
}

/** A header is looked for under the agent's name, so one that gives itself another name is not found. */
function headersOf(reading: Reading, name: string | undefined): Metadata[] {
  const { project } = reading.role;
  if (project === undefined) return [];
  return ['agent', 'agents', 'mode', 'modes']
    .map((folder) => joinPath(project, `.opencode/${folder}/${name}.md`))
    .flatMap((path) => valuesAt(reading, path, 'frontmatter'))
    .filter((header) => (header.name ?? name) === name);
}
