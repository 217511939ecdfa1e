// Codex ships no schema of its configuration, so this asks its server about one key and one value at a time.
// A question is a table: `at` is TOML with `@` where one more entry may stand, `path` says where the server reports
// the table back, and `listed` is a piece of the list of the table's keys that the program holds as text.
// `printedBy` is a command of Codex that prints more of them. `leftOut` are the keys that it strips from a project's file.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { anyOf } from '../update/types.mjs';
import { codexEnvironment, programIn, startServer } from './codex-session.mjs';
import { readEach } from './job.mjs';

const WRONG_TYPE = /invalid type|wanted (string or table|exactly 1 element)/;

await readEach(async (installed) => {
  execFileSync('git', ['init', '--quiet']);
  mkdirSync('.codex');
  writeFileSync('.codex/config.toml', '');
  const program = readFileSync(programIn(installed));
  const env = codexEnvironment('types', process.cwd(), 'http://127.0.0.1:1');
  const request = await startServer(installed, env, '--strict-config');

  return async (_, { at, path, listed, printedBy }) => {
    const load = async (entry) => {
      // An entry takes the place of the one that `at` has for the same key.
      const rest = at.replace(new RegExp(`^${/^"(\w+)"/.exec(entry)?.[1]} = .*$`, 'm'), '');
      writeFileSync('.codex/config.toml', rest.replace('@', entry));
      const { result, error } = await request('config/read', { cwd: process.cwd(), includeLayers: true });
      return { ...result, error: error?.message ?? '' };
    };
    const tableIn = (config) => path.reduce((value, key) => value?.[key], config) ?? {};
    // Codex either names a key that it does not know, or takes any value for it.
    const isKey = async (key) => {
      const errors = [(await load(`"${key}" = true`)).error, (await load(`"${key}" = -1.5`)).error];
      return errors.some(Boolean) && !errors.some((error) => /unknown (configuration )?field/.test(error));
    };
    if (await isKey('no_such_key')) throw new Error(`Codex takes any key in ${at}.`);

    const printed = printedBy
      ? execFileSync(programIn(installed), printedBy, {
          env,
          cwd: process.env.HOME,
          encoding: 'utf8',
          stdio: 'pipe',
        })
      : '';
    const named = [
      ...(printed.match(/^\S+/gm) ?? []),
      ...Object.keys(tableIn((await load('')).config)),
      ...(await listedKeys(program, listed, isKey)),
    ];
    const keys = {};
    const leftOut = [];
    for (const key of [...new Set(named)].sort()) {
      if (!(await isKey(key))) continue;
      const loads = [];
      keys[key] = await typeOf(async (value) => {
        loads.push(await load(`"${key}" = ${value}`));
        return loads.at(-1).error;
      });
      const layer = loads.find(({ layers }) => layers)?.layers.find(({ name }) => name.type === 'project');
      if (layer && !(key in tableIn(layer.config))) leftOut.push(key);
    }
    return { keys, leftOut };
  };
});

/** The list has blanks between its keys, but nothing between its ends and the text around it. */
async function listedKeys(program, listed, isKey) {
  const index = program.indexOf(listed);
  if (index === -1) throw new Error(`The program has no list with "${listed}".`);
  const middle = index + listed.indexOf(' ');
  const wordsIn = (start, end) => program.toString('latin1', start, end).match(/[\w.]+/g);
  const sides = [
    [wordsIn(middle - 10_000, middle).reverse(), (word, length) => word.slice(-length)],
    [wordsIn(middle, middle + 10_000), (word, length) => word.slice(0, length)],
  ];
  const keys = [];
  for (const [words, partOf] of sides) {
    for (const word of words) {
      let length = Math.min(word.length, 80);
      while (length > 0 && !(await isKey(partOf(word, length)))) length--;
      if (length > 0) keys.push(partOf(word, length));
      if (length < word.length) break;
    }
  }
  return keys;
}

/** A kind of value is left out only where Codex blames the type, so the table may take more than Codex, but never less. */
async function typeOf(errorFor) {
  const takes = async (value) => !WRONG_TYPE.test(await errorFor(value));
  const [, variants] =
    /unknown variant `no-such-value`, expected (.*)/.exec(await errorFor('"no-such-value"')) ?? [];
  if (variants) {
    const types = [];
    for (const [, name] of variants.matchAll(/`([^`]+)`/g)) {
      const error = await errorFor(`"${name}"`);
      // A variant that holds more is written as a table.
      if (WRONG_TYPE.test(error)) types.push({ record: 'any' });
      else if (!error.includes('no longer supported')) types.push({ values: [name] });
    }
    return anyOf(types);
  }
  const isSigned = !/invalid value: integer/.test(await errorFor('-1'));
  const isStruct = /expected struct/.test(await errorFor('1'));
  const kinds = [
    (await takes('"text"')) && 'string',
    (await takes('true')) && 'boolean',
    (await takes('1.5'))
      ? 'number'
      : (await takes('1')) && (isSigned ? 'integer' : { number: { integer: true, minimum: 0 } }),
    !isStruct &&
      (await takes('[]')) && {
        list: /expected (a string|path string)/.test(await errorFor('[1]')) ? 'string' : 'any',
      },
    (await takes('{}')) && {
      record: /expected a string/.test(await errorFor('{ no_such_key = 1 }')) ? 'string' : 'any',
    },
  ];
  return kinds.every(Boolean) ? 'any' : anyOf(kinds.filter(Boolean));
}
