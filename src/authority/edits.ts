import { HIDDEN, replaceSecrets, withoutSecrets } from './secrets.js';
import { asText, listed, type Sentence } from './sentence.js';
import { canonical, leavesOf } from './values.js';

/** Each value that differs, as in `: args: a → b and env.TOKEN`. Of a secret only the key is shown. */
export function edits(before: unknown, after: unknown, key = ''): Sentence {
  const [old, now] = [leavesOf(withoutSecrets(before, key)), leavesOf(withoutSecrets(after, key))];
  const texts = changedPaths(before, after, key).map((path) => {
    const [from, to] = [old.get(path), now.get(path)];
    if ([from, to].every((value) => value === undefined || value === HIDDEN)) return path;
    const shown = (from === undefined ? [to] : [from, to]).map((value) =>
      value === undefined ? 'none' : asText(value),
    );
    const change = shown.join(' → ');
    return path === '' ? change : `${path}: ${change}`;
  });
  return texts.length > 0 ? [{ ...listed(texts, ''), before: ': ', instead: '' }] : [];
}

function changedPaths(before: unknown, after: unknown, key: string): string[] {
  // Secrets are compared in full, but under the keys that may be shown.
  const leaves = (value: unknown): Map<string, unknown> =>
    leavesOf(replaceSecrets(value, key, (secret, name) => canonical([name, secret])));
  const [old, now] = [leaves(before), leaves(after)];
  return [...new Set([...now.keys(), ...old.keys()])].filter(
    (path) => canonical(old.get(path)) !== canonical(now.get(path)),
  );
}
