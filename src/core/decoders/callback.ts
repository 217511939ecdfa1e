// A caller's functions run on a stranger's values, so whatever goes wrong in one refuses the value.

/** The error may quote the value, so it is dropped. */
export function guarded<T>(step: () => T, refusal: () => T): T {
  try {
    return step();
  } catch {
    return refusal();
  }
}

export const PROMISE_HINT = "The profile's check gave a promise, and decoding cannot wait for one.";

/** Whether `answer` is a promise. Nobody will wait for it, so its rejection is handled here. */
export function dropPromise(answer: unknown): answer is PromiseLike<unknown> {
  if (typeof Object(answer).then !== 'function') return false;
  Promise.resolve(answer).catch(() => {});
  return true;
}

/** `undefined` if the predicate holds. Otherwise, what a refusal can add about the reason. */
export function objectionOf(predicate: () => unknown): { readonly hint?: string } | undefined {
  return guarded(
    () => {
      const answer = predicate();
      if (dropPromise(answer)) return { hint: PROMISE_HINT };
      return answer ? undefined : {};
    },
    () => ({}),
  );
}
