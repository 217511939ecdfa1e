// Values of a table's types, and values that are odd for most of them. The types here hold no `#name`.

/** One or two of each kind of value that JSON has. */
export const ODD = [null, true, 7, 'Read', 'two words', [], ['Read'], [[7]], {}, { odd: [7] }];

const URL_SAMPLE = 'https://host.invalid/a';

/** A host that limits a string usually takes one of these. `Read` is both a plain name and a tool rule. */
const LIKELY = [
  'Read',
  URL_SAMPLE,
  './a.md',
  './a.json',
  'always',
  '.go',
  '/a',
  '22:00',
  'a'.repeat(40),
  'a'.repeat(64),
];

/** With these, the limits that hosts set can be told apart. */
export const STRINGS = [
  ...LIKELY,
  ...['', 'two words', '/a b', 'a-b', 'a_b', '1a', 'a.b', 'a/b', 'a@b', 'é', 'http://host.invalid'],
];

const NUMBERS = [1, 100, 1e6];

export function kindOf(value) {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'list' : typeof value === 'object' ? 'map' : typeof value;
}

/** Values that may be of the type, the likeliest first. */
export function samplesOf(type) {
  if (type.anyOf) return type.anyOf.flatMap(samplesOf);
  if (type.forgiving) return samplesOf(type.forgiving);
  if (type.values) return type.values;
  if (type.list) return type.minItems ? samplesOf(type.list).map((item) => [item]) : [[]];
  if (type.record) return [type.minItems ? { [keyOf(type)]: samplesOf(type.record)[0] } : {}];
  if (type.keys) return mapsOf(type);
  if (type.number) return [Math.ceil(type.number.minimum ?? 1), ...NUMBERS];
  if (type.string) return STRINGS.filter((text) => fits(type.string, text));
  return (
    { null: [null], boolean: [true], number: NUMBERS, integer: NUMBERS, url: [URL_SAMPLE] }[type] ?? LIKELY
  );
}

export function fits({ minLength = 0, pattern = '' }, text) {
  return text.length >= minLength && new RegExp(pattern).test(text);
}

export function keyOf({ keyPattern }) {
  return LIKELY.find((key) => fits({ pattern: keyPattern }, key));
}

/** The required keys alone, then with other values in them, then with one more key, since a host may ask for one of several. */
function mapsOf({ keys, required = [] }) {
  const plain = Object.fromEntries(required.map((key) => [key, samplesOf(keys[key])[0]]));
  const varied = (key) => samplesOf(keys[key]).map((value) => ({ ...plain, [key]: value }));
  const optional = Object.keys(keys).filter((key) => !required.includes(key));
  return [
    plain,
    ...required.flatMap((key) => varied(key).slice(1, 5)),
    ...optional.slice(0, 4).flatMap((key) => varied(key).slice(0, 1)),
  ];
}

/**
 * Each of `values` at each place inside the type, as `{ path, odd, value }`, where `value` is the whole.
 * A map also comes with an unknown key, and without each key that it needs. `plain` is the map to start from.
 */
export function variantsOf(type, values, plain) {
  if (type.anyOf) return type.anyOf.flatMap((member) => variantsOf(member, values));
  if (type.forgiving) return variantsOf(type.forgiving, values);
  const at = (step, inner, around) =>
    [...values.map((odd) => ({ path: '', odd, value: odd })), ...variantsOf(inner, values)].map(
      (variant) => ({
        ...variant,
        path: `.${step}${variant.path}`,
        value: around(variant.value),
      }),
    );
  if (type.list) return at('*', type.list, (item) => [item]);
  if (type.record) {
    const withKey = (key) => ({ path: '.(key)', odd: key, value: { [key]: samplesOf(type.record)[0] } });
    const keys = values.filter((value) => typeof value === 'string');
    return [...at('*', type.record, (each) => ({ [keyOf(type)]: each })), ...keys.map(withKey)];
  }
  if (!type.keys) return [];
  const map = plain ?? samplesOf(type)[0];
  return [
    ...Object.entries(type.keys).flatMap(([key, inner]) =>
      at(key, inner, (each) => ({ ...map, [key]: each })),
    ),
    ...(type.required ?? []).map((key) => ({
      path: `.${key}`,
      odd: '(absent)',
      value: { ...map, [key]: undefined },
    })),
    { path: '.(unknown)', odd: 7, value: { ...map, odd: 7 } },
  ];
}
