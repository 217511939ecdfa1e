// Settings keep tokens in `env` and `headers`, so every value that is shown goes through here first.
import { isMap } from './values.js';

export const HIDDEN = '(hidden)';

const SECRET_KEY = /(^|[._"'])(env|environment|headers)(?=$|["':=])/i;

/** The value with the keys below `env` and `headers`, and none of their values. `key` is the one that it stands under. */
export function withoutSecrets(value: unknown, key = ''): unknown {
  return replaceSecrets(value, key, () => HIDDEN);
}

/** Puts in the place of each secret what `replace` makes of it and of its key, which may hold a part of it. */
export function replaceSecrets(
  value: unknown,
  key: string,
  replace: (secret: unknown, key: string) => unknown,
): unknown {
  const isSecret = SECRET_KEY.test(key);
  if (isMap(value)) {
    const hasSlipped = slippedKeysOf(value);
    return Object.fromEntries(
      Object.entries(value).map(([name, child]) => {
        if (isSecret || hasSlipped(name)) return [withoutValue(name), replace(child, name)];
        return [SECRET_KEY.test(name) ? withoutValue(name) : name, replaceSecrets(child, name, replace)];
      }),
    );
  }
  if (isSecret && value !== undefined) return replace(value, key);
  return Array.isArray(value) ? value.map((item) => replaceSecrets(item, '', replace)) : value;
}

/** The keys of a server or a handler that say what it does. */
const OWN_KEY = /^(type|command|args|cwd|url|httpUrl|timeout|matcher|hooks)$/;

/** With too little indentation, an entry of `env` or `headers` stands beside it, and leaves it empty. */
function slippedKeysOf(map: Readonly<Record<string, unknown>>): (key: string) => boolean {
  const isEmptied = Object.keys(map).some((key) => SECRET_KEY.test(key) && map[key] === null);
  return (key) => isEmptied && !OWN_KEY.test(key);
}

/** A slip such as `{TOKEN:abc}` or `{TOKEN=abc}` makes the value part of its key. */
function withoutValue(key: string): string {
  return key.replace(/[\s"':=].*/s, '…');
}
