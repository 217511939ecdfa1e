// A definition or a server that comes or goes can change what its name means to other files.
import type { Capability } from '../../authority/capability.js';
import { toolOf } from '../../authority/tool-lists.js';
import { isMap } from '../../authority/values.js';
import { detached } from '../../core/diagnostics/text.js';
import { holds, parentPath } from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { groupBy } from '../../core/group-by.js';
import { uniqueBy } from '../../core/unique-by.js';
import { capabilitiesOf } from '../../hosts/capabilities.js';
import { isDefinition, type Role } from '../../hosts/host.js';
import { displayName } from '../../hosts/naming.js';
import type { Reading } from '../../hosts/reader.js';
import { readFile } from '../read.js';
import { type ChangedFile, type Event, forReview } from './change.js';
import type { Moves } from './moves.js';
import { SHELL_TOOLS } from './programs.js';
import type { Side } from './side.js';
import { textOfWorkflow } from './workflows.js';

/** Where a name holds. A project's names also hold in the projects below it. */
type Scope = { readonly project: string } | { readonly plugin: string } | { readonly folder: string };

/** A name that a file defines. */
export interface Claim {
  /** The name and what it is a name of, in one spelling for all that a host may take as equal. */
  readonly key: string;
  /** Without its plugin's prefix. */
  readonly name: string;
  readonly scope: Scope;
  readonly isServer: boolean;
  readonly isBuiltIn: boolean;
}

type Placed = Claim & { readonly path: string };

export function claimsOf(readings: readonly Reading[]): Claim[] {
  const claims = readings.flatMap((reading): Claim[] => {
    const { role, values } = reading;
    const claim = (kind: string, name: string): Claim => ({
      key: detached(`${kind} ${foldName(name)}`),
      name: detached(name),
      scope: scopeOf(role),
      isServer: kind === 'server',
      isBuiltIn:
        kind === 'agent' &&
        role.home?.plugin === undefined &&
        (role.host?.builtInAgents ?? []).some((each) => foldName(each) === foldName(name)),
    });
    const servers = capabilitiesOf(reading).flatMap((each) =>
      each.kind === 'server' ? claim('server', each.name) : [],
    );
    if (role.kind === 'entry') return [claim('plugin', reading.part?.name ?? ''), ...servers];
    if (!isDefinition(role)) return servers;
    // A command, a prompt and a skill are invoked alike, so they share their names.
    const kind = role.kind === 'agent' ? 'agent' : 'skill';
    // Some hosts show the header's name, and still tell definitions apart by their files.
    const names = [values.name, undefined].map((declared) =>
      displayName({ ...role, home: undefined }, declared),
    );
    return [...names.map((name) => claim(kind, name)), ...servers];
  });
  return uniqueBy(claims, (claim) => JSON.stringify(claim));
}

/** A file that lies in no host's folder is most likely installed together with those around it. */
function scopeOf({ home, project, path = '/' }: Role): Scope {
  if (home?.plugin !== undefined) return { plugin: home.plugin };
  return project === undefined ? { folder: parentPath(parentPath(path)) } : { project };
}

function overlap(a: Scope, b: Scope): boolean {
  if ('project' in a && 'project' in b) return holds(a.project, b.project) || holds(b.project, a.project);
  return JSON.stringify(a) === JSON.stringify(b);
}

export function changedNames(
  before: Side,
  after: Side,
  differing: ReadonlySet<string>,
  moves: Moves,
): ChangedFile[] {
  const oldPaths = new Map(Array.from(moves.files, ([from, to]) => [to, from]));
  const onlyIn = (side: Side, other: Side, otherPaths: Moves['files']): Placed[] =>
    [...differing].flatMap((path) => {
      const kept = new Set(claimsAt(other, otherPaths.get(path) ?? path).map(({ key }) => key));
      return claimsAt(side, path).filter(({ key }) => !kept.has(key));
    });
  const [gained, lost] = [onlyIn(after, before, oldPaths), onlyIn(before, after, moves.files)];
  if (gained.length + lost.length === 0) return [];
  const [oldRival, newRival] = [rivalsIn(before), rivalsIn(after)];

  // A file that takes the name in this very change is reported by itself.
  const keptRival = (claim: Placed): Placed | undefined => {
    const rival = newRival(claim);
    const hadIt =
      rival && claimsAt(before, oldPaths.get(rival.path) ?? rival.path).some(({ key }) => key === claim.key);
    return hadIt || claim.isServer ? rival : undefined;
  };
  const contested = (claim: Placed, rival: Placed | undefined, isNew: boolean): [string, Event][] => {
    const { path, name, isBuiltIn } = claim;
    if (isBuiltIn) return [[path, { code: isNew ? 'built-in-replaced' : 'built-in-returns', name }]];
    return rival ? [[path, { code: isNew ? 'name-taken' : 'name-passed-on', name, other: rival.path }]] : [];
  };
  const gone = lost.filter((claim) => !newRival(claim));
  const events = [
    // A new server is for review anyway.
    ...gained.flatMap((claim) => (claim.isServer ? [] : contested(claim, oldRival(claim), true))),
    ...lost.flatMap((claim) => contested(claim, keptRival(claim), false)),
    ...brokenReferences(gone, after),
    ...brokenWorkflows(gone, after),
  ];
  return uniqueBy(events, (event) => JSON.stringify(event)).map(([path, event]) =>
    forReview(path, event, 'authority-widened'),
  );
}

function claimsAt({ summaries }: Side, path: string): Placed[] {
  return summaries.get(path)?.claims.map((claim) => ({ ...claim, path })) ?? [];
}

/** Gives, for a name, another file of this side that has it too. */
function rivalsIn(side: Side): (claim: Placed) => Placed | undefined {
  const byKey = groupBy(
    [...side.summaries.keys()].sort().flatMap((path) => claimsAt(side, path)),
    ({ key }) => key,
  );
  return ({ key, path, scope }) =>
    byKey.get(key)?.find((other) => other.path !== path && overlap(other.scope, scope));
}

/**
 * What a host does about a name that leads nowhere is seldom known: it may use an agent with every tool, or skip a
 * guard. So any word outside prose and command lines counts as a reference. The files are read again to find those.
 */
function brokenReferences(lost: readonly Placed[], { tree, files }: Side): [string, Event][] {
  if (lost.length === 0) return [];
  const byFirstWord = groupBy(lost, ({ name }) => wordsOf(name)[0]);
  tree.willRead?.([...files.keys()]);
  return [...files].flatMap(([path, file]) =>
    readFile(tree, file).flatMap((reading) => {
      const words = new Set(referencesIn(reading).flatMap(wordsOf));
      const isNamed = (name: string): boolean => wordsOf(name).every((word) => words.has(word));
      const isInReach = ({ scope, key }: Claim): boolean =>
        (key.startsWith('plugin ') && reading.role.kind === 'settings') ||
        overlap(scope, scopeOf(reading.role)) ||
        ('plugin' in scope && isNamed(scope.plugin));
      return [...words]
        .flatMap((word) => byFirstWord.get(word) ?? [])
        .filter((claim) => isNamed(claim.name) && isInReach(claim))
        .map(({ name, path: other }): [string, Event] => [path, { code: 'reference-broken', name, other }]);
    }),
  );
}

/** Hosts join the names of a plugin, a server and a tool with colons, slashes or underscores. */
function wordsOf(text: string): string[] {
  return foldName(text).match(/[\p{L}\p{M}\p{N}-]+/gu) ?? [text];
}

/** The name of the agent with which a command starts a host. */
const AGENT_OPTION = /(?<=--agent[ =]["']?)[^\s"']+/g;

/** Finds the workflows that still start a host with an agent that is gone. */
function brokenWorkflows(lost: readonly Placed[], { tree, workflows }: Side): [string, Event][] {
  const agents = groupBy(
    lost.filter(({ key }) => key.startsWith('agent ')),
    ({ key }) => key,
  );
  if (agents.size === 0) return [];
  return workflows.flatMap((path) =>
    (textOfWorkflow(tree, path)?.match(AGENT_OPTION) ?? [])
      // A plugin's name may stand in front.
      .flatMap((name) => agents.get(`agent ${foldName(name.replace(/.*:/, ''))}`) ?? [])
      .map(({ name, path: other }): [string, Event] => [path, { code: 'reference-broken', name, other }]),
  );
}

function referencesIn(reading: Reading): string[] {
  const textsOf = (capability: Capability): unknown => {
    switch (capability.kind) {
      case 'hook':
        return [
          capability.matcher,
          capability.handlers.map(({ behaviour }) => textsIn(behaviour).filter(isOneName)),
        ];
      case 'tool':
        return [capability.only, capability.except.items];
      case 'permission':
      case 'denial':
        return capability.items.filter((item) => !SHELL_TOOLS.has(toolOf(item)));
      case 'rules':
        return capability.rules.flatMap(({ name, pattern }) =>
          SHELL_TOOLS.has(name) ? [] : [name, pattern],
        );
      case 'setting':
        return capability.value === reading.values.name ? [] : capability.value;
      case 'unknown':
      case 'unread':
        return textsIn(capability.value).filter(isOneName);
      default:
        return [];
    }
  };
  const started = capabilitiesOf(reading).flatMap(({ runs = [] }) =>
    runs.flatMap((line) => line.match(AGENT_OPTION) ?? []),
  );
  return [...textsIn(capabilitiesOf(reading).map(textsOf)), ...started];
}

/** A text with a blank or a slash in it is prose, a command line or a path. */
function isOneName(text: string): boolean {
  return !/[\s/]/.test(text);
}

/** Every string in a value, and every key. */
function textsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isMap(value) ? textsIn(Object.entries(value)) : typeof value === 'string' ? [value] : [];
}
