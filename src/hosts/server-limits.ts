// The servers of a host that can take a server's tools away in the server's own entry.
import type { Capability } from '../authority/capability.js';
import { serversIn } from '../authority/programs.js';
import { isStrings, plainValue } from '../authority/values.js';
import { childOf, emptyMap, type Node, type Pair } from '../core/header/tree.js';
import type { Check } from './fact.js';
import { type Reading, titleOf } from './reader.js';
import { pairsIn } from './servers.js';

export interface ServerLimits {
  /** The key under which the servers stand. */
  readonly field: string;
  /** The key of a server's list of tools that are taken away. */
  readonly denials: string;
  /** How the host's names for this server's tools start. */
  readonly prefixOf: (server: string) => string;
}

/** The host compares a denial with a tool's name exactly. */
const NO_WILDCARDS = { wildcards: /$^/ };

/** A server's denials are a capability of their own, so that one more passes the gate and one fewer does not. */
export function serversWithDenials(
  reading: Reading,
  { field, denials, prefixOf }: ServerLimits,
): Capability[] {
  const node = childOf(reading.source.root, field);
  if (node?.kind !== 'map') return node ? serversIn(node, field) : [];
  return node.pairs.flatMap((server): Capability[] => {
    const { key: name, value } = server;
    const at = value.kind === 'map' ? childOf(value, denials) : undefined;
    const tools = at && plainValue(at);
    if (!isStrings(tools)) return serversIn({ ...node, pairs: [server] }, field);
    const rest = { ...emptyMap(value), pairs: pairsIn(value).filter(({ key }) => key !== denials) };
    const items = tools.map((tool) => prefixOf(name) + tool);
    return [
      ...serversIn({ ...node, pairs: [{ ...server, value: rest }] }, field),
      { kind: 'denial', id: JSON.stringify([field, name, denials]), field, at, items, tools: NO_WILDCARDS },
    ];
  });
}

/** `serversOf` gives the servers of a file. */
export function idleDenials(serversOf: (reading: Reading) => readonly Pair[], key: string): Check {
  const message = (host: string): string =>
    `This takes no tool away, because ${host} compares it with the tool's own name, with no prefix and no wildcard.`;
  return {
    code: 'denies-nothing',
    effect: 'loses-restriction',
    when: (reading) =>
      serversOf(reading)
        .flatMap(({ key: server, value }) => {
          const list = value.kind === 'map' ? childOf(value, key) : undefined;
          return list?.kind === 'list' ? list.items.filter((item) => isQualified(item, server)) : [];
        })
        .map((at) => ({ at, expected: "a tool's own name", message: message(titleOf(reading)) })),
    message: `A name in a server's "${key}" takes no tool away if it has a prefix or a wildcard.`,
    remedy: 'List each tool by the name that the server gives it.',
  };
}

/** Many servers start their tools' names with their own and one underscore, so that alone is no sign of a prefix. */
function isQualified(item: Node, server: string): boolean {
  if (item.kind !== 'scalar') return false;
  const prefixes = ['mcp__', `mcp_${server}_`, `${server}__`];
  return /[*?(]/.test(item.text) || prefixes.some((prefix) => item.text.startsWith(prefix));
}
