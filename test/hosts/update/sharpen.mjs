// Corrects a draft of a type by trying values on the host. Declarations do not say which wrong values a host
// forgives, what limits a number or a string has, or which keys its makers have left out of them.
import { fits, keyOf, kindOf, ODD, STRINGS, samplesOf, variantsOf } from './samples.mjs';
import { anyOf, expand, ShapeChanged, struct } from './types.mjs';

/** What an echo gives for a value that costs the file, or the nearest part of it that the host can do without. */
export const REFUSED = Symbol('refused');

/**
 * `echo(value)` gives what the host makes of a file that holds the value: REFUSED, or the value that it ends up with.
 * `hints` has `types`, for the `#names` in the draft, which are left as they are, `words` that may be keys, and
 * `valuesOf(key)` for words that may be that key's values.
 */
export async function sharpen(draft, echo, hints) {
  const sample = await first(
    samplesOf(expand(hints.types, draft)),
    async (each) => (await echo(each)) !== REFUSED,
  );
  if (sample === undefined || (await echo(7)) !== REFUSED)
    throw new ShapeChanged('The host refuses the plainest file, or seems to take any.');
  return sharpenPlace(draft, echo, hints);
}

/** The draft of a key that only the host knows. */
const UNKNOWN = { anyOf: [] };

async function sharpenPlace(draft, hostEcho, hints, key) {
  if (isName(draft)) return draft;
  const drafted = draft === 'any' ? [] : (draft.anyOf ?? [draft]);
  const samples = drafted.flatMap((member) => samplesOf(expand(hints.types, member)));
  const isTaken = async (value) => (await hostEcho(value)) !== REFUSED;
  // If no value of the draft loads, the fault may be in our samples or in the keys beside it, so we learn nothing.
  if (samples.length > 0 && (await first(samples, isTaken)) === undefined) return draft;
  // Where the host does not show what it keeps, all that we see is whether it refuses.
  const isShown = samples.length === 0 || (await first(samples, keptBy(hostEcho))) !== undefined;
  const echo = isShown ? hostEcho : async (value) => ((await isTaken(value)) ? value : REFUSED);

  // A host may ignore a value of the wrong kind, and still refuse a wrong part of one that is of the right kind.
  const parts = variantsOf(expand(hints.types, draft), [WRONG]).map(({ value }) => value);
  const isForgiving = (await all(ODD, isTaken)) && (await all(parts, isTaken));
  const takes = isForgiving ? keptBy(echo) : isTaken;
  if (isForgiving && (await all(ODD, takes))) return drafted.length === 0 ? 'any' : { forgiving: draft };
  const taken = await filter(drafted.length === 0 ? [...ODD, ...samplesOf('string'), 1e6] : ODD, takes);

  // Losing a forgiving value is, for the parts inside it, what losing the file is for others.
  const inner = isForgiving ? async (value) => (await echo(value)) ?? REFUSED : echo;
  const place = { echo: inner, takes, hints };
  const members = await Promise.all(
    withKindsOf(taken, drafted, hints).map((each) => sharpenMember(each, place)),
  );
  const hasText = members.some((member) => kindsOf(expand(hints.types, member)).includes('string'));
  const words = hasText ? [] : await filter(['true', 'false', ...(key ? hints.valuesOf(key) : [])], takes);
  if (members.length + words.length === 0) return 'any';
  const type = anyOf([...members, ...words.map((word) => ({ values: [word] }))]);
  return isForgiving ? { forgiving: type } : type;
}

const isName = (type) => typeof type === 'string' && type.startsWith('#');

/** The kinds of value of which the type takes more than a closed list. */
function kindsOf(type) {
  if (type.anyOf) return type.anyOf.flatMap(kindsOf);
  return type.values ? [] : [kindOf(samplesOf(type)[0])];
}

/** Adds the kinds of value that the host takes and the draft lacks. */
function withKindsOf(taken, drafted, hints) {
  const known = drafted.flatMap((member) => kindsOf(expand(hints.types, member)));
  const kinds = [...new Set(taken.map(kindOf))].filter((kind) => !known.includes(kind));
  const added = kinds.map((kind) => ({ list: { list: UNKNOWN }, map: { keys: {} } })[kind] ?? kind);
  // Declarations write "no value at all" as a map of anything. If the host takes maps, the probes above show it.
  const isEmpty = ({ record }) =>
    record === 'any' &&
    drafted.length > 1 &&
    (drafted.some(({ keys }) => keys) || !taken.some((value) => kindOf(value) === 'map'));
  return [...drafted.filter((member) => !isEmpty(member)), ...added];
}

async function sharpenMember(type, place) {
  if (type === 'string') return stringType(place.takes);
  if (type === 'number') return numberType(place.takes);
  if (type.list) return listType(type, place);
  if (type.record) return recordType(type, place);
  return type.keys ? structType(type, place) : type;
}

/** The limits that hosts are known to set on a string, the loosest first. */
const PATTERNS = [
  /^[^ ]+$/,
  /^(\/|[^ ]+$)/,
  /^[^ /\\]+$/,
  /^[!-.0-[\]-~]+$/,
  /^[^\s:/\\@]+$/,
  /^[A-Za-z\d][\w.-]*(@|$)/,
  /^[A-Za-z\d][\w.-]*$/,
  /^[\w-]+$/,
  /^[A-Za-z_]\w*$/,
  /^(@[a-z\d][a-z\d._-]*\/.|[a-z\d][a-z\d._-]*$)/,
  /^https?:\/\//,
  /^https:\/\//,
  /^\../,
  /^[\da-f]{40}$/,
  /^[\da-fA-F]{64}$/,
  /^([01]?\d|2[0-3]):[0-5]\d$/,
].map(({ source }) => source);

/** A limit counts only if it agrees with the host on every string that was tried. */
async function stringType(takes) {
  if (await all(['', 'Read', 'two words'], takes)) return 'string';
  const taken = await filter(STRINGS, takes);
  const agrees = (holds) => STRINGS.every((text) => holds(text) === taken.includes(text));
  if (agrees((text) => URL.canParse(text))) return 'url';
  const pattern = PATTERNS.find((each) => agrees((text) => fits({ pattern: each }, text)));
  if (pattern) return { string: { pattern } };
  return taken.length > 0 && !taken.includes('') ? 'nonEmptyString' : 'string';
}

const FAR = 2 ** 31;

async function numberType(takes) {
  const sample = await first(samplesOf('number'), takes);
  if (sample === undefined) return 'number';
  const [lowest, maximum] = await Promise.all([edge(sample, -FAR, takes), edge(sample, FAR, takes)]);
  const integer = (await first([sample + 0.5, sample - 0.5], takes)) === undefined;
  const minimum = lowest === 1 && (await takes(0.01)) ? Number.MIN_VALUE : lowest;
  if (minimum === undefined && maximum === undefined) return integer ? 'integer' : 'number';
  return { number: { ...(integer && { integer }), minimum, maximum } };
}

/** The last whole number that the host takes on the way from one that it does to `far`, unless it takes that too. */
async function edge(good, far, takes) {
  if (await takes(far)) return undefined;
  let [inside, outside, step] = [good, far, 1];
  while (Math.abs(outside - inside) > 1) {
    const next = inside + Math.sign(far) * Math.min(step, Math.floor(Math.abs(outside - inside) / 2));
    if (await takes(next)) inside = next;
    else outside = next;
    step *= 16;
  }
  return inside;
}

async function listType({ list }, { echo, takes, hints }) {
  const item = await sharpenPlace(
    list,
    within(echo, 0, (value) => [value]),
    hints,
  );
  return (await takes([])) ? { list: item } : { list: item, minItems: 1 };
}

async function recordType({ record, keyPattern: drafted }, { echo, takes, hints }) {
  const [sample] = samplesOf(expand(hints.types, record));
  const key = keyOf({ keyPattern: drafted });
  const value = await sharpenPlace(
    record,
    within(echo, key, (each) => ({ [key]: each })),
    hints,
  );
  const keyPattern = (await stringType((each) => takes({ [each]: sample }))).string?.pattern;
  return { record: value, ...(keyPattern && { keyPattern }), ...(!(await takes({})) && { minItems: 1 }) };
}

async function structType(type, { echo, takes, hints }) {
  const sample = await first(samplesOf(expand(hints.types, type)), takes);
  if (sample === undefined) return struct(type);
  const at = (key) => within(echo, key, (value) => ({ ...sample, [key]: value }));
  const others = await filter(ODD, async (value) => (await at('odd')(value)) !== REFUSED);
  if (others.length < ODD.length && Object.keys(type.keys).length === 0)
    return recordType({ record: UNKNOWN }, { echo, takes, hints });

  const words = hints.words.filter((word) => !Object.hasOwn(type.keys, word));
  const hidden = others.length === ODD.length ? await keysAmong(words, sample, echo) : [];
  const drafts = [...Object.entries(type.keys), ...hidden.sort().map((key) => [key, UNKNOWN])];
  // Another value in the key that tells the members of a union apart would only pick another member.
  const isTag = (key) => type.required?.includes(key) && type.keys[key].values?.length === 1;
  const keys = await Promise.all(
    drafts.map(async ([key, draft]) => [
      key,
      isTag(key) ? draft : await sharpenPlace(draft, at(key), hints, key),
    ]),
  );
  const required = await filter(
    type.required ?? [],
    async (key) => isTag(key) || !(await takes({ ...sample, [key]: undefined })),
  );
  return struct({ keys: Object.fromEntries(keys), required, closed: others.length === 0 });
}

/** A value that hardly any key takes. */
const WRONG = [[7]];

/** The words that the host knows as keys: it refuses a wrong value under them, or keeps all other keys but those. */
async function keysAmong(words, sample, echo) {
  const made = await echo({
    ...sample,
    odd: WRONG,
    ...Object.fromEntries(words.map((word) => [word, WRONG])),
  });
  if (made !== REFUSED) return made?.odd ? words.filter((word) => !isKept(WRONG, made[word])) : [];
  if (words.length <= 1) return words;
  const halves = [words.slice(0, words.length >> 1), words.slice(words.length >> 1)];
  return (await Promise.all(halves.map((half) => keysAmong(half, sample, echo)))).flat();
}

/** The echo of a place inside a value, which `around` builds. */
function within(echo, step, around) {
  return async (value) => {
    const made = await echo(around(value));
    return made === REFUSED ? REFUSED : made?.[step];
  };
}

const keptBy = (echo) => async (value) => isKept(value, await echo(value));

/** A host may turn a scalar into text, and add keys of its own to a map. */
function isKept(value, made) {
  if (typeof value !== 'object' || value === null) return made === value || made === String(value);
  return kindOf(made) === kindOf(value) && Object.keys(value).every((key) => isKept(value[key], made[key]));
}

async function filter(values, holds) {
  const answers = await Promise.all(values.map(holds));
  return values.filter((_, index) => answers[index]);
}

async function all(values, holds) {
  return (await filter(values, holds)).length === values.length;
}

async function first(values, holds) {
  for (const value of values) if (await holds(value)) return value;
}
