import { setTimeout as delay } from 'node:timers/promises';
import { excerpt } from './excerpt.js';
import { readLines } from './lines.js';
import { type ProcessTree, startProcessTree } from './process-tree.js';
import { formatMessage, parseMessage, type Reply, type Request } from './protocol.js';

const MAX_REPLY_LENGTH = 2 ** 24;
const EXIT_GRACE_MS = 1000;

/** A `reason` may quote the program's output: pass it through `printable` before it reaches a terminal. */
export type Answer =
  | { readonly kind: 'reply'; readonly reply: Reply }
  | { readonly kind: 'crash' | 'hang' | 'junk'; readonly reason: string };

export type Ask = (request: Request) => Promise<Answer>;

interface Connection {
  readonly tree: ProcessTree;
  readonly lines: AsyncGenerator<string, void>;
}

/** A program that speaks the protocol. It is started on the first request, and again after a crash, a hang or junk. */
class Implementation {
  readonly #command: readonly string[];
  readonly #timeoutMs: number;
  #connection: Connection | undefined;

  /** `command` is a program and its arguments. `timeoutMs` holds for each request, start-up included. */
  constructor(command: readonly string[], timeoutMs: number) {
    this.#command = command;
    this.#timeoutMs = timeoutMs;
  }

  /** One request at a time. Throws a `UsageError` if the program cannot start. */
  async ask(request: Request): Promise<Answer> {
    this.#connection ??= await connect(this.#command);
    const answer = await within(this.#timeoutMs, exchange(this.#connection, request));
    if (answer.kind !== 'reply') this.#kill();
    return answer;
  }

  /** Ends the program and all that it started, after a moment in which it may save its logs or coverage. */
  async close(): Promise<void> {
    if (!this.#connection) return;
    const { stdin, ended } = this.#connection.tree;
    stdin.end();
    await Promise.race([ended, delay(EXIT_GRACE_MS, undefined, { ref: false })]);
    this.#kill();
  }

  #kill(): void {
    this.#connection?.tree.kill();
    this.#connection = undefined;
  }
}

/** Starts `command` for as long as `use` needs it. */
export async function withImplementation<T>(
  command: readonly string[],
  timeoutMs: number,
  use: (ask: Ask) => Promise<T>,
): Promise<T> {
  const implementation = new Implementation(command, timeoutMs);
  return use((request) => implementation.ask(request)).finally(() => implementation.close());
}

async function connect(command: readonly string[]): Promise<Connection> {
  const tree = await startProcessTree(command);
  return { tree, lines: readLines(tree.stdout, MAX_REPLY_LENGTH) };
}

async function exchange({ tree, lines }: Connection, { id, profile, content }: Request): Promise<Answer> {
  tree.stdin.write(`${formatMessage({ id, profile, content })}\n`);
  try {
    const line = await lines.next();
    if (!line.done) return parseReply(line.value, id);
    return { kind: 'crash', reason: `crashed: ended with ${await tree.ended} before it replied` };
  } catch (error) {
    if (error instanceof RangeError) return junk(error.message);
    throw error;
  }
}

function parseReply(line: string, id: string): Answer {
  const message = parseMessage(line);
  if (!message) return junk(`expected a JSON object, got ${excerpt(line)}`);
  if (message.id !== id) return junk(`expected the request's "id", got ${excerpt(message.id)}`);
  if (typeof message.ok !== 'boolean') return junk(`expected a boolean "ok" in ${excerpt(message)}`);
  return { kind: 'reply', reply: { ...message, ok: message.ok } };
}

function junk(detail: string): Answer {
  return { kind: 'junk', reason: `malformed reply: ${detail}` };
}

function within(timeoutMs: number, answer: Promise<Answer>): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const hang: Answer = { kind: 'hang', reason: `timed out: no reply within ${timeoutMs} ms` };
    const timer = setTimeout(resolve, timeoutMs, hang);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
