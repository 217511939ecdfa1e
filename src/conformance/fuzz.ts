import { type Cause, causesOf, UNKNOWN_KEY } from './causes.js';
import { type Level, openFirst } from './compare.js';
import { type Difference, differenceOf, type Trial } from './difference.js';
import { featuresOf } from './features.js';
import type { Ask } from './implementation.js';
import type { Outcome } from './protocol.js';
import { reference } from './reference.js';
import { shrink } from './shrink.js';

/** The simplest of some differences, and how many there were. */
interface Group extends Difference {
  readonly count: number;
}

/** The differences that have one symptom and one cause. */
export interface Kind extends Group {
  readonly kind: string;
}

type Attempt = (trial: Trial) => Promise<Difference | undefined>;

const MIN_SHRINK_SECONDS = 10;

/** Tries files for `seconds`, and then shrinks those that differed to find out why. */
export async function fuzz(
  trials: Iterable<Trial>,
  ask: Ask,
  { level, seconds }: { readonly level: Level; readonly seconds: number },
): Promise<{ files: number; kinds: Kind[] }> {
  let requests = 0;
  const attempt: Attempt = async (trial) =>
    differenceOf(trial, await ask({ ...trial, id: `fuzz/${++requests}` }), level);

  // Files with the same symptom and the same possible causes are alike enough that only the simplest is kept.
  const bySymptom = new Map<string, Map<string, Group>>();
  const searchLeft = countdown(seconds);
  for (const trial of trials) {
    const found = await attempt(trial);
    if (found) {
      const groups = bySymptom.get(found.symptom) ?? new Map<string, Group>();
      add(groups, namesOf(causesOf(found)).sort().join(), { ...found, count: 1 });
      bySymptom.set(found.symptom, groups);
    }
    if (searchLeft() <= 0) break;
  }
  const files = requests;

  // Each try can cost a restart or a time-out, so the symptoms share a budget. The rare ones go first, and leave
  // their unused time to the common ones, which may have many causes.
  const shrinkLeft = countdown(Math.max(seconds / 2, MIN_SHRINK_SECONDS));
  const kinds: Kind[] = [];
  for (const [index, groups] of [...bySymptom.values()].sort((a, b) => a.size - b.size).entries()) {
    const shareLeft = countdown(shrinkLeft() / (bySymptom.size - index));
    kinds.push(...(await splitByCause([...groups.values()], attempt, () => shareLeft() > 0)));
  }
  return { files, kinds: kinds.sort((a, b) => openFirst(a, b) || b.count - a.count) };
}

/** The cause of a difference is the likeliest of those that are left once its file has been shrunk. */
async function splitByCause(groups: Group[], attempt: Attempt, hasTime: () => boolean): Promise<Kind[]> {
  const byCause = new Map<string | undefined, Group>();
  const knownCauses = (group: Group): Cause[] => causesOf(group).filter(({ name }) => byCause.has(name));

  /** Shrinking is slow, so a file is shrunk only if it still fails once the known causes are removed from it. */
  async function classify(group: Group): Promise<void> {
    let smallest = group;
    const stillFails = async (content: string): Promise<boolean> => {
      const found = await retry(smallest, content, attempt);
      if (found) smallest = { ...found, count: group.count };
      return found !== undefined;
    };
    const known = knownCauses(group);
    const rest = known.reduce((content, { remove }) => remove(content), group.content);
    const isShrunk =
      hasTime() && (await stillFails(rest)) && (await shrink(smallest.content, stillFails, hasTime));
    const explained = isShrunk ? undefined : known[0] && byCause.get(known[0].name);
    // A file that was not shrunk is only counted, and never takes the place of one that was.
    if (explained) add(byCause, known[0]?.name, { ...explained, count: group.count });
    else add(byCause, isShrunk ? causesOf(smallest)[0]?.name : undefined, smallest);
  }

  // Time may run out, so the files that no known cause explains go first.
  const deferred: Group[] = [];
  for (const group of groups.sort(simplestFirst)) {
    if (knownCauses(group).length > 0) deferred.push(group);
    else await classify(group);
  }
  for (const group of deferred) await classify(group);

  return Array.from(byCause, ([cause, group]) => ({ ...group, kind: kindOf(group.symptom, cause) }));
}

/** A list may name a kind by the syntax in its file alone, as lists did before an entry could be a cause. */
export function isListed({ kind, symptom, content }: Kind, list: ReadonlySet<string>): boolean {
  return list.has(kind) || list.has(kindOf(symptom, featuresOf(content)[0]?.name));
}

function kindOf(symptom: string, cause: string | undefined): string {
  return cause === undefined ? symptom : `${symptom}, with ${cause}`;
}

/** The difference that `content` shows, if it has the symptom of `original` and nothing new that could explain it. */
async function retry(
  original: Difference,
  content: string,
  attempt: Attempt,
): Promise<Difference | undefined> {
  const trial = { profile: original.profile, content };
  // Most edits change the result that the file deserves, and the reference can tell that without a request.
  const expected = reference(trial);
  const [had, has] = [faultsOf(original.expected), faultsOf(expected)];
  const isReply = original.answer.kind === 'reply';
  if (isReply && expected.ok !== original.expected.ok) return undefined;
  // A program that crashes on an empty file crashes on anything, whatever that file lacks.
  if ((isReply || content !== '') && has.some((fault) => !had.includes(fault))) return undefined;
  const causes = namesOf(causesOf(original));
  if (
    expected.ok &&
    causesOf({ ...original, content }).some(({ name }) => !causes.includes(name) && name !== UNKNOWN_KEY)
  )
    return undefined;

  const found = await attempt(trial);
  return found?.symptom === original.symptom ? found : undefined;
}

function faultsOf(outcome: Outcome): string[] {
  return outcome.ok
    ? []
    : outcome.diagnostics.map(({ code, field }) => (code === 'duplicate-key' ? code : `${code} ${field}`));
}

function namesOf(causes: readonly Cause[]): string[] {
  return causes.map(({ name }) => name);
}

function simplestFirst(a: Difference, b: Difference): number {
  return faultsOf(a.expected).length - faultsOf(b.expected).length || a.content.length - b.content.length;
}

function add<Key>(groups: Map<Key, Group>, key: Key, group: Group): void {
  const known = groups.get(key);
  const simplest = known && simplestFirst(known, group) <= 0 ? known : group;
  groups.set(key, { ...simplest, count: (known?.count ?? 0) + group.count });
}

/** Gives a function that tells how many of the seconds are left. */
function countdown(seconds: number): () => number {
  const start = performance.now();
  return () => seconds - (performance.now() - start) / 1000;
}
