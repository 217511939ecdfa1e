// Settings and manifests are needed several times: to find the files that they name, for their own check, and for the
// checks of the files beside them. The latest ones stay parsed, so that this costs one parse.
import { toText } from './diagnostics/text.js';
import { MAX_JSON_BYTES } from './file-limits.js';
import { contentOf, type FileTree, type Reached, textIn } from './file-tree.js';
import { type Format, parseSource, type Source } from './source.js';

/** Parsed nodes take many times the memory of their text. */
const MAX_KEPT_CHARACTERS = 2 * MAX_JSON_BYTES;

/** Even an empty file takes some memory, so this is added to each one's length. */
const CHARACTERS_PER_FILE = 100;

class ParsedFiles {
  /** In the order of their last use. */
  readonly #sources = new Map<string, Source>();
  #characters = 0;

  /** Removes it, so that `put` makes it the latest. */
  take(key: string): Source | undefined {
    const source = this.#sources.get(key);
    if (source) this.#characters -= source.text.length + CHARACTERS_PER_FILE;
    this.#sources.delete(key);
    return source;
  }

  put(key: string, source: Source): Source {
    this.#sources.set(key, source);
    this.#characters += source.text.length + CHARACTERS_PER_FILE;
    for (const oldest of this.#sources.keys()) {
      if (this.#characters <= MAX_KEPT_CHARACTERS) break;
      this.take(oldest);
    }
    return source;
  }
}

const byTree = new WeakMap<FileTree, ParsedFiles>();

function parsedIn(tree: FileTree): ParsedFiles {
  const parsed = byTree.get(tree) ?? new ParsedFiles();
  byTree.set(tree, parsed);
  return parsed;
}

/** The parsed file, if it can be read. */
export function sourceOfFile(tree: FileTree, file: Reached, format: Format): Source | undefined {
  if (file.fault) return undefined;
  const [parsed, key] = [parsedIn(tree), `${format} ${file.real}`];
  const known = parsed.take(key);
  if (known) return parsed.put(key, known);
  const content = contentOf(tree, file, MAX_JSON_BYTES);
  const text = content.ok ? toText(content.value) : content;
  // A host reads past bytes that are not UTF-8, so they must not hide the files that a manifest names.
  const readable = text.ok ? text.value : textIn(content);
  return readable === undefined ? undefined : parsed.put(key, parseSource(readable, format, new Set()));
}

/** The same, for a file whose text has just been read. It is parsed anew only if that text has changed. */
export function sourceOfText(tree: FileTree, { real }: Reached, text: string, format: Format): Source {
  const [parsed, key] = [parsedIn(tree), `${format} ${real}`];
  const known = parsed.take(key);
  return parsed.put(key, known?.text === text ? known : parseSource(text, format, new Set()));
}
