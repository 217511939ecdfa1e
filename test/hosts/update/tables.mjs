// Makes a host's table with its extractor, and writes it.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installed, readOffline } from '../sandbox.mjs';
import { expand, ShapeChanged, share, walk } from './types.mjs';

const ROOT = join(import.meta.dirname, '../../..');

/**
 * Each module of `hosts/` exports `host`, from ../hosts.mjs, and `extract({ host, installed, ask })`.
 * - `installed(package)` gives the `node_modules` that holds a package. The default is the host's own.
 * - `ask(reader, questions, package)` runs a program of ../readers/ in the sandbox. Only there may a maker's code run.
 * It gives `{ types, names, tools }`: types by name, lists of names such as `events`, and the tools' `names` and `aliases`.
 */
export function extractors() {
  const folder = join(import.meta.dirname, 'hosts');
  return Promise.all(readdirSync(folder).map((file) => import(join(folder, file))));
}

export function folderOf({ preset }) {
  return join(ROOT, 'src/hosts', preset);
}

export async function generate({ extract, host }) {
  const folder = mkdtempSync(join(tmpdir(), 'tables-'));
  try {
    const ask = (reader, questions, from = host) =>
      readOffline({
        reader,
        installed: installed(from),
        project: mkdtempSync(join(folder, 'project-')),
        questions,
      });
    const {
      types = {},
      names,
      tools,
    } = await extract({ host, installed: (from = host) => installed(from), ask });
    return { version: host.version, names, tools, types: share(types) };
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The tools have a file of their own, since the decoder's bundle needs them and nothing else of the table. */
const [TABLE, TOOLS] = ['generated.json', 'generated-tools.json'];

export function committed(folder) {
  const read = (name) =>
    existsSync(join(folder, name)) ? JSON.parse(readFileSync(join(folder, name), 'utf8')) : undefined;
  return { types: {}, ...read(TABLE), tools: read(TOOLS) };
}

/** Writes nothing unless the whole table was made, and still has most of what the committed one has. */
export async function update(extractor, folder = folderOf(extractor.host)) {
  const before = committed(folder);
  const after = await generate(extractor);
  const changes = differences(before, after);
  if (changes.gone.length > entriesOf(before).size / 2)
    throw new ShapeChanged(`Most of the table would be gone. If that is right, delete ${TABLE} first.`);
  const { tools, ...table } = after;
  const files = Object.entries({ [TABLE]: table, ...(tools && { [TOOLS]: tools }) });
  const texts = files.map(([name, data]) => [name, formatted(name, data)]);
  for (const [name, text] of texts) writeFileSync(join(folder, name), text);
  return changes;
}

/** The keys, types, values, events and tools that only one of two tables has. */
export function differences(before, after) {
  const [old, current] = [entriesOf(before), entriesOf(after)];
  return {
    added: [...current].filter((entry) => !old.has(entry)),
    gone: [...old].filter((entry) => !current.has(entry)),
  };
}

function entriesOf({ types, names, tools }) {
  const lists = { ...names, tools: tools?.names, aliases: Object.keys(tools?.aliases ?? {}) };
  const entries = new Set(
    Object.entries(lists).flatMap(([what, list = []]) => list.map((name) => `${what}: ${name}`)),
  );
  // The name of a shared part is a path, and the part is met again in its places.
  for (const name of Object.keys(types).filter((each) => !/[.']/.test(each)))
    walk(expand(types, types[name]), name, (type, path) => {
      for (const words of wordsFor(type)) entries.add(`${path}: ${words}`);
    });
  return entries;
}

/** What a type says by itself, without the types inside it. */
function wordsFor(type) {
  if (typeof type === 'string') return [type];
  if (type.values) return type.values.map((value) => JSON.stringify(value));
  if (type.anyOf) return [];
  if (type.forgiving) return ['forgives a wrong value'];
  if (type.keys)
    return [type.closed ? 'closed map' : 'map', ...(type.required ?? []).map((key) => `needs ${key}`)];
  return [type.list ? 'list' : type.record ? 'map' : JSON.stringify(type)];
}

function formatted(name, data) {
  const biome = join(ROOT, 'node_modules/.bin/biome');
  return execFileSync(biome, ['format', `--stdin-file-path=${name}`], {
    cwd: ROOT,
    input: JSON.stringify(data),
  });
}
