import fc from 'fast-check';

/** Answers to the writer's questions, such as which quotes to use. Shrinking leads to the plainest YAML. */
export type Style = readonly number[];

export type Choose = <T>(options: readonly T[]) => T;

// Every number from 1 to 8 divides 840, so each option is as likely as the next.
export const style: fc.Arbitrary<Style> = fc.array(fc.nat(839), { maxLength: 11, size: 'max' });

export function chooser(answers: Style): Choose {
  let asked = 0;
  return <T>(options: readonly T[]) =>
    options[(answers[asked++ % answers.length] ?? 0) % options.length] as T;
}
