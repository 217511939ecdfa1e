// Plain JavaScript data, such as a config object or a header that another parser has read.
import { type Fault, fail, type Result, type Span, succeed } from './diagnostics/fault.js';
import { withCommas } from './diagnostics/wording.js';
import type { Node } from './header/tree.js';

export function isPlainObject(value: unknown): value is Readonly<Record<string, unknown>> {
  if (typeof value !== 'object' || value === null) return false;
  // An object from another realm has another `Object.prototype`, so only the length of the chain is compared.
  return Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}

/** Copies arrays and plain objects, and shares anything else. */
export function copyOfData(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOfData);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, copyOfData(child)]));
}

/** The value of a plain object's own key. */
export function entryOf(value: unknown, key: string): unknown {
  return isPlainObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/** The order of keys does not count, and nor does a key whose value is `undefined`. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSameData(item, b[index]));
  if (isPlainObject(a) && isPlainObject(b))
    return [...Object.keys(a), ...Object.keys(b).filter((key) => !Object.hasOwn(a, key))].every((key) =>
      isSameData(entryOf(a, key), entryOf(b, key)),
    );
  return Object.getPrototypeOf(a) === Object.getPrototypeOf(b) && isSameData(stateOf(a), stateOf(b));
}

/** What can be seen of an instance that `D.map` has made, such as a `Date`, a `URL` or a `Set`. */
function stateOf(instance: object): unknown {
  const items = instance instanceof Map || instance instanceof Set ? [...instance] : [];
  return [instance instanceof Date ? instance.getTime() : String(instance), items, { ...instance }];
}

export function toData(node: Node): unknown {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(toData);
  return Object.fromEntries(node.pairs.map(({ key, value }) => [key, toData(value)]));
}

/** A value as the tree that decoders read. It stands in no text, so `pathOf` tells where a fault is. */
export interface DataTree {
  readonly root: Result<Node>;
  readonly pathOf: (fault: Fault) => Path;
}

export type Path = readonly (string | number)[];

/** One object can stand in many places, so a small value can unfold into a huge tree. */
const MAX_VALUES = 100_000;

/** Refuses what JSON cannot hold, such as a `Date` or a `Map`, which would otherwise pass for an empty map. */
export function fromData(data: unknown, maxDepth: number): DataTree {
  // A span starts at the index of its path, so the order of faults is that of the data.
  const paths: Path[] = [];
  let fault: Fault | undefined;
  const spanAt = (path: Path): Span => ({ start: paths.length, end: paths.push(path) });

  function copy(value: unknown, path: Path): Node {
    const at = spanAt(path);
    const isCollection = typeof value === 'object' && value !== null;
    if (isCollection && path.length >= maxDepth)
      fault ??= { code: 'limit-exceeded', at, expected: `nested at most ${maxDepth} levels deep` };
    if (paths.length > MAX_VALUES)
      fault ??= {
        code: 'limit-exceeded',
        at,
        expected: `within the first ${withCommas(MAX_VALUES)} keys and values`,
      };

    if (!fault && Array.isArray(value)) {
      const items = Array.from(value, (item, index) => copy(item, [...path, index]));
      // `D.hint` takes `[file]` as text, and another parser has made a list of that.
      const isFlat = items.every(({ kind }) => kind === 'scalar');
      return { ...at, kind: 'list', items, flowText: isFlat ? `[${value.join(', ')}]` : undefined };
    }
    if (!fault && isPlainObject(value)) {
      const pairs = Object.entries(value).flatMap(([key, child]) =>
        child === undefined ? [] : { key, keyAt: spanAt([...path, key]), value: copy(child, [...path, key]) },
      );
      return { ...at, kind: 'map', pairs, flow: true };
    }
    const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
    if (!isScalar && value !== null) fault ??= { code: 'invalid-type', at, expected: 'plain JSON' };
    const scalar = isScalar ? value : null;
    return { ...at, kind: 'scalar', value: scalar, text: String(scalar), plain: false };
  }

  const root = copy(data, []);
  return {
    root: fault ? fail(fault) : succeed(root),
    pathOf: (fault) => pathTo(fault, (fault.at && paths[fault.at.start]) ?? []),
  };
}

/** A fault about a key that is absent is placed at its map, but its path leads on to the key. */
function pathTo({ code, field }: Fault, at: Path): Path {
  if (field === undefined) return at;
  if (at.length === 0) return [field];
  return code === 'missing-field' ? [...at, ...field.split('.').slice(-1)] : at;
}
