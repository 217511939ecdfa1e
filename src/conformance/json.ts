export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Many languages write an absent value as null. */
export function isPresent(value: unknown): boolean {
  return value !== undefined && value !== null;
}

export interface Mismatch {
  /** What differs, in words that many inputs share: "number for string". */
  readonly what: string;
  readonly path: readonly (string | number)[];
  readonly expected: unknown;
  readonly sent: unknown;
}

/** The first place at which two values differ. Unlike `isDeepStrictEqual` it equates 0 and -0, as JSON writers do. */
export function findMismatch(
  expected: unknown,
  sent: unknown,
  path: Mismatch['path'] = [],
): Mismatch | undefined {
  const here = (what: string): Mismatch => ({ what, path, expected, sent });
  if (Array.isArray(expected) && Array.isArray(sent)) {
    if (expected.length !== sent.length)
      return here(sent.length < expected.length ? 'fewer items' : 'more items');
    return expected.map((item, index) => findMismatch(item, sent[index], [...path, index])).find(Boolean);
  }
  if (isObject(expected) && isObject(sent)) {
    const keys = Object.keys(expected);
    const lacksKey = !keys.every((key) => Object.hasOwn(sent, key));
    const addsKey = !Object.keys(sent).every((key) => Object.hasOwn(expected, key));
    if (lacksKey || addsKey) return here(!addsKey ? 'fewer keys' : lacksKey ? 'other keys' : 'more keys');
    return keys.map((key) => findMismatch(expected[key], sent[key], [...path, key])).find(Boolean);
  }
  if (expected === sent) return undefined;
  const [wanted, got] = [typeName(expected), typeName(sent)];
  return here(wanted === got ? `another ${got}` : `${got} for ${wanted}`);
}

function typeName(value: unknown): string {
  if (!isPresent(value)) return value === null ? 'null' : 'nothing';
  return Array.isArray(value) ? 'list' : isObject(value) ? 'map' : typeof value;
}
