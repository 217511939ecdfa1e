// Files that look like definitions, and for which no host is found.
import type { Capability } from '../authority/capability.js';
import { plainValue } from '../authority/values.js';
import { bodyCommands } from './body-commands.js';
import { nodeAt, type Reader, type Reading } from './reader.js';
import { carriesAuthority } from './unknown-keys.js';
import { unreadReader } from './unread.js';

/** Claude Code's two forms, which other hosts copy. */
const COMMANDS = [/```!(.*?)```/gs, /(?<=^|\s)!`([^`]+)`/g];

/** The keys that do something in any host, and what looks like a command in the body. A broken header counts whole. */
function authorityIn(reading: Reading): unknown {
  const { root, fault, header, text } = reading.source;
  if (fault || !header) return text.slice(0, header?.end);
  const entries = root.pairs
    .filter(({ key }) => carriesAuthority(key))
    .map(({ key, value }) => [key, plainValue(value)]);
  const commands = bodyCommands(reading, COMMANDS).flatMap(({ runs = [] }) => runs);
  if (commands.length > 0) entries.push(['commands in the body', commands]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** An agent whose header restricts nothing has every tool, so for one `whenPlain` is a value that the gate compares. */
function headerReader(does: string, whenPlain?: object): Reader {
  return {
    ...unreadReader(does, { format: 'frontmatter' }),
    capabilities: (reading): Capability[] => [
      { kind: 'unread', id: '!unread', does, value: authorityIn(reading) ?? whenPlain },
    ],
  };
}

/** A page of documentation has a header too, but with a title or with no description, and with no key that does anything. */
function unlessPage(reader: Reader): Reader {
  const isPage = (reading: Reading): boolean =>
    (nodeAt(reading, 'title') !== undefined || !nodeAt(reading, 'description')) &&
    authorityIn(reading) === undefined;
  return {
    ...reader,
    capabilities: (reading) => (isPage(reading) ? [] : (reader.capabilities?.(reading) ?? [])),
  };
}

const LEFT_OUT = 'is for a host that the preset does not name';

export const OF_OTHER_HOST = {
  agent: headerReader(LEFT_OUT, {}),
  header: headerReader(LEFT_OUT),
  data: unreadReader(LEFT_OUT),
};

const OF_UNKNOWN_HOST = 'is an agent or a command in a folder for which we have no reader';

/** `holds` tests the folded path, and the first match counts. */
export const PASSED_OVER: readonly { readonly holds: RegExp; readonly reader: Reader }[] = [
  { holds: /(^|\/)\.[\w-]+\/(agents|droids)\/.*\.md$/s, reader: headerReader(OF_UNKNOWN_HOST, {}) },
  { holds: /(^|\/)\.[\w-]+\/commands\/.*\.md$/s, reader: headerReader(OF_UNKNOWN_HOST) },
  { holds: /(^|\/)\.[\w-]+\/agents\/[^/]*\.(json|yaml)$/, reader: unreadReader(OF_UNKNOWN_HOST) },
  {
    holds: /(^|\/)(agents|commands)\/.*\.md$/s,
    reader: unlessPage(
      headerReader(
        "looks like a definition, but lies in no host's folder or plugin. Name its host with --preset",
      ),
    ),
  },
];
