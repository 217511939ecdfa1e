import { type Disagreement, judge, type Level, openFirst } from './compare.js';
import type { Answer, Ask } from './implementation.js';
import { isObject } from './json.js';
import type { Input, Outcome, Reply } from './protocol.js';
import { reference } from './reference.js';
import { shrink } from './shrink.js';

/** A generated file knows its result. A mutated one is held to the reference. */
export interface Trial extends Input {
  readonly expected?: Outcome;
}

export interface Difference extends Input, Disagreement {
  readonly expected: Outcome;
  readonly answer: Answer;
}

/** All the differences of one kind, and the shortest of them. */
export interface Group extends Difference {
  readonly count: number;
}

/** A mutated header can break several of these rules at once, and which is noticed first is up to the parser. */
const STRUCTURAL: readonly unknown[] = [
  'limit-exceeded',
  'yaml-syntax',
  'alias-or-merge-forbidden',
  'unsupported-yaml',
  'duplicate-key',
  'root-type',
];

const MIN_SHRINK_SECONDS = 10;

/** Tries files for `seconds`, and then shrinks one difference of each kind. */
export async function fuzz(
  trials: Iterable<Trial>,
  ask: Ask,
  { level, seconds }: { readonly level: Level; readonly seconds: number },
): Promise<{ files: number; groups: Group[] }> {
  let requests = 0;
  const attempt = async (trial: Trial): Promise<Difference | undefined> =>
    differenceOf(trial, await ask({ ...trial, id: `fuzz/${++requests}` }), level);

  const byKind = new Map<string, Group>();
  const searchLeft = countdown(seconds);
  for (const trial of trials) {
    const found = await attempt(trial);
    if (found) {
      const known = byKind.get(found.kind);
      const shortest = known && known.content.length <= found.content.length ? known : found;
      byKind.set(found.kind, { ...shortest, count: (known?.count ?? 0) + 1 });
    }
    if (searchLeft() <= 0) break;
  }
  const files = requests;

  // Each try can cost a restart or a time-out, so the kinds share a budget.
  const shrinkLeft = countdown(Math.max(seconds / 2, MIN_SHRINK_SECONDS));
  const groups: Group[] = [];
  for (let group of byKind.values()) {
    const shareLeft = countdown(shrinkLeft() / (byKind.size - groups.length));
    const stillFails = async (content: string): Promise<boolean> => {
      if (bareColons(content) > bareColons(group.content)) return false;
      const found = await attempt({ profile: group.profile, content });
      if (found?.kind !== group.kind) return false;
      group = { ...found, count: group.count };
      return true;
    };
    await shrink(group.content, stillFails, () => shareLeft() > 0);
    groups.push(group);
  }
  return { files, groups: groups.sort((a, b) => openFirst(a, b) || b.count - a.count) };
}

export function differenceOf(trial: Trial, answer: Answer, level: Level): Difference | undefined {
  const expected = trial.expected ?? reference(trial);
  // A number that is not finite is sound YAML. That JSON cannot carry it is no fault of a reader's.
  if (trial.profile === 'structure' && !expected.ok && expected.diagnostics[0]?.code === 'invalid-value')
    return undefined;
  const eitherCodeFits =
    !trial.expected && answer.kind === 'reply' && isStructural(expected) && isStructural(answer.reply);
  const disagreement = judge(expected, answer, eitherCodeFits ? 1 : level);
  return disagreement && { ...trial, expected, answer, ...disagreement };
}

function isStructural(outcome: Outcome | Reply): boolean {
  if (outcome.ok || !Array.isArray(outcome.diagnostics)) return false;
  const [first, ...others]: unknown[] = outcome.diagnostics;
  return others.length === 0 && isObject(first) && STRUCTURAL.includes(first.code);
}

/** Many parsers refuse a key with no text, so a shrunk file that gained one would show that, and not what was found. */
function bareColons(content: string): number {
  return content.match(/(^|[[{,]|- )[ \t]*:/gm)?.length ?? 0;
}

/** Gives a function that tells how many of the seconds are left. */
function countdown(seconds: number): () => number {
  const start = performance.now();
  return () => seconds - (performance.now() - start) / 1000;
}
