// The files of the repository that a hook or a server names. No shell is run or imitated: any word may be a path.
import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { MAX_HEADER_LENGTH } from '../../grammar/envelope.js';
import { json } from '../core/decoders/collections.js';
import { run } from '../core/decoders/core.js';
import { detached } from '../core/diagnostics/text.js';
import { parseDocument } from '../core/header/document.js';
import { MAX_FILE_BYTES } from '../engine/limits.js';
import { childPath, holds, parentPath, type Reached } from '../engine/tree.js';
import { discover } from '../workspace/discover.js';
import type { Locator } from '../workspace/locator.js';
import type { CommitTree } from './commit-tree.js';
import type { Objects } from './objects.js';

/** Each word is tried in each folder from which it may go, and a long path counts more than once. */
const MAX_LOOKUPS = 1_000_000;
const MAX_WAITING = 10_000;
const MAX_PATH_LENGTH = 4096;

/** Text for people or for the model, inside a hook or a server. */
const PROSE_KEYS = ['description', 'matcher', 'prompt', 'statusMessage'];

const SEPARATOR = /\$\{(\/|pathSeparator)\}/g;
const VARIABLE = /\$\{(?!\w+:?-)[^{}]*\}|\$(env:)?\w+|%\w+%|~(?=\/)/g;
const VARIABLE_WITH_DEFAULT = /\$\{\w+:?-([^{}]*)\}/g;
const QUOTED_WORD = /(?:"[^"]*"|'[^']*'|\\ |[^\s"';|&<>()])+/g;
const BARE_WORD = /[^\s"'`;|&<>(){}[\]=,:*!]+/g;

export interface Commit {
  readonly tree: CommitTree;
  readonly locator: Locator;
}

/** A definition, or a JSON file, that may hold hooks or servers. */
export interface Namer {
  readonly commit: Commit;
  readonly file: Reached;
  readonly format: 'header' | 'json';
  /** The plugins that it lists, since its paths may go from any of them. */
  readonly folders?: readonly string[];
}

export class NamedFiles {
  #lookupsLeft = MAX_LOOKUPS;
  #waiting: (Namer & { readonly id: string })[] = [];
  readonly #wordsByBlob = new Map<string, readonly string[]>();
  readonly #followed = new Map<Commit, Set<string>>();
  readonly #runKeys: readonly string[];
  readonly #mayRun: RegExp;
  readonly #objects: Objects;
  readonly #onNamed: (file: Reached) => void;

  constructor(runKeys: readonly string[], objects: Objects, onNamed: (file: Reached) => void) {
    this.#runKeys = runKeys;
    // An escape can spell any key.
    this.#mayRun = new RegExp(`\\b(${runKeys.join('|')})["']?\\s*:|\\\\[xuU]`);
    this.#objects = objects;
    this.#onNamed = onNamed;
  }

  get isComplete(): boolean {
    return this.#lookupsLeft >= 0;
  }

  /** Files are read in batches, so call `finish` after the last. */
  add(namer: Namer): void {
    this.#wait(namer);
    if (this.#waiting.length >= MAX_WAITING) this.finish();
  }

  finish(): void {
    while (this.#waiting.length > 0) {
      const batch = this.#waiting;
      this.#waiting = [];
      this.#objects.announce(batch.map(({ id }) => id));
      for (const namer of batch) this.#follow(namer, this.#wordsOf(namer.id, namer.format));
      this.#wordsByBlob.clear();
    }
  }

  #wait(namer: Namer): void {
    const entry = namer.commit.tree.entryAt(namer.file.real);
    if (entry?.kind === 'file' && this.#runKeys.length > 0) this.#waiting.push({ ...namer, id: entry.id });
  }

  #wordsOf(id: string, format: Namer['format']): readonly string[] {
    const known = this.#wordsByBlob.get(id + format);
    if (known) return known;
    const content = this.isComplete ? this.#objects.read(id, MAX_FILE_BYTES) : undefined;
    const commands = !content?.ok
      ? []
      : format === 'json'
        ? this.#commandsInJson(content.value.toString())
        : this.#commandsInHeader(content.value);
    const words = [...new Set(commands.flatMap(pathsIn))].map(detached);
    this.#wordsByBlob.set(id + format, words);
    return words;
  }

  /** Comments and small mistakes are read past, as some hosts do. */
  #commandsInJson(text: string): string[] {
    try {
      return this.#commandsIn(parse(text));
    } catch {
      // It is nested too deeply to walk.
      return [text];
    }
  }

  #commandsInHeader(content: Buffer): string[] {
    const closer = content.indexOf('\n---');
    if (
      closer === -1 ||
      !this.#mayRun.test(content.toString('latin1', 0, Math.min(closer, 3 * MAX_HEADER_LENGTH)))
    )
      return [];
    const text = content.toString('utf8', 0, 4 * MAX_HEADER_LENGTH);
    const document = parseDocument(text, new Set());
    const header = document.ok ? run(json, document.value.root) : document;
    // A host may well run the hooks of a header that is refused here.
    return header.ok ? this.#commandsIn(header.value) : text.split('\n---', 1);
  }

  #commandsIn(value: unknown, isRun = false): string[] {
    if (typeof value === 'string') return isRun ? [value] : [];
    if (typeof value !== 'object' || value === null) return [];
    return Object.entries(value).flatMap(([key, child]) =>
      typeof child === 'string' && PROSE_KEYS.includes(key)
        ? []
        : this.#commandsIn(child, isRun || this.#runKeys.includes(key)),
    );
  }

  #follow(namer: Namer, words: readonly string[]): void {
    if (words.length === 0) return;
    const { commit, file, folders = [] } = namer;
    const own = parentPath(file.path);
    const { anchors } = commit.locator.around(own);
    const homes = anchors.map(({ folder, isPlugin }) => (isPlugin ? folder : parentPath(folder)));
    const starts = new Set(['/', own, parentPath(own), ...homes, ...folders]);
    const owners = [...anchors.slice(-1).map(({ folder }) => folder), ...folders];

    // A folder that is named joins the starts, since a command may run in it.
    for (const start of starts) {
      for (const word of words) {
        const path = childPath(start, word.replace(/^\/+/, ''));
        this.#lookupsLeft -= Math.ceil(path.length / 200);
        if (!this.isComplete) return;
        const named = { ...commit.tree.resolve(path), path: posix.normalize(path).replace(/(?<=.)\/$/, '') };
        if (named.kind !== 'folder') this.#takeFile(named, namer);
        else {
          starts.add(named.real);
          const isPart = owners.some((owner) => holds(owner, named.path)) && !owners.includes(named.path);
          // Marks alone, such as jq's `//`, name nothing.
          if (isPart && word.includes('/') && /[^./]/.test(word)) this.#takeFolder(named, commit);
        }
      }
    }
  }

  #takeFile(file: Reached, { commit, folders }: Namer): void {
    this.#onNamed(file);
    // A manifest may keep its hooks or servers in a file of their own.
    if (file.kind === 'file' && /\.jsonc?$/i.test(file.path) && this.#isNew(commit, file.real))
      this.#wait({ commit, file, format: 'json', ...(folders && { folders }) });
  }

  /** Any file in a named part of a plugin, or of a host's own folder, may be run. Other folders are named mostly to work on them. */
  #takeFolder(folder: Reached, commit: Commit): void {
    if (!this.#isNew(commit, folder.real)) return;
    for (const found of discover(commit.locator, folder)) {
      if (--this.#lookupsLeft < 0) return;
      if (found.roles.length === 0 && !found.manifest) this.#onNamed(found);
    }
  }

  #isNew(commit: Commit, real: string): boolean {
    const followed = this.#followed.get(commit) ?? new Set();
    this.#followed.set(commit, followed);
    return !followed.has(real) && Boolean(followed.add(real));
  }
}

/** A variable is taken to be empty, and also to have its default. */
function pathsIn(command: string): string[] {
  const text = command.replace(SEPARATOR, '/').replace(VARIABLE, '');
  const readings = new Set(['', '$1'].map((value) => text.replace(VARIABLE_WITH_DEFAULT, value)));
  return [...readings].flatMap(wordsIn).flatMap((word) => [word, ...moduleFiles(word)]);
}

/** Node finds `a/b.js` by `a/b`, and Python finds `a/b.py` by `a.b`. */
function moduleFiles(word: string): string[] {
  if (/\/[\w-]+$/.test(word)) return [`${word}.js`];
  return /^\w+(\.\w+)+$/.test(word) ? [`${word.replaceAll('.', '/')}.py`] : [];
}

/** A command as a whole, its words as a shell would join them, and every run between marks. */
function wordsIn(text: string): string[] {
  const joined = (text.match(QUOTED_WORD) ?? []).map((word) => word.replace(/["']|\\(?= )/g, ''));
  return [text, ...joined, ...(text.match(BARE_WORD) ?? [])]
    .filter((word) => word !== '' && word.length <= MAX_PATH_LENGTH)
    .map((word) => word.replaceAll('\\', '/'));
}
