import type { Capability } from '../authority/capability.js';
import { type Described, describe, LISTED_KINDS } from '../authority/describe.js';
import { mayUse } from '../authority/may-use.js';
import { withoutSecrets } from '../authority/secrets.js';
import { offeredBy } from '../authority/tool-lists.js';
import { isError } from '../core/diagnostics/finding.js';
import { lineFinder } from '../core/diagnostics/locate.js';
import { capabilitiesOf } from '../hosts/capabilities.js';
import { isDefinition } from '../hosts/host.js';
import { displayName } from '../hosts/naming.js';
import type { Reading } from '../hosts/reader.js';
import { faultsOfFile } from './check.js';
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

/** A reviewer reads no more of one file, and a file could hold hundreds of thousands. */
const MAX_PER_FILE = 2000;

const UNCERTAIN = 'has an error, so a host may read more or less of it than is listed';

/** With `tool`, it keeps what can use or pre-approves that tool, and whatever is not known in full. */
export function listAll({ tree, policy, files, sourceOf }: Project, tool?: string): AuthorityList {
  const [definitions, refused, capabilities]: [ListedDefinition[], { path: string }[], ListedCapability[]] = [
    [],
    [],
    [],
  ];
  for (const file of files) {
    const path = sourceOf(file.path);
    const all = file.kind === 'folder' ? [] : readFile(tree, file);
    const readings = all.filter(({ role }) => !role.skipped);
    const errors = faultsOfFile(file, readings, policy).filter(isError);
    const isRefused = file.kind === 'folder' || errors.length > 0;
    if (isRefused) refused.push({ path });

    const kept = readings.filter(
      (reading) =>
        tool === undefined ||
        isRefused ||
        reading.role.kind === 'unread' ||
        mayUse(capabilitiesOf(reading), tool),
    );
    if (!isRefused) definitions.push(...definitionsOf(path, kept));
    const isUncertain =
      file.kind === 'folder' ||
      errors.some(
        ({ code, loses }) => loses === 'file' || /^(malformed-delimiter|host-misreads)$/.test(code),
      );
    capabilities.push(
      ...capabilitiesOfFile(path, kept, isUncertain).filter(
        (each) => tool === undefined || concerns(each, tool),
      ),
    );
  }
  const rank = ({ kind }: ListedCapability): number => LISTED_KINDS.indexOf(kind);
  return { definitions, refused, capabilities: capabilities.sort((a, b) => rank(a) - rank(b)) };
}

function concerns({ kind, text }: ListedCapability, tool: string): boolean {
  const isToolOrRule = kind === 'tool' || kind === 'permission';
  return (
    kind === 'unread' ||
    (isToolOrRule &&
      (text.startsWith('every tool') || offeredBy([text.replace(/: (allow|ask)$/, '')], undefined)(tool)))
  );
}

function definitionsOf(path: string, readings: readonly Reading[]): ListedDefinition[] {
  const listed = new Map<string, ListedDefinition>();
  for (const reading of readings) {
    const { role, values, fields, part, refusals } = reading;
    // A host that only shares the folder drops a file that its profile refuses.
    if (!isDefinition(role) || refusals.length > 0) continue;
    const kept = Object.entries(values).filter(
      ([key]) => fields.get(key)?.meaning.authority?.kind !== 'descriptive',
    );
    const identity = `${role.profile.name} ${part?.name}`;
    if (listed.has(identity)) continue;
    const [name, hosts] = [displayName(role, values.name), role.host ? [role.host.name] : []];
    listed.set(identity, {
      path,
      profile: role.profile.name,
      name,
      hosts,
      authority: withoutSecrets(Object.fromEntries(kept)),
    });
  }
  return [...listed.values()];
}

/** Hosts that end up with the same capability share its entry. */
function capabilitiesOfFile(
  path: string,
  readings: readonly Reading[],
  isUncertain: boolean,
): ListedCapability[] {
  const lineAt = lineFinder(readings[0]?.text ?? '');
  const listed = new Map<string, ListedCapability>();
  const add = (hosts: readonly string[], { kind, text, at }: Described): void => {
    const identity = `${kind} ${text} ${kind === 'tool' ? '' : at?.start}`;
    const known = listed.get(identity);
    const place = known ?? { path, ...(at && { line: lineAt(at.start) }) };
    listed.set(identity, { ...place, hosts: [...new Set([...(known?.hosts ?? []), ...hosts])], kind, text });
  };
  const hostsOf = ({ role }: Reading): string[] => (role.host ? [role.host.name] : []);

  let isCut = false;
  for (const reading of readings) {
    const described = capabilitiesOf(reading)
      .filter((each) => isWorthListing(each, reading))
      .flatMap(describe);
    isCut ||= listed.size + described.length > MAX_PER_FILE;
    for (const each of described.slice(0, Math.max(0, MAX_PER_FILE - listed.size)))
      add(hostsOf(reading), { ...each, at: reading.part?.at ?? each.at });
  }
  if (isUncertain || isCut) {
    add(readings.flatMap(hostsOf), {
      kind: 'unread',
      text: `It ${isCut ? `has more than the ${MAX_PER_FILE} entries that are listed` : UNCERTAIN}.`,
      at: undefined,
    });
  }
  return [...listed.values()];
}

/** The other keys of a header are in `definitions`, and those of a manifest mostly say where its files lie. */
function isWorthListing({ kind, at }: Capability, { role, source }: Reading): boolean {
  if (kind === 'setting' || kind === 'switch' || kind === 'unknown') return role.kind === 'settings';
  // Where a header does not parse, a list of tools that was not found may well be there.
  return !(source.fault && (kind === 'tool' || kind === 'rules') && !at);
}
