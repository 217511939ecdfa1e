// A file that holds servers, for any host, and the mistakes that are made in one.
import { serversIn } from '../authority/programs.js';
import * as D from '../core/decoders/index.js';
import { defineProfile } from '../core/decoders/profile.js';
import { childOf, type Node, type Pair } from '../core/header/tree.js';
import type { Check, When } from './fact.js';
import * as F from './fields.js';
import { matchAt, type Verdict } from './places.js';
import { type DataReader, type Reading, titleOf } from './reader.js';
import { unknownKeys } from './unknown-keys.js';

export function pairsIn(node: Node | undefined): readonly Pair[] {
  return node?.kind === 'map' ? node.pairs : [];
}

export type ServersFile = DataReader & { readonly serversOf: (reading: Reading) => readonly Pair[] };

interface Layout {
  /** The profile's name. */
  readonly name: string;
  /** The key under which the servers stand. */
  readonly key: string;
  /** If that key is absent, the host takes the maps at the top of the file for servers. */
  readonly mayBeBare?: boolean;
}

export function serversFile({ name, key, mayBeBare }: Layout): ServersFile {
  const bareServers = ({ source: { root } }: Reading): readonly Pair[] =>
    mayBeBare && !childOf(root, key) ? root.pairs.filter(({ value }) => value.kind === 'map') : [];
  return {
    profile: defineProfile({
      name,
      fields: { [key]: F.holding('servers', F.jsonMap), $schema: F.descriptive(D.json) },
    }),
    format: 'json',
    serversOf: (reading) => [...pairsIn(childOf(reading.source.root, key)), ...bareServers(reading)],
    ignoresUnknownKeys: true,
    capabilities: (reading) => {
      const pairs = bareServers(reading);
      const places = new Set<unknown>(pairs.map(({ keyAt }) => keyAt));
      const unknown = reading.sections.flatMap((section) => unknownKeys(section, false));
      return [
        ...serversIn({ ...reading.source.root, pairs }, key),
        ...unknown.filter(({ at }) => !places.has(at)),
      ];
    },
  };
}

type ServersOf = ServersFile['serversOf'];

/** A fact's `when` for single servers. It points at the server's name, unless the verdict has a place. */
export function atServer(serversOf: ServersOf, holds: (server: Pair, reading: Reading) => Verdict): When {
  return (reading) =>
    serversOf(reading).flatMap((server) => matchAt({ at: server.keyAt }, holds(server, reading)));
}

/** What the hosts call the lists that limit a server's tools. */
const LIMITS = [
  ...['tools', 'allowedTools', 'includeTools', 'include_tools', 'enabledTools', 'enabled_tools'],
  ...['excludeTools', 'exclude_tools', 'disabledTools', 'disabled_tools', 'disallowedTools'],
];

function takesAway({ key, value }: Pair): boolean {
  if (value.kind === 'list') {
    const isAll = value.items.some((item) => item.kind === 'scalar' && item.value === '*');
    return LIMITS.includes(key) && value.items.length > 0 && !isAll;
  }
  return (
    value.kind === 'scalar' &&
    (key === 'disabled' ? value.value === true : key === 'enabled' && value.value === false)
  );
}

/** A server that was copied from another host keeps that host's keys. `honoured` are this host's own. */
export function ignoredLimits(serversOf: ServersOf, honoured: readonly string[], remedy: string): Check {
  return {
    code: 'ignored-field',
    effect: 'loses-restriction',
    when: atServer(serversOf, ({ value }, reading) => {
      const limits = pairsIn(value).filter(takesAway);
      // Beside one that holds, the other is most likely there for another host.
      if (!limits[0] || limits.some(({ key }) => honoured.includes(key))) return false;
      const { key, keyAt: at } = limits[0];
      return {
        at,
        message: `${titleOf(reading)} ignores "${key}", so there this server keeps all of its tools.`,
      };
    }),
    message: "It ignores the keys with which other hosts limit a server's tools, or switch it off.",
    remedy,
  };
}
