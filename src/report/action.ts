// What a hook, a server or a program does, as a reviewer would say it: its command line, its address or its prompt.
import { isMap, valueAt } from '../authority/values.js';
import { maskData } from './mask/index.js';

/** A host takes one of these, but a file may give several. */
export interface Action {
  readonly command?: string;
  readonly args?: readonly string[];
  readonly url?: string;
  readonly prompt?: string;
}

const MALFORMED = '(malformed)';

/**
 * Of several actions all are given, so that a harmless one cannot hide the one that the host uses. No other key's
 * value is shown, since one misplaced brace can put the entries of `env` among them.
 */
export function actionOf(written: unknown): { action: Action; text: string } {
  const value = maskData(written);
  const wordsAt = (...keys: readonly string[]): string[] =>
    keys
      .flatMap((key) => valueAt(value, key) ?? [])
      .map((word) => (typeof word === 'object' ? MALFORMED : String(word)));
  const calls = ['command', 'exec'].flatMap((key) => (wordsAt(key).length > 0 ? [wordsAt(key, 'args')] : []));
  const scripts = wordsAt('bash', 'powershell', 'linux', 'osx', 'windows', 'commandWindows');
  const urls = wordsAt('url', 'httpUrl', 'tcp');
  const labelled = [['headersHelper'], ['server', 'tool'], ['agent'], ['prompt']].flatMap((keys) =>
    wordsAt(...keys.slice(0, 1)).length > 0 ? `the ${keys[0]}: ${wordsAt(...keys).join(' ')}` : [],
  );
  const texts = [...calls.map((words) => words.join(' ')), ...scripts, ...urls, ...labelled];
  const [command = scripts[0], ...args] = calls[0] ?? [];
  const [url, prompt] = [urls[0], wordsAt('prompt')[0]];
  return {
    action: {
      ...(command !== undefined && { command }),
      ...(args.length > 0 && { args }),
      ...(url !== undefined && { url }),
      ...(prompt !== undefined && { prompt }),
    },
    text: isMap(value) && texts.length > 0 ? [...new Set(texts)].join(', or ') : MALFORMED,
  };
}
