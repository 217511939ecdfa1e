// All that a host ends up with from one reading.
import type { Capability, Commands } from '../authority/capability.js';
import { capabilitiesOfFields } from '../authority/from-fields.js';
import { programsBelowKeys } from '../authority/programs.js';
import { plainValue } from '../authority/values.js';
import { fieldsOf } from '../core/decoders/profile.js';
import type { Section } from '../core/decoders/sections.js';
import type { Field } from '../core/decoders/struct.js';
import { groupBy } from '../core/group-by.js';
import { profiles } from './profiles.js';
import type { Reading } from './reader.js';

const known = new WeakMap<Reading, readonly Capability[]>();

export function capabilitiesOf(reading: Reading): readonly Capability[] {
  const capabilities = known.get(reading) ?? findCapabilities(reading);
  known.set(reading, capabilities);
  return capabilities;
}

function findCapabilities(reading: Reading): Capability[] {
  const { reader } = reading.role;
  const ignoredKeys = (reader.ignoredKeys ?? []).flatMap(({ keys, when, hasNoEffect }) =>
    hasNoEffect && (when?.(reading) ?? true) ? keys : [],
  );
  return [
    ...reading.sections.flatMap((section, index) => {
      const values = (index === 0 && reader.effective?.(section.values, reading)) || section.values;
      return [
        ...capabilitiesOfFields({ ...section, values }, { ignoredKeys, hookEvents: reader.hooks?.events }),
        ...(reader.ignoresUnknownKeys ? [] : unknownKeys(section, reading.source.format === 'frontmatter')),
      ];
    }),
    ...bodyCommands(reading, reader.bodyCommands),
    ...(reader.capabilities?.(reading) ?? []),
  ];
}

/** What authors write about a definition for people and for catalogues. No host acts on these. */
const DESCRIPTIVE_KEY =
  /^(_|\$|x-|\/\/)|^(authors?|categor(y|ies)|comments?|created(_at)?|date|emoji|examples|homepage|icon|id|keywords|labels?|(last_?)?updated(_at)?|maintainers?|notes?|origin|owners?|repository|source|status|summary|team|title|triggers?|type|url|version)$/i;

let keysOfAnyHost: ReadonlyMap<string, readonly (readonly [string, Field])[]> | undefined;

function fieldsNamed(key: string): Field[] {
  keysOfAnyHost ??= groupBy(
    Object.values(profiles).flatMap((profile) => [...fieldsOf(profile)]),
    ([name]) => name,
  );
  return keysOfAnyHost.get(key)?.map(([, field]) => field) ?? [];
}

/** Whether the key does more than describe in the headers of some host. */
export function carriesAuthority(key: string): boolean {
  return fieldsNamed(key).some(({ meaning }) => meaning.authority?.kind !== 'descriptive');
}

/** A later version of the host may act on a key that we do not know. One that is another host's, it is known to ignore. */
function unknownKeys({ prefix, node, fields }: Section, isHeader: boolean): Capability[] {
  const isHarmless = (key: string): boolean =>
    isHeader ? fieldsNamed(key).length > 0 || DESCRIPTIVE_KEY.test(key) : /^(_?comment|\/\/)/i.test(key);
  return node.pairs
    .filter(({ key }) => !fields.has(key) && !isHarmless(key))
    .map(({ key, keyAt: at, value: child }) => {
      const [name, value] = [prefix + key, plainValue(child)];
      return {
        kind: 'unknown',
        id: name,
        name,
        at,
        value,
        ...(!isHeader && programsBelowKeys({ [key]: value })),
      };
    });
}

/** What a host fills in before it looks for commands. An argument that is not given leaves nothing. */
const PLACEHOLDER = /\$(?:ARGUMENTS(?:\[\d+\])?|\d+|\{[\w.]*\}|\w+)/g;

/** Past this many, the rest count as one, so that a change to any of them is still seen. */
const MAX_COMMANDS = 1000;

export function bodyCommands({ source }: Reading, patterns: readonly RegExp[] = []): Commands[] {
  const body = source.text.slice(source.bodyStart);
  if (patterns.length === 0 || !body.includes('!') || !body.includes('`')) return [];
  const offsets = new Map<string, number>();
  const emptied = new Set<string>();
  for (const text of new Set([body, body.replace(PLACEHOLDER, '')])) {
    for (const { 1: typed = '', index } of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
      const command = typed.trim().replaceAll('\r\n', '\n');
      if (offsets.has(command) || (text !== body && emptied.has(command))) continue;
      offsets.set(command, text === body ? index : 0);
      emptied.add(command.replace(PLACEHOLDER, '').trim());
    }
  }
  const all = Array.from(offsets, ([text, offset]) => {
    const start = source.bodyStart + offset;
    return { text, at: { start, end: start } };
  });
  const [rest, commands] = [all.slice(MAX_COMMANDS), all.slice(0, MAX_COMMANDS)];
  if (rest[0]) commands.push({ text: rest.map(({ text }) => text).join('\n'), at: rest[0].at });
  const runs = commands.map(({ text }) => text);
  return commands[0] ? [{ kind: 'command', id: '!body', at: commands[0].at, commands, runs }] : [];
}
