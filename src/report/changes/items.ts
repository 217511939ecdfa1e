// Turns each changed file into the items of a report, which keep nothing of the file in memory.
import type { Effect } from '../../authority/difference.js';
import { bySourceOrder, type Fault, FILE_START } from '../../core/diagnostics/fault.js';
import { type Finding, isError } from '../../core/diagnostics/finding.js';
import { inWords } from '../../core/diagnostics/wording.js';
import { uniqueBy } from '../../core/unique-by.js';
import { type ChangedFile, type Change as Found, pastLimit } from '../../engine/compare/change.js';
import { toFindings } from '../../engine/findings.js';
import { withExcerpts } from '../excerpt.js';
import { type Values, valuesOf, wordDifference } from './differences.js';
import { remedyOf, sourceOf, wordChange } from './events.js';
import { RISK, riskOf } from './risk.js';
import { asText, inOwnWords, type Sentence, withValues } from './sentence.js';

/** No report holds more. A file of 1 MiB could otherwise give 100,000. */
const MAX_CHANGES = 20_000;

const MAX_SENTENCES = 50;
const MAX_KEPT_ITEMS = 100;
const MAX_KEPT_LENGTH = 1000;

/** One way in which what a file may do differs between two of its versions. */
export interface Change {
  /** Absent if the change is to the body, or to the file as a whole. */
  readonly field?: string;
  /** Only `narrows` is proved to add nothing, so treat `changes` as you do `widens`. */
  readonly effect: Effect;
  /** A sentence in our own words, with no text from the file. */
  readonly summary: string;
  /** The items that a list gains and loses. */
  readonly added?: readonly string[];
  readonly removed?: readonly string[];
  /** Any other value, where there is one. */
  readonly before?: unknown;
  readonly after?: unknown;
}

/** One thing to say of one file. */
export interface Item {
  readonly source: string;
  /** An error blocks, and a warning asks for review. What passes has none. */
  readonly finding?: Finding | undefined;
  /** Absent if the finding is an error in the file itself. */
  readonly sentence?: Sentence | undefined;
  readonly changes: readonly Change[];
  readonly risk: number;
  /** The code of what happened, if it passes only because its rule is off. */
  readonly waived?: Waived | undefined;
}

export type Waived = 'added' | 'removed' | 'models';

export function itemsOf(files: Iterable<ChangedFile>, excerpt = false): Item[] {
  const kept: Item[][] = [];
  let [count, isBlocked] = [0, false];
  for (const file of files) {
    for (const change of file.changes) count += 'abilities' in change ? 1 + change.abilities.length : 1;
    count += file.errors.length;
    // Past the limit, only an error can still alter the verdict.
    const blocking = file.changes.find(({ severity }) => severity === 'error');
    const rest = { ...file, errors: file.errors.filter(isError), changes: blocking ? [blocking] : [] };
    if (count <= MAX_CHANGES || !isBlocked)
      kept.push(itemsOfFile(count <= MAX_CHANGES ? file : rest, excerpt));
    isBlocked ||= rest.errors.length + rest.changes.length > 0;
  }
  return [
    ...kept.flat(),
    ...(count > MAX_CHANGES ? itemsOfFile(pastLimit('changes', MAX_CHANGES), false) : []),
  ];
}

/** An item whose finding has no line yet. */
type Draft = Omit<Item, 'source' | 'finding'> & { readonly fault: Fault | undefined };

function itemsOfFile(file: ChangedFile, excerpt: boolean): Item[] {
  const { readings, errors, changes } = file;
  const source = sourceOf(file.path);
  const drafts: Draft[] = [
    ...errors.map((fault) => ({ fault, changes: [], risk: isError(fault) ? RISK.error : RISK.unjudged })),
    ...changes.map((change) => draftOf(change, file)),
  ];
  // All are placed in one pass over the text, which gives their findings in this order.
  const faults = drafts.flatMap(({ fault }) => fault ?? []).sort(bySourceOrder);
  const findings = toFindings(source, readings[0]?.text ?? '', faults);
  // The first line of a file says nothing about a change to all of it.
  const hasOwnLine = (fault: Fault): boolean => fault.at !== FILE_START || errors.includes(fault);
  const excerpted = excerpt ? withExcerpts(findings, readings) : findings;
  const findingOf = new Map(
    faults.map((fault, index) => [fault, (hasOwnLine(fault) ? excerpted : findings)[index]]),
  );
  return drafts.map(({ fault, ...item }) => ({ source, ...item, finding: fault && findingOf.get(fault) }));
}

function draftOf(change: ChangedFile['changes'][number], { readings }: ChangedFile): Draft {
  const { rule, severity, field, hosts } = change;
  const parts = uniqueBy(partsOf(change), ({ sentence }) => withValues(sentence, String));
  const sentence = [
    ...parts
      .slice(0, MAX_SENTENCES)
      .flatMap((part, index) => (index > 0 ? [' ', ...part.sentence] : part.sentence)),
    parts.length > MAX_SENTENCES ? ' There is more.' : '',
  ];
  // A reader takes a finding to be about the host that owns the file, so any other must be named.
  const owners = readings.flatMap(({ role }) => (role.standing === 'owner' ? (role.host ?? []) : []));
  if (owners.length > 0 && hosts.length > 0 && !owners.some((owner) => hosts.includes(owner)))
    sentence.push(` This holds in ${inWords(hosts.map(({ title }) => title))}.`);

  const about = {
    at: readings.length > 0 ? (change.at ?? FILE_START) : undefined,
    field,
    hosts: hosts.map(({ name }) => name),
    message: inOwnWords(sentence),
  };
  return {
    fault: rule && severity && { code: rule, severity, ...about, ...remedyOf(change, severity === 'error') },
    sentence,
    changes: parts.map((part) => toChange({ ...part, ...shortened(part) })),
    risk: severity === 'error' ? RISK.error : riskOf(change),
    waived: severity ? undefined : waivedOf(change),
  };
}

function waivedOf({ code, rule }: Found): Waived | undefined {
  if (code === 'added' || code === 'loaded') return 'added';
  return code === 'removed' ? code : rule === 'model-changed' ? 'models' : undefined;
}

type Part = Pick<Found, 'field' | 'effect'> & Values & { readonly sentence: Sentence };

/** The change itself, and then each thing that a new file may do. */
export function partsOf(change: Found): Part[] {
  const { field, effect } = change;
  const paths = change.code === 'moved' && { before: sourceOf(change.from), after: sourceOf(change.to) };
  const abilities = 'abilities' in change ? change.abilities : [];
  return [
    { field, effect, sentence: wordChange(change), ...('kind' in change ? valuesOf(change) : paths) },
    ...abilities.map((each) => ({
      field: each.field,
      effect: each.effect,
      sentence: wordDifference(each, ['It']),
      ...valuesOf(each),
    })),
  ];
}

export function toChange({ field, effect, sentence, added, removed, before, after }: Part): Change {
  return {
    ...(field !== undefined && { field }),
    effect,
    summary: inOwnWords(sentence),
    ...(added?.length && { added }),
    ...(removed?.length && { removed }),
    ...(before !== undefined && { before }),
    ...(after !== undefined && { after }),
  };
}

/** The values cut short, in memory of their own. */
function shortened({ added, removed, before, after }: Values): Values {
  const items = (list: readonly string[] | undefined): string[] | undefined =>
    list && [...list.slice(0, MAX_KEPT_ITEMS).map(asText), ...(list.length > MAX_KEPT_ITEMS ? ['…'] : [])];
  const whole = (value: unknown): unknown =>
    typeof value === 'string' || (JSON.stringify(value)?.length ?? 0) > MAX_KEPT_LENGTH
      ? asText(value)
      : structuredClone(value);
  return { added: items(added), removed: items(removed), before: whole(before), after: whole(after) };
}
