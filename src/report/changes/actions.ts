// What may be shown of a handler, a server or a plugin's source, and of an edit to any value.
import { canonical, inFull, isMap, isStrings, leavesOf, valueAt } from '../../authority/values.js';
import { HIDDEN, maskCommand, maskData } from '../mask/index.js';
import { asText, ofTexts, type Sentence, say } from './sentence.js';

/** Where the hosts put a command line or an address. */
const ACTION_KEYS = ['command', 'bash', 'powershell', 'exec', 'linux', 'osx', 'windows', 'url', 'httpUrl'];

/** What else can say what a handler does. */
const OTHER_ACTIONS = ['headersHelper', 'server', 'prompt'];

/** The keys of a handler or a server whose values we know to be no secrets by themselves. */
const READ_KEYS = new Set([
  ...ACTION_KEYS,
  ...OTHER_ACTIONS,
  ...'args tool tools type cwd if timeout timeoutSec env environment headers (group)'.split(' '),
]);

/** A masked copy, in which each key that we do not read keeps only its name. */
export function shownOfProgram(value: unknown): unknown {
  if (!isMap(value)) return value === undefined ? value : HIDDEN;
  const entries = Object.entries(value).map(([key, child]) => {
    if (key === '(group)') return [key, shownOfProgram(child)];
    return [key, READ_KEYS.has(key) || typeof child === 'boolean' || child === null ? child : HIDDEN];
  });
  return maskData(Object.fromEntries(entries));
}

/**
 * What a handler or a server does, as a reviewer would say it: its command line, its address or its prompt. If it has
 * several, all are given, so that a harmless one cannot hide the one that the host uses.
 */
export function actionOf(value: unknown): string {
  const shown = shownOfProgram(value);
  const actions = [...ACTION_KEYS, ...OTHER_ACTIONS].flatMap((key) => {
    const rest =
      key === 'command' || key === 'exec'
        ? valueAt(shown, 'args')
        : key === 'server'
          ? valueAt(shown, 'tool')
          : [];
    const words = [valueAt(shown, key), rest ?? []].flat();
    if (words[0] === undefined) return [];
    const text = isStrings(words) ? words.join(' ') : inFull(words);
    return ACTION_KEYS.includes(key) ? text : `the ${key}: ${text}`;
  });
  return actions.length > 0 ? [...new Set(actions)].join(', or ') : inFull(shown);
}

/** `{ source: 'github', repo: 'a/b', ref: 'v1' }` gives `a/b v1`. */
export function placeOfPlugin(source: unknown): string {
  const { place, pin } = sourceOfPlugin(source);
  return pin === '' ? place : `${place} ${pin}`;
}

export function sourceOfPlugin(source: unknown): { place: string; pin: string } {
  const shown = maskData(source);
  if (!isMap(shown)) return { place: inFull(shown), pin: '' };
  const { source: kind, ref, sha, version, ...where } = shown;
  const spelled = (parts: readonly unknown[]): string => parts.filter(Boolean).map(inFull).join(' ');
  return { place: spelled(Object.values(where)) || inFull(kind), pin: spelled([ref, sha, version]) };
}

/** As in `gains cwd: a, and changes args: b → c and env.TOKEN`. `show` gives what may be shown of a side. */
export function edits(before: unknown, after: unknown, show: (value: unknown) => unknown): Sentence {
  const leaves = (value: unknown): Map<string, unknown> =>
    new Map([...leavesOf(value)].filter(([path, leaf]) => path !== '' || !isMap(leaf)));
  const [old, now] = [leaves(show(before)), leaves(show(after))];
  const differs = (path: string): boolean => {
    const keys = path.split('.');
    const [from, to] =
      now.get(path) === HIDDEN
        ? [before, after].map((side) => keys.reduce(valueAt, side))
        : [old.get(path), now.get(path)];
    return canonical(from) !== canonical(to);
  };
  const entry = (path: string, ...values: readonly unknown[]): string => {
    const shown = values.includes(HIDDEN) ? '' : values.map((value) => asText(value)).join(' → ');
    return [maskCommand(path), shown].filter(Boolean).join(': ');
  };
  const groups = {
    gains: [...now].flatMap(([path, value]) => (old.has(path) ? [] : entry(path, value))),
    loses: [...old].flatMap(([path, value]) => (now.has(path) ? [] : entry(path, value))),
    changes: [...now].flatMap(([path, value]) =>
      old.has(path) && differs(path) ? entry(path, old.get(path), value) : [],
    ),
  };
  const clauses = Object.entries(groups).flatMap(([verb, texts]) =>
    texts.length > 0 ? [say`${verb} ${ofTexts(texts, 'value')}`] : [],
  );
  if (clauses.length === 0)
    return [
      canonical(show(before)) === canonical(show(after)) ? 'changes a value that is not shown' : 'changes',
    ];
  return clauses.flatMap((clause, index) => (index > 0 ? [', and ', ...clause] : clause));
}
