// Files that carry authority, and for which we have no reader. They give no finding, and any change is for review.
import type { Capability } from '../authority/capability.js';
import { programsBelowKeys } from '../authority/programs.js';
import { isMap, plainValue } from '../authority/values.js';
import { defineProfile } from '../core/decoders/profile.js';
import type { Root } from './host.js';
import { DETAILS } from './manifests.js';
import type { Reader, Reading } from './reader.js';

const NO_FIELDS = defineProfile({ name: 'unread', fields: {} });

interface UnreadOptions {
  readonly format?: Reader['format'];
  /** Leaves out the keys that carry no authority. If it leaves nothing, the file is of no interest. */
  readonly keep?: (key: string, path: readonly string[]) => boolean;
  /** Only what stands under this key counts. */
  readonly within?: string;
  /** The host runs the file itself. */
  readonly isProgram?: boolean;
}

/** `does` completes the sentence "It …". */
export function unreadReader(
  does: string,
  { format = 'by-name', keep, within, isProgram }: UnreadOptions = {},
): Reader {
  const capabilities = (reading: Reading): Capability[] => {
    const content = contentOf(reading, keep);
    const value = within !== undefined && isMap(content) ? (content[within] ?? {}) : content;
    if (keep && isEmpty(value)) return [];
    return [
      {
        kind: 'unread',
        id: '!unread',
        does,
        value,
        ...(isProgram ? { runs: [] } : programsIn(reading, value)),
      },
    ];
  };
  return { profile: NO_FIELDS, format, ignoresUnknownKeys: true, capabilities };
}

/** Of a file that does not parse, it takes what could be read all the same. */
function programsIn({ source }: Reading, value: unknown): Pick<Capability, 'runs'> {
  const data = typeof value === 'string' ? plainValue(source.root) : value;
  const programs = programsBelowKeys(data);
  // A prompt, as in a command of Gemini CLI, runs what stands in `!{…}`.
  const prompt = isMap(data) && typeof data.prompt === 'string' ? data.prompt : '';
  const inPrompt = Array.from(prompt.matchAll(/!\{([^}]*)/g), ([, command = '']) => command);
  return inPrompt.length === 0 ? programs : { ...programs, runs: [...(programs.runs ?? []), ...inPrompt] };
}

function isEmpty(value: unknown): boolean {
  return isMap(value) && Object.keys(value).length === 0;
}

/** With `holds` the path is a folder. */
export function unread(path: string, does: string, holds?: RegExp, options?: UnreadOptions): Root {
  return { path, kind: 'unread', reader: unreadReader(does, options), holds };
}

export const ANY_FILE = /^/;

/** JSON and TOML are compared by their data, so that a new layout is no change. Anything else is compared by its text. */
function contentOf({ source }: Reading, keep: UnreadOptions['keep']): unknown {
  const { format, root, fault, duplicateKeys, text } = source;
  if (format === 'text' || fault || duplicateKeys?.length) return text;
  const kept = (value: unknown, path: readonly string[]): unknown => {
    if (Array.isArray(value)) return value.map((item) => kept(item, path));
    if (!isMap(value)) return value;
    const entries = Object.entries(value).filter(([key]) => keep?.(key, path));
    return Object.fromEntries(entries.map(([key, child]) => [key, kept(child, [...path, key])]));
  };
  return keep ? kept(plainValue(root), []) : plainValue(root);
}

const PACKAGE_DETAILS = [
  'version',
  'description',
  'keywords',
  'author',
  'license',
  'homepage',
  'repository',
  'bugs',
];

/** A lock file repeats its package's version under the empty key of `packages`. */
export const PACKAGE_FILE = unreadReader('installs dependencies', {
  keep: (key, path) => !(PACKAGE_DETAILS.includes(key) && (path.length === 0 || path.join() === 'packages,')),
});

/** A new version number or description of a plugin is no change, but one inside its `source` is. */
export function unreadMarketplace(path: string): Root {
  const keep = (key: string, above: readonly string[]): boolean =>
    !(Object.hasOwn(DETAILS, key) && ['', 'plugins', 'metadata'].includes(above.join()));
  return unread(path, 'lists plugins to install', undefined, { keep });
}
