// What a project may do: the capabilities of all of its files, in words.
import type { Capability } from '../../authority/capability.js';
import { isDisabled, mayUse } from '../../authority/may-use.js';
import type { Fault, Span } from '../../core/diagnostics/fault.js';
import { isError } from '../../core/diagnostics/finding.js';
import { lineFinder } from '../../core/diagnostics/locate.js';
import { detached } from '../../core/diagnostics/text.js';
import { withCommas } from '../../core/diagnostics/wording.js';
import { uniqueBy } from '../../core/unique-by.js';
import { faultsOfFile } from '../../engine/check.js';
import { hasUnfollowedCommands, programsOf } from '../../engine/compare/programs.js';
import type { ProjectFile } from '../../engine/discover.js';
import type { Project } from '../../engine/project.js';
import { readFile } from '../../engine/read.js';
import { capabilitiesAmong, capabilitiesOf } from '../../hosts/capabilities.js';
import { isDefinition } from '../../hosts/host.js';
import { displayName } from '../../hosts/naming.js';
import type { Reading } from '../../hosts/reader.js';
import { maskCommand, maskData, maskProgram } from '../mask/index.js';
import { abilitiesOf } from './abilities.js';
import { describe } from './describe.js';
import {
  type AuthorityList,
  LISTED_KINDS,
  type ListedAbility,
  type ListedCapability,
  type ListedDefinition,
  type Parts,
} from './listed.js';
import { may, summaryOf } from './summary.js';

export interface ListOptions {
  /** Keeps what can use, pre-approves or denies this tool, and whatever is not known in full. */
  readonly tool?: string | undefined;
  /** Is called before each file is read. */
  readonly onFile?: ((index: number) => void) | undefined;
  /** Files that are not in the project's tree, because their paths cannot be used. */
  readonly badPaths?: readonly string[];
}

type FileList = Omit<AuthorityList, 'summary'>;

const NOTHING: FileList = { definitions: [], refused: [], unfollowed: [], capabilities: [] };

/** For one file's entries, and for the characters of one entry. A file could hold hundreds of thousands of either. */
const MAX_SHOWN = 2000;

/** The whole list is kept in memory. This is room for some 20,000 usual files. */
const MAX_CHARACTERS = 16_000_000;

/** What an entry counts for beside its text. */
const ENTRY_CHARACTERS = 40;

const UNCERTAIN = 'It has an error, so a host may read more or less of it than is listed.';
const TOO_MANY = `It has more than ${withCommas(MAX_SHOWN)} entries, of which only the riskiest are listed.`;
const NO_ROOM = `It is not listed, since the list has reached its limit of ${withCommas(MAX_CHARACTERS)} characters. Name fewer paths.`;

const BAD_PATH = 'Its path cannot be used.';

export function listAll(project: Project, { tool, onFile, badPaths = [] }: ListOptions = {}): AuthorityList {
  let room = MAX_CHARACTERS;
  const ofFiles = project.files.map((file, index): FileList => {
    onFile?.(index);
    const path = project.sourceOf(file.path);
    if (room < 0) return { ...NOTHING, capabilities: [unreadEntry(path, NO_ROOM)] };
    const list = listFile(file, project, tool);
    for (const { text } of list.capabilities) room -= ENTRY_CHARACTERS + text.length;
    for (const { authority } of list.definitions)
      room -= ENTRY_CHARACTERS * 3 + JSON.stringify(authority).length;
    return list;
  });
  const lists = [...badPaths.map((path) => refusedFile(path, BAD_PATH)), ...ofFiles];
  const capabilities = lists.flatMap((list) => list.capabilities).sort((a, b) => rankOf(a) - rankOf(b));
  return {
    summary: summaryOf(capabilities),
    definitions: lists.flatMap(({ definitions }) => definitions),
    refused: lists.flatMap(({ refused }) => refused),
    unfollowed: lists.flatMap(({ unfollowed }) => unfollowed),
    capabilities,
  };
}

function unreadEntry(path: string, text: string, hosts: readonly string[] = []): ListedCapability {
  return { path, hosts, kind: 'unread', text, abilities: [] };
}

function refusedFile(path: string, why: string): FileList {
  return { ...NOTHING, refused: [{ path }], capabilities: [unreadEntry(path, why)] };
}

/** Within a kind, what may run any command comes first, so that no limit cuts it off. */
function rankOf(entry: Pick<ListedCapability, 'kind' | 'abilities'>): number {
  return LISTED_KINDS.indexOf(entry.kind) * 2 + (may(entry, 'command', 'unprompted') ? 0 : 1);
}

function listFile(file: ProjectFile, { tree, policy, sourceOf }: Project, tool?: string): FileList {
  const path = sourceOf(file.path);
  if (file.kind === 'folder') return refusedFile(path, UNCERTAIN);

  const loaded = readFile(tree, file).filter(({ role }) => !role.skipped);
  const errors = faultsOfFile(file, loaded, policy).filter(isError);
  const isWanted = (reading: Reading): boolean =>
    tool === undefined || reading.role.kind === 'unread' || mayUse(capabilitiesOf(reading), tool);
  const readings = loaded.filter(isWanted);
  const enabled = readings.filter((reading) => !isDisabled(capabilitiesOf(reading)));
  const capabilities = capabilitiesOfFile(path, enabled, tool);
  const unfollowed = capabilities.length > 0 && hasUnfollowedCommands(programsOf(readings)) ? [{ path }] : [];
  if (errors.length === 0)
    return {
      definitions: definitionsOf(path, readings, capabilities),
      refused: [],
      unfollowed,
      capabilities,
    };

  const doubt = errors.some(leavesDoubt) ? [unreadEntry(path, UNCERTAIN, hostsOf(loaded))] : [];
  return { definitions: [], refused: [{ path }], unfollowed, capabilities: [...capabilities, ...doubt] };
}

/** Whether a host may end up with something other than what was read. */
function leavesDoubt({ code, loses }: Fault): boolean {
  return loses === 'file' || code === 'malformed-delimiter' || code === 'host-misreads';
}

function hostsOf(readings: readonly Reading[]): string[] {
  return [...new Set(readings.flatMap(({ role }) => role.host?.name ?? []))];
}

function definitionsOf(
  path: string,
  readings: readonly Reading[],
  capabilities: readonly ListedCapability[],
): ListedDefinition[] {
  const listed = new Map<string, ListedDefinition>();
  for (const reading of readings) {
    const { role, values, fields, part, refusals } = reading;
    // A host that only shares the folder drops a file that its profile refuses.
    if (!isDefinition(role) || refusals.length > 0) continue;
    const identity = `${role.profile.name} ${part?.name}`;
    const known = listed.get(identity);
    const authority = Object.entries(values).flatMap(([key, value]) => {
      const { authority: weight, holds } = fields.get(key)?.meaning ?? {};
      const isProgram = holds === 'hooks' || holds === 'servers';
      return weight?.kind === 'descriptive'
        ? []
        : [[key, isProgram ? maskProgram(value) : maskData(value, key)]];
    });
    const hosts = [...new Set([...(known?.hosts ?? []), ...hostsOf([reading])])];
    listed.set(identity, {
      path,
      profile: role.profile.name,
      ...(role.kind && { kind: role.kind }),
      name: known?.name ?? shortened(maskCommand(displayName(role, values.name))),
      hosts,
      authority: Object.fromEntries(authority),
      abilities: abilitiesIn(capabilities, hosts),
    });
  }
  return [...listed.values()];
}

function abilitiesIn(
  capabilities: readonly ListedCapability[],
  hosts: readonly string[],
): ListedDefinition['abilities'] {
  const placed = capabilities.flatMap(({ abilities, line }) =>
    abilities.map((each) => ({
      ...each,
      hosts: each.hosts.filter((host) => hosts.includes(host)),
      ...(line && { line }),
    })),
  );
  const own = placed.filter((each) => each.hosts.length > 0 || hosts.length === 0);
  return uniqueBy(own, (each) => `${each.ability} ${each.level} ${each.hosts}`);
}

/** An entry while its hosts are gathered. */
interface Entry {
  readonly parts: Parts;
  readonly text: string;
  readonly at: Span | undefined;
  readonly part: string | undefined;
  readonly hosts: Set<string>;
  /** By ability and level. */
  readonly abilities: Map<string, ListedAbility>;
}

/** Hosts that end up with the same capability share its entry. */
function capabilitiesOfFile(path: string, readings: readonly Reading[], tool?: string): ListedCapability[] {
  const entries = new Map<string, Entry>();
  for (const reading of readings) {
    const { part, role } = reading;
    const [capabilities, hosts] = [capabilitiesAmong(reading, readings), hostsOf([reading])];
    const described = capabilities
      .filter((each) => isWorthListing(each, reading))
      .flatMap(describe)
      .filter(({ parts, gives }) => tool === undefined || parts.kind === 'unread' || gives?.(tool));
    for (const each of described) {
      const { parts, text } = each;
      const at = part?.at ?? each.at;
      // Hosts may take an agent's tools from different keys, so there the place does not tell two entries apart.
      const identity = `${parts.kind} ${part?.name} ${parts.kind === 'tool' ? '' : at?.start} ${text}`;
      const entry = entries.get(identity) ?? {
        parts,
        text,
        at,
        part: part?.name,
        hosts: new Set(),
        abilities: new Map(),
      };
      entries.set(identity, entry);
      for (const host of hosts) entry.hosts.add(host);
      for (const [ability, level] of abilitiesOf(each, role.host, capabilities)) {
        const others = entry.abilities.get(ability + level)?.hosts ?? [];
        entry.abilities.set(ability + level, { ability, level, hosts: [...new Set([...others, ...hosts])] });
      }
    }
  }

  const lineAt = lineFinder(readings[0]?.text ?? '');
  const listed = Array.from(entries.values(), (entry) => {
    const abilities = [...entry.abilities.values()];
    return { ...entry, abilities, rank: rankOf({ kind: entry.parts.kind, abilities }) };
  })
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_SHOWN)
    .map(({ parts, text, at, part, hosts, abilities }) => ({
      path,
      ...(at && { line: lineAt(at.start) }),
      ...(part !== undefined && parts.kind !== 'plugin' && { part: shortened(maskCommand(part)) }),
      hosts: [...hosts],
      ...withShortTexts(parts),
      text: shortened(text),
      abilities,
    }));
  return entries.size > MAX_SHOWN ? [...listed, unreadEntry(path, TOO_MANY, hostsOf(readings))] : listed;
}

/** The other keys of a header are in `definitions`, and those of a manifest mostly say where its files lie. */
function isWorthListing({ kind, at }: Capability, { role, source }: Reading): boolean {
  if (kind === 'setting' || kind === 'switch' || kind === 'unknown') return role.kind === 'settings';
  // Where a header does not parse, a list of tools that was not found may well be there.
  return !(source.fault && (kind === 'tool' || kind === 'rules') && !at);
}

function withShortTexts(parts: Parts): Parts {
  const short = (value: unknown): unknown =>
    typeof value === 'string'
      ? shortened(value)
      : Array.isArray(value)
        ? value.slice(0, MAX_SHOWN).map(short)
        : value;
  return {
    ...parts,
    ...Object.fromEntries(Object.entries(parts).map(([key, value]) => [key, short(value)])),
  };
}

/** It is also a copy, so that the list keeps no file's text in memory. */
function shortened(text: string): string {
  const rest = text.length - MAX_SHOWN;
  return detached(
    rest > 0 ? `${text.slice(0, MAX_SHOWN).toWellFormed()}… (${withCommas(rest)} more characters)` : text,
  );
}
