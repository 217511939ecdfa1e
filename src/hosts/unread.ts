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
  /** The host runs the file itself. */
  readonly isProgram?: boolean;
}

/** `does` completes the sentence "It …". */
export function unreadReader(
  does: string,
  { format = 'by-name', keep, isProgram }: UnreadOptions = {},
): Reader {
  const capabilities = (reading: Reading): Capability[] => {
    const value = contentOf(reading, keep);
    if (keep && isMap(value) && Object.keys(value).length === 0) return [];
    const programs = typeof value === 'string' ? programsInText(value) : programsBelowKeys(value);
    return [{ kind: 'unread', id: '!unread', does, value, ...(isProgram ? { runs: [] } : programs) }];
  };
  return { profile: NO_FIELDS, format, ignoresUnknownKeys: true, capabilities };
}

/** With `holds` the path is a folder. */
export function unread(path: string, does: string, holds?: RegExp, options?: UnreadOptions): Root {
  return { path, kind: 'unread', reader: unreadReader(does, options), holds };
}

export const ANY_FILE = /^/;

/** JSON is compared by its data, so that a new layout is no change. Anything else is compared by its text. */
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

/** In TOML, or in JSON that does not parse, any quoted text may be a command once some key speaks of one. */
function programsInText(text: string): Pick<Capability, 'runs'> {
  if (!/\b(command|args|notify)["']?\s*[=:]|!\{/.test(text)) return {};
  const quoted = Array.from(
    text.matchAll(/"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|!\{([^}\n]*)/g),
    ([, a, b, c]) => a?.replaceAll('\\"', '"') ?? b ?? c ?? '',
  );
  // In `args = ["-m", "a.b"]` the option and the module are two strings, and only together do they name a file.
  return { runs: quoted.map((each, index) => (quoted[index - 1] === '-m' ? `python -m ${each}` : each)) };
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

/** The folders that hold nothing but a host's own files. `.github` is none of them. */
export const OWN_FOLDERS: readonly string[] = [
  '.claude',
  '.codex',
  '.cursor',
  '.gemini',
  '.opencode',
  '.agents',
];

/** Any file of this kind in such a folder may configure the host. `holds` tests its folded name. */
export const CONFIGURATION = {
  holds:
    /\.(json[c5]?|toml|ya?ml|ini|cfg|conf|rules|env|xml|plist|properties)$|(^|\.)(config|dockerfile)$|^(\.env|dockerfile)\.|^\.\w+rc$/,
  reader: unreadReader('may configure the host, and we do not read it'),
};
