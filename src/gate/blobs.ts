import { UsageError } from '../diagnostics/usage-error.js';
import { type Entry, startGit } from './git.js';

const NEWLINE = 0x0a;

/** One `git cat-file --batch` process for the whole run. */
export class Blobs {
  readonly #git = startGit(['cat-file', '--batch']);
  readonly #chunks: AsyncIterator<Buffer, undefined> = this.#git.stdout[Symbol.asyncIterator]();
  #pending: Buffer = Buffer.alloc(0);

  constructor() {
    // If git dies, the next read says so.
    this.#git.stdin.on('error', () => {});
    this.#git.stderr.resume();
  }

  /** Asks ahead for blobs that `next` then gives in this order, one in memory at a time. */
  request(entries: readonly Entry[]): void {
    this.#git.stdin.write(entries.map(({ id }) => `${id}\n`).join(''));
  }

  async next({ id }: Entry): Promise<Buffer> {
    while (!this.#pending.includes(NEWLINE)) await this.#fill(this.#pending.length + 1, id);
    const start = this.#pending.indexOf(NEWLINE) + 1;
    const [givenId, type, size] = this.#pending.toString('latin1', 0, start - 1).split(' ');
    if (givenId !== id || type !== 'blob') throw missing(id);

    const end = start + Number(size);
    await this.#fill(end + 1, id);
    const blob = this.#pending.subarray(start, end);
    this.#pending = this.#pending.subarray(end + 1);
    return blob;
  }

  read(entry: Entry): Promise<Buffer> {
    this.request([entry]);
    return this.next(entry);
  }

  close(): void {
    this.#git.kill();
  }

  async #fill(length: number, id: string): Promise<void> {
    const parts = [this.#pending];
    for (let held = this.#pending.length; held < length; ) {
      const { value } = await this.#chunks.next();
      if (!value) throw missing(id);
      parts.push(value);
      held += value.length;
    }
    if (parts.length > 1) this.#pending = Buffer.concat(parts);
  }
}

function missing(id: string): UsageError {
  return new UsageError(`The object ${id} cannot be read. Use a whole clone, without a --filter.`);
}
