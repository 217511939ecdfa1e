// Builds and walks the types of a table, as src/hosts/table.ts describes them.

/** A maker's package is not as an extractor expects it, so nothing that was read from it can be trusted. */
export class ShapeChanged extends Error {}

/** The shortest way to write a choice of types. */
export function anyOf(types) {
  const flat = types.flatMap((type) => type.anyOf ?? [type]);
  if (flat.includes('any')) return 'any';
  const literals = [...new Set(flat.flatMap(({ values }) => values ?? []))];
  const isBoolean = literals.includes(true) && literals.includes(false);
  const others = [...(isBoolean ? ['boolean'] : []), ...flat.filter(({ values }) => !values)];
  const values = literals.filter((value) => !others.includes(typeof value)).sort();
  const all = [...(values.length > 0 ? [{ values }] : []), ...others];
  const members = [...new Map(all.map((type) => [JSON.stringify(type), type])).values()];
  return members.length === 1 ? members[0] : { anyOf: members };
}

/** The shortest way to write a map. */
export function struct({ keys, required = [], closed, rest = 'any' }) {
  if (Object.keys(keys).length === 0 && !closed) return { record: rest };
  return {
    keys,
    ...(required.length > 0 && { required }),
    ...(closed && { closed }),
    ...(rest !== 'any' && { rest }),
  };
}

/** A copy of the type with `change` applied to each type directly inside it. `change` also gets the step to it, if any. */
export function mapInner(type, change) {
  if (type.anyOf) return { anyOf: type.anyOf.map((member) => change(member)) };
  if (type.forgiving) return { forgiving: change(type.forgiving) };
  if (type.list) return { ...type, list: change(type.list, '*') };
  if (type.record) return { ...type, record: change(type.record, '*') };
  if (!type.keys) return type;
  const keys = Object.fromEntries(Object.entries(type.keys).map(([key, inner]) => [key, change(inner, key)]));
  return { ...type, keys, ...(type.rest && { rest: change(type.rest, '*') }) };
}

/** Calls `visit` with the type and each one inside it, and with its dotted path. */
export function walk(type, path, visit) {
  visit(type, path);
  mapInner(type, (inner, step) => walk(inner, step === undefined ? path : `${path}.${step}`, visit));
}

/** Writes each long type that occurs more than once under a name, which is the path of its first place. */
export function share(types) {
  const counts = new Map();
  const count = (type) => {
    const text = JSON.stringify(type);
    counts.set(text, (counts.get(text) ?? 0) + 1);
    if (counts.get(text) === 1) mapInner(type, count);
  };
  Object.values(types).forEach(count);

  const names = new Map(Object.entries(types).map(([name, type]) => [JSON.stringify(type), name]));
  const shared = {};
  const within = (type, path) =>
    mapInner(type, (inner, step) => refer(inner, step ? `${path}.${step}` : path));
  const refer = (type, path) => {
    const text = JSON.stringify(type);
    if (text.length < 200 || counts.get(text) === 1) return within(type, path);
    if (!names.has(text)) {
      let name = path;
      while (name in shared || name in types) name += "'";
      names.set(text, name);
      shared[name] = 'any';
      shared[name] = within(type, path);
    }
    return `#${names.get(text)}`;
  };
  const own = Object.entries(types).map(([name, type]) => [name, within(type, name)]);
  return { ...Object.fromEntries(own), ...shared };
}

/** The type with each name replaced by what it stands for. */
export function expand(types, type) {
  if (typeof type === 'string') return type.startsWith('#') ? expand(types, types[type.slice(1)]) : type;
  return mapInner(type, (inner) => expand(types, inner));
}

/** Fails unless there is a list of names, with those that the extractor knows must be in it. */
export function namesWith(known, names, what) {
  const isSound = Array.isArray(names) && names.every((name) => typeof name === 'string');
  const missing = isSound ? known.filter((name) => !names.includes(name)) : known;
  if (!isSound || missing.length > 0) throw new ShapeChanged(`The ${what} lack ${missing.join(', ')}.`);
  return [...names].sort();
}
