// OpenCode merges several files into one configuration, and an agent's entries in them with its header.
import type { OrderedRule } from '../../authority/capability.js';
import { isMap, plainValue, valueAt } from '../../authority/values.js';
import { childPath, joinPath, parentPath } from '../../core/file-tree.js';
import type { Source } from '../../core/source.js';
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

const plainSources = new WeakMap<Source, Metadata>();

function valuesOf(source: Source): Metadata {
  const values = plainSources.get(source) ?? asMap(plainValue(source.root));
  plainSources.set(source, values);
  return values;
}

/** The configurations that apply in the file's project: its own, and those above it in the repository. */
export function configsOf(reading: Reading): Metadata[] {
  const { tree, role } = reading;
  if (!tree || role.project === undefined) return role.kind === 'settings' ? [reading.values] : [];
  const folders = [role.project];
  for (let at = role.project; at !== parentPath(at) && !isTop(at); at = parentPath(at))
    folders.unshift(parentPath(at));
  return [CONFIG_FILES.slice(0, 2), CONFIG_FILES.slice(2)]
    .flatMap((names) => folders.flatMap((folder) => names.map((name) => joinPath(folder, name))))
    .flatMap((path) => sourceAt(reading, path, 'jsonc') ?? [])
    .map(valuesOf);

  function isTop(folder: string): boolean {
    return tree?.resolve(childPath(folder, '.git')).kind !== 'unknown';
  }
}

/** A key keeps the place that it has in the first map. So a later file can change the order of rules, too. */
function mergeDeep(first: Metadata, second: Metadata): Metadata {
  const later = Object.entries(second).map(([key, value]) => {
    const earlier = valueAt(first, key);
    return [key, isMap(earlier) && isMap(value) ? mergeDeep(earlier, value) : value];
  });
  return Object.fromEntries([...Object.entries(first), ...later]);
}

export function projectRules(reading: Reading): OrderedRule[] {
  const maps = configsOf(reading).map(({ tools, permission }) => ({
    tools: asMap(tools),
    permission: asMap(permission),
  }));
  return permissionRules(maps.reduce<Metadata>(mergeDeep, {}));
}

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
  const entriesUnder = (key: string): Metadata[] =>
    configsOf(reading).map((config) => asMap(name === undefined ? {} : valueAt(config[key], name)));
  const headers = role.kind === 'settings' || part ? headersOf(reading, name) : [values];
  const layers = [...entriesUnder('agent'), ...headers, ...entriesUnder('mode')];
  const last = (pick: (layer: Metadata) => unknown): unknown =>
    layers.map(pick).findLast((value) => value !== undefined);
  return {
    inherited: [...permissionRules({ permission: BUILT_IN.get(name) }), ...projectRules(reading)],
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
    .flatMap((path) => sourceAt(reading, path, 'frontmatter') ?? [])
    .map(valuesOf)
    .filter((header) => (header.name ?? name) === name);
}
