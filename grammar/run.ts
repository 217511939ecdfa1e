import type P from 'parsimmon';

declare module 'parsimmon' {
  interface Parser<T> {
    /** The step by which one parser runs another. */
    _(input: string, index: number): P.Reply<T>;
  }
}

/**
 * What `parser` makes of the whole text, or `undefined`. Parsimmon's own `parse` uses the text as a property
 * key, which copies it, and which writes to Object.prototype when it is `__proto__` and the parse fails.
 */
export function run<T>(parser: P.Parser<T>, text: string): T | undefined {
  const reply = parser._(text, 0);
  return reply.status && reply.index === text.length ? reply.value : undefined;
}
