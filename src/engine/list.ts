// What a project may do: the capabilities of all of its files, in words.
import type { Capability } from '../authority/capability.js';
import { type Described, describe, LISTED_KINDS } from '../authority/describe.js';
import { mayUse } from '../authority/may-use.js';
import { withoutSecrets } from '../authority/secrets.js';
import type { Fault } from '../core/diagnostics/fault.js';
import { isError } from '../core/diagnostics/finding.js';
import { lineFinder } from '../core/diagnostics/locate.js';
import { detached } from '../core/diagnostics/text.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { capabilitiesOf } from '../hosts/capabilities.js';
import { isDefinition, type Kind } from '../hosts/host.js';
import { displayName } from '../hosts/naming.js';
import type { Reading } from '../hosts/reader.js';
import { faultsOfFile } from './check.js';
import type { ProjectFile } from './discover.js';
import type { Project } from './project.js';
import { readFile } from './read.js';

/** What `list --format json` prints. */
export interface AuthorityList {
  /** A file stands here once for each of its profiles. */
  readonly definitions: readonly ListedDefinition[];
  /** The files with an error. What is known of them is in `capabilities`. */
  readonly refused: readonly { readonly path: string }[];
  /** The riskiest kinds come first. */
  readonly capabilities: readonly ListedCapability[];
}

export interface ListedDefinition {
  readonly path: string;
  readonly profile: string;
  /** Absent if the file has its profile from the config or a flag, and lies in no host's folder. */
  readonly kind?: Kind;
  /** The name under which the host loads it. */
  readonly name: string;
  readonly hosts: readonly string[];
  /** The keys that do more than describe, as they decode. Of `env` and `headers` it has only the keys. */
  readonly authority: unknown;
}

export interface ListedCapability {
  readonly path: string;
  readonly line?: number;
  readonly hosts: readonly string[];
  readonly kind: Described['kind'];
  /** The file's own text, so escape it. */
  readonly text: string;
}

/** For one file's entries, and for the characters of one entry. A file could hold hundreds of thousands of either. */
const MAX_SHOWN = 2000;

/** The whole list is kept in memory. This is room for some 20,000 usual files. */
const MAX_CHARACTERS = 16_000_000;

/** What an entry counts for beside its text. */
const ENTRY_CHARACTERS = 40;

const UNCERTAIN = 'It has an error, so a host may read more or less of it than is listed.';
const TOO_MANY = `It has more than ${withCommas(MAX_SHOWN)} entries, of which only the riskiest are listed.`;
const NO_ROOM = `It is not listed, since the list has reached its limit of ${withCommas(MAX_CHARACTERS)} characters. Name fewer paths.`;

/** With `tool`, it keeps what can use or pre-approves that tool, and whatever is not known in full. */
export function listAll(project: Project, tool?: string): AuthorityList {
  let room = MAX_CHARACTERS;
  const lists = project.files.map((file): AuthorityList => {
    const path = project.sourceOf(file.path);
    if (room < 0) return { definitions: [], refused: [], capabilities: [unreadEntry(path, NO_ROOM)] };
    const list = listFile(file, project, tool);
    for (const { text } of list.capabilities) room -= ENTRY_CHARACTERS + text.length;
    for (const { authority } of list.definitions)
      room -= ENTRY_CHARACTERS * 3 + JSON.stringify(authority).length;
    return list;
  });
  return {
    definitions: lists.flatMap(({ definitions }) => definitions),
    refused: lists.flatMap(({ refused }) => refused),
    capabilities: lists.flatMap(({ capabilities }) => capabilities).sort(byRisk),
  };
}

export function unreadEntry(path: string, text: string, hosts: readonly string[] = []): ListedCapability {
  return { path, hosts, kind: 'unread', text };
}

function byRisk(a: Pick<Described, 'kind'>, b: Pick<Described, 'kind'>): number {
  return LISTED_KINDS.indexOf(a.kind) - LISTED_KINDS.indexOf(b.kind);
}

function listFile(file: ProjectFile, { tree, policy, sourceOf }: Project, tool?: string): AuthorityList {
  const path = sourceOf(file.path);
  if (file.kind === 'folder')
    return { definitions: [], refused: [{ path }], capabilities: [unreadEntry(path, UNCERTAIN)] };

  const loaded = readFile(tree, file).filter(({ role }) => !role.skipped);
  const errors = faultsOfFile(file, loaded, policy).filter(isError);
  const isWanted = (reading: Reading): boolean =>
    tool === undefined || reading.role.kind === 'unread' || mayUse(capabilitiesOf(reading), tool);
  const readings = loaded.filter(isWanted);
  const capabilities = capabilitiesOfFile(path, readings, tool);
  if (errors.length === 0) return { definitions: definitionsOf(path, readings), refused: [], capabilities };

  const doubt = errors.some(leavesDoubt) ? [unreadEntry(path, UNCERTAIN, hostsOf(loaded))] : [];
  return { definitions: [], refused: [{ path }], capabilities: [...capabilities, ...doubt] };
}

/** Whether a host may end up with something other than what was read. */
function leavesDoubt({ code, loses }: Fault): boolean {
  return loses === 'file' || code === 'malformed-delimiter' || code === 'host-misreads';
}

function hostsOf(readings: readonly Reading[]): string[] {
  return [...new Set(readings.flatMap(({ role }) => role.host?.name ?? []))];
}

function definitionsOf(path: string, readings: readonly Reading[]): ListedDefinition[] {
  const listed = new Map<string, ListedDefinition>();
  for (const reading of readings) {
    const { role, values, fields, part, refusals } = reading;
    // A host that only shares the folder drops a file that its profile refuses.
    if (!isDefinition(role) || refusals.length > 0) continue;
    const identity = `${role.profile.name} ${part?.name}`;
    const known = listed.get(identity);
    const authority = Object.entries(values).filter(
      ([key]) => fields.get(key)?.meaning.authority?.kind !== 'descriptive',
    );
    listed.set(identity, {
      path,
      profile: role.profile.name,
      ...(role.kind && { kind: role.kind }),
      name: known?.name ?? shortened(displayName(role, values.name)),
      hosts: [...new Set([...(known?.hosts ?? []), ...hostsOf([reading])])],
      authority: withoutSecrets(Object.fromEntries(authority)),
    });
  }
  return [...listed.values()];
}

/** Hosts that end up with the same capability share its entry. */
function capabilitiesOfFile(path: string, readings: readonly Reading[], tool?: string): ListedCapability[] {
  const entries = new Map<string, Described & { readonly hosts: Set<string> }>();
  for (const reading of readings) {
    const { part, role } = reading;
    const described = capabilitiesOf(reading)
      .filter((each) => isWorthListing(each, reading))
      .flatMap(describe)
      .filter(({ kind, gives }) => tool === undefined || kind === 'unread' || gives?.(tool));
    for (const { kind, text, at: own } of described) {
      const at = part?.at ?? own;
      // Hosts may take an agent's tools from different keys, so there the place does not tell two entries apart.
      const identity = `${kind} ${kind === 'tool' ? part?.name : at?.start} ${text}`;
      const entry = entries.get(identity) ?? { kind, text, at, hosts: new Set() };
      if (role.host) entry.hosts.add(role.host.name);
      entries.set(identity, entry);
    }
  }

  const lineAt = lineFinder(readings[0]?.text ?? '');
  const listed = [...entries.values()]
    .sort(byRisk)
    .slice(0, MAX_SHOWN)
    .map(({ kind, text, at, hosts }) => ({
      path,
      ...(at && { line: lineAt(at.start) }),
      hosts: [...hosts],
      kind,
      text: shortened(text),
    }));
  return entries.size > MAX_SHOWN ? [...listed, unreadEntry(path, TOO_MANY, hostsOf(readings))] : listed;
}

/** The other keys of a header are in `definitions`, and those of a manifest mostly say where its files lie. */
function isWorthListing({ kind, at }: Capability, { role, source }: Reading): boolean {
  if (kind === 'setting' || kind === 'switch' || kind === 'unknown') return role.kind === 'settings';
  // Where a header does not parse, a list of tools that was not found may well be there.
  return !(source.fault && (kind === 'tool' || kind === 'rules') && !at);
}

/** It is also a copy, so that the list keeps no file's text in memory. */
function shortened(text: string): string {
  const rest = text.length - MAX_SHOWN;
  return detached(
    rest > 0 ? `${text.slice(0, MAX_SHOWN).toWellFormed()}… (${withCommas(rest)} more characters)` : text,
  );
}
