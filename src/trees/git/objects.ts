import { fail, type Result, succeed } from '../../core/diagnostics/fault.js';
import { UsageError } from '../../core/diagnostics/usage-error.js';
import { tooLarge } from '../../core/file-limits.js';
import { git } from './git.js';

/** How much is fetched from git at a time, and so held in memory. */
const BATCH_BYTES = 32 * 1024 * 1024;

/** Reads git's objects. Starting git is slow, so those that are announced are fetched together. */
export class Objects {
  readonly #sizes = new Map<string, number>();
  #queue: readonly string[] = [];
  #batch = new Map<string, Buffer>();
  #strayBytes = 0;

  /** Says which objects will be read next, roughly in this order. */
  announce(ids: Iterable<string>): void {
    this.#queue = [...new Set(ids)];
    this.#measure(this.#queue);
  }

  read(id: string, maxBytes: number): Result<Buffer> {
    this.#measure([id]);
    if (this.#sizeOf(id) > maxBytes) return fail(tooLarge(maxBytes));
    if (!this.#batch.has(id)) this.#fetch(id, maxBytes);
    const content = this.#batch.get(id);
    if (!content) throw missing(id);
    return succeed(content);
  }

  #measure(ids: readonly string[]): void {
    const unknown = ids.filter((id) => !this.#sizes.has(id));
    if (unknown.length === 0) return;
    const { stdout } = git(['cat-file', '--batch-check'], { input: `${unknown.join('\n')}\n` });
    for (const [, id = '', size] of stdout.toString().matchAll(/^(\w+) \w+ (\d+)$/gm))
      this.#sizes.set(id, Number(size));
  }

  #sizeOf(id: string): number {
    const size = this.#sizes.get(id);
    if (size === undefined) throw missing(id);
    return size;
  }

  #fetch(first: string, maxBytes: number): void {
    const position = this.#queue.indexOf(first);
    const ids = [first];
    let total = this.#sizeOf(first);
    for (const id of position === -1
      ? []
      : [...this.#queue.slice(position + 1), ...this.#queue.slice(0, position)]) {
      const size = this.#sizes.get(id) ?? Infinity;
      if (size > maxBytes) continue;
      total += size;
      if (total > BATCH_BYTES) break;
      ids.push(id);
    }

    const { stdout } = git(['cat-file', '--batch'], { input: `${ids.join('\n')}\n` });
    // One that was not announced joins the batch, until there are too many such.
    this.#strayBytes += position === -1 ? total : 0;
    if (position !== -1 || this.#strayBytes > BATCH_BYTES) [this.#batch, this.#strayBytes] = [new Map(), 0];
    let offset = 0;
    for (const id of ids) {
      const start = stdout.indexOf('\n', offset) + 1;
      const end = start + this.#sizeOf(id);
      if (
        start === 0 ||
        end >= stdout.length ||
        !stdout.toString('latin1', offset, start).startsWith(`${id} `)
      )
        throw missing(id);
      this.#batch.set(id, stdout.subarray(start, end));
      offset = end + 1;
    }
  }
}

function missing(id: string): UsageError {
  return new UsageError(`The object ${id} cannot be read. Use a whole clone, without a --filter.`);
}
