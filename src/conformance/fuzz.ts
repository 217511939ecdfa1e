import { type Level, openFirst } from './compare.js';
import { type Difference, differenceOf, type Trial } from './difference.js';
import { type Feature, featuresOf, without } from './features.js';
import type { Ask } from './implementation.js';
import type { Outcome } from './protocol.js';
import { reference } from './reference.js';
import { shrink } from './shrink.js';

/** The shortest of some differences, and how many there were. */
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

  // Files with the same symptom and the same features are alike enough that only the shortest is kept.
  const bySymptom = new Map<string, Map<string, Group>>();
  const searchLeft = countdown(seconds);
  for (const trial of trials) {
    const found = await attempt(trial);
    if (found) {
      const groups = bySymptom.get(found.symptom) ?? new Map<string, Group>();
      const features = featuresOf(found.content).map(({ name }) => name);
      add(groups, features.join(), { ...found, count: 1 });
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

/** The cause of a difference is the first feature that is left once its file has been shrunk. */
async function splitByCause(groups: Group[], attempt: Attempt, hasTime: () => boolean): Promise<Kind[]> {
  const byCause = new Map<Feature | undefined, Group>();
  const knownCauses = ({ content }: Group): Feature[] =>
    featuresOf(content).filter((one) => byCause.has(one));

  /** Shrinking is slow, so a file is shrunk only if it still fails once the known causes are removed from it. */
  async function classify(group: Group): Promise<void> {
    let smallest = group;
    const stillFails = async (content: string): Promise<boolean> => {
      const found = await retry(group, content, attempt);
      if (found) smallest = { ...found, count: group.count };
      return found !== undefined;
    };
    const known = knownCauses(group);
    const hasOtherCause = hasTime() && (await stillFails(known.reduce(without, group.content)));
    const isShrunk = hasOtherCause && (await shrink(smallest.content, stillFails, hasTime));
    if (isShrunk) add(byCause, featuresOf(smallest.content)[0], smallest);
    else add(byCause, known[0], known.length > 0 ? group : smallest);
  }

  // Time may run out, so the files that no known cause explains go first.
  const deferred: Group[] = [];
  for (const group of groups.sort((a, b) => a.content.length - b.content.length)) {
    if (knownCauses(group).length > 0) deferred.push(group);
    else await classify(group);
  }
  for (const group of deferred) await classify(group);

  return Array.from(byCause, ([cause, group]) => ({
    ...group,
    kind: cause ? `${group.symptom}, with ${cause.name}` : group.symptom,
  }));
}

/** The difference that `content` shows, if it has the same symptom as `original`. */
async function retry(
  original: Difference,
  content: string,
  attempt: Attempt,
): Promise<Difference | undefined> {
  const trial = { profile: original.profile, content };
  // Most edits change the verdict that the file deserves, and the reference can tell that without a request.
  if (original.answer.kind === 'reply' && verdictOf(reference(trial)) !== verdictOf(original.expected))
    return undefined;
  const found = await attempt(trial);
  return found?.symptom === original.symptom ? found : undefined;
}

function verdictOf(outcome: Outcome): string | undefined {
  return outcome.ok ? 'accepted' : outcome.diagnostics[0]?.code;
}

function add<Key>(groups: Map<Key, Group>, key: Key, group: Group): void {
  const known = groups.get(key);
  const shortest = known && known.content.length <= group.content.length ? known : group;
  groups.set(key, { ...shortest, count: (known?.count ?? 0) + group.count });
}

/** Gives a function that tells how many of the seconds are left. */
function countdown(seconds: number): () => number {
  const start = performance.now();
  return () => seconds - (performance.now() - start) / 1000;
}
