// Files that no root lists, and that a host may act on all the same. They are known by their names, from the layouts.
import { nameOf } from '../core/file-tree.js';
import type { Host } from './host.js';
import { HOSTS } from './list.js';
import type { Reader } from './reader.js';
import { unreadReader } from './unread.js';

/** Any file of this kind in a host's own folder may configure the host. `holds` tests its folded name. */
export const CONFIGURATION = {
  holds:
    /\.(json[c5]?|toml|ya?ml|ini|cfg|conf|rules|env|xml|plist|properties)$|(^|\.)(config|dockerfile)$|^(\.env|dockerfile)\.|^\.\w+rc$/,
  reader: unreadReader('may configure the host, and we do not read it'),
};

const EDITOR_KEYS = HOSTS.flatMap(({ editorKeys = [] }) => editorKeys.map((key) => `${key}.`));

/** VS Code takes `{"a": {"b": 1}}` for `{"a.b": 1}`, so a key also counts if a host's key lies below it. */
function isKeyOfHost(key: string): boolean {
  return EDITOR_KEYS.some((start) => `${key}.`.startsWith(start) || start.startsWith(`${key}.`));
}

const IN_EDITOR = 'sets what an agent in the editor may do';

const EDITOR_SETTINGS = unreadReader(IN_EDITOR, {
  format: 'jsonc',
  keep: (key, above) => above.length > 0 || isKeyOfHost(key),
});

const WORKSPACE = unreadReader(IN_EDITOR, {
  format: 'jsonc',
  keep: (key, above) => above.length !== 1 || isKeyOfHost(key),
  within: 'settings',
});

/** The reader for a file such as `.cursorignore`, or for the editor's settings, which serve several hosts. */
export function unlistedFile(foldedPath: string): { host: Host | undefined; reader: Reader } | undefined {
  if (foldedPath.endsWith('/.vscode/settings.json')) return { host: undefined, reader: EDITOR_SETTINGS };
  if (foldedPath.endsWith('.code-workspace')) return { host: undefined, reader: WORKSPACE };
  const name = nameOf(foldedPath);
  if (!name.startsWith('.') || name.endsWith('.md')) return undefined;
  const host = HOSTS.findLast(({ folders }) => folders.some((own) => name !== own && name.startsWith(own)));
  return host && { host, reader: CONFIGURATION.reader };
}
