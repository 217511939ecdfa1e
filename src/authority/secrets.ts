// Settings keep tokens in `env` and `headers`, so every value that is shown goes through here first.
import { isMap } from './values.js';

export const HIDDEN = '(hidden)';

const SECRET_KEY = /(^|[._"'])(env|environment|headers)(?=$|["':=])/i;

/** The value with the keys below `env` and `headers`, and none of their values. `key` is the one that it stands under. */
export function withoutSecrets(value: unknown, key = ''): unknown {
  const isSecret = SECRET_KEY.test(key);
  if (isMap(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([name, child]) => [
        isSecret || SECRET_KEY.test(name) ? withoutValue(name) : name,
        isSecret ? HIDDEN : withoutSecrets(child, name),
      ]),
    );
  }
  if (isSecret && value !== undefined) return HIDDEN;
  return Array.isArray(value) ? value.map((item) => withoutSecrets(item)) : value;
}

/** A slip such as `{TOKEN:abc}` or `{TOKEN=abc}` makes the value part of its key. */
function withoutValue(key: string): string {
  return key.replace(/[\s"':=].*/s, '…');
}
