// Masks parsed data: a server, a hook's handler or a setting.
import { isMap } from '../../authority/values.js';
import { aroundSubstitution, literalsIn, maskCommand, namesSecret, secretsInArgument } from './command.js';
import { HIDDEN, hide } from './spans.js';

const SECRET_HOLDER =
  /(^|[._"'])(env|environment|headers|options|query_params|environment_policy\.set)(?=$|["':=])|[a-z]Headers$/i;

/** The keys of a server or a handler that say what it does. */
const OWN_KEY = /^(type|command|args|cwd|url|httpUrl|timeout|matcher|hooks)$/;

/** Inside a hook or a server, these are the keys whose values we read. */
export const PROGRAM_KEY =
  /^(type|command|commandWindows|shell|exec|args|bash|powershell|linux|osx|windows|cwd|url|httpUrl|headersHelper|prompt|agent|server|tool|tools|matcher|if|timeout\w*|name|description|statusMessage|hooks|mcpServers)$/;

/** Whether every value below this key may be a secret, whatever its own name is. `key` may be a dotted path. */
export function holdsSecrets(key: string): boolean {
  return SECRET_HOLDER.test(key);
}

/** The end of a dotted path, which is all that tells whether it holds secrets. */
export function below(path: string, key: string): string {
  return `${path.slice(-40)}.${key}`;
}

/** With too little indentation, an entry of `env` or `headers` stands beside it, and leaves it empty. */
export function slippedKeys(entries: readonly (readonly [string, unknown])[]): (key: string) => boolean {
  const isEmptied = entries.some(([key, value]) => value === null && holdsSecrets(key));
  return (key) => isEmptied && !OWN_KEY.test(key);
}

/** A slip such as `{TOKEN:abc}` or `{TOKEN=abc}` makes the value part of its key. */
export function nameLength(key: string): number {
  return key.search(/[\s"':=]|$/);
}

/** A copy of `value` that may be shown. `key` is the key or the dotted path that it stands under. */
export function maskData(value: unknown, key = ''): unknown {
  if (isMap(value)) {
    const entries = Object.entries(value);
    const hasSlipped = slippedKeys(entries);
    return Object.fromEntries(
      entries.map(([name, child]) =>
        holdsSecrets(key) || hasSlipped(name)
          ? [withoutValue(name), hidden(child)]
          : [holdsSecrets(name) ? withoutValue(name) : maskCommand(name), maskData(child, below(key, name))],
      ),
    );
  }
  if (value === undefined) return value;
  if (holdsSecrets(key)) return hidden(value);
  const isSecret = namesSecret(key.slice(key.lastIndexOf('.') + 1));
  if (Array.isArray(value))
    return value.map((item, index) => (isSecret ? maskData(item, key) : maskItem(item, value[index - 1])));
  if (typeof value === 'number') return isSecret ? HIDDEN : value;
  if (typeof value !== 'string') return value;
  return isSecret ? hide(value, literalsIn(value)) : maskCommand(value);
}

/** For hooks and servers, in which a host takes more keys than we read. */
export function maskProgram(value: unknown): unknown {
  const known = (each: unknown, isRead: boolean): unknown => {
    if (Array.isArray(each)) return each.map((item) => known(item, isRead));
    if (!isMap(each)) return isRead || typeof each === 'boolean' || each === null ? each : HIDDEN;
    return Object.fromEntries(
      Object.entries(each).map(([key, child]) => [
        key,
        holdsSecrets(key) ? child : known(child, PROGRAM_KEY.test(key)),
      ]),
    );
  };
  return known(maskData(value), true);
}

/** Any list may be one of arguments, and YAML takes an argument of digits for a number. */
function maskItem(item: unknown, previous: unknown): unknown {
  if (typeof item !== 'string' && typeof item !== 'number') return maskData(item);
  const secrets = secretsInArgument(String(item), typeof previous === 'string' ? previous : '');
  return secrets.length > 0 ? hide(String(item), secrets) : item;
}

function hidden(value: unknown): string {
  return typeof value === 'string' && /\$\(|`/.test(value) ? hide(value, aroundSubstitution(value)) : HIDDEN;
}

function withoutValue(key: string): string {
  return nameLength(key) < key.length ? `${key.slice(0, nameLength(key))}…` : key;
}
