// Turns the judgements of all the hosts that read a file into the items of a report.
import type { Difference } from '../../authority/change.js';
import { inOwnWords, type Sentence, withValues } from '../../authority/sentence.js';
import { toolOf } from '../../authority/tool-lists.js';
import { bySourceOrder, type Fault, FILE_START } from '../../core/diagnostics/fault.js';
import { inWords } from '../../core/diagnostics/wording.js';
import { groupBy } from '../../core/group-by.js';
import type { Host } from '../../hosts/host.js';
import type { Levels } from '../../rules/registry.js';
import { toFindings } from '../findings.js';
import type { FileChange } from './file.js';
import { type Judgement, judge } from './judgement.js';
import { APPROVAL, type Item, RISK, toShortChange } from './review.js';

/** No report holds more. A file of 1 MiB could otherwise give 100,000. */
export const MAX_ITEMS = 20_000;

const MAX_SENTENCES = 50;

/** An item whose finding has no line yet. */
type Draft = Item & { readonly fault: Fault | undefined };

/** Hosts of which the same is to be said share an item. */
export function toItems(change: FileChange, judgements: readonly Judgement[], levels: Levels): Item[] {
  const kept = levels['definition-added'] === 'off' ? judgements.flatMap(withAbilitiesApart) : judgements;
  const groups = groupBy(kept, ({ code, difference }) => `${code} ${wordingOf(difference)}`);
  const owner = [...change.after, ...change.before].find(({ role }) => role.standing === 'owner')?.role.host;
  const drafts = [...groups.values()]
    .slice(0, MAX_ITEMS + 1)
    .flatMap((alike) => draftOf(alike, change, owner, levels));

  // All are placed in one pass over the text, which gives their findings in this order.
  const faults = drafts.flatMap(({ fault }) => fault ?? []).sort(bySourceOrder);
  const findings = toFindings(change.source, change.after[0]?.text ?? '', faults);
  const findingOf = new Map(faults.map((fault, index) => [fault, findings[index]]));
  return drafts.map(({ fault, ...item }) => ({ ...item, finding: fault && findingOf.get(fault) }));
}

function draftOf(
  alike: readonly Judgement[],
  change: FileChange,
  owner: Host | undefined,
  levels: Levels,
): Draft | [] {
  const [first] = alike;
  if (!first) return [];
  const { code, reading, difference } = first;
  const abilities = new Map(
    alike.flatMap((each) => each.abilities ?? []).map((each) => [wordingOf(each), each]),
  );
  const differences = [difference, ...abilities.values()];
  const hosts = [...new Set(alike.flatMap((each) => each.reading.role.host ?? []))];
  const sentence = [
    ...joined(differences.slice(0, MAX_SENTENCES)),
    differences.length > MAX_SENTENCES ? ' There is more.' : '',
    inOtherHosts(hosts, owner),
  ];

  const severity = code && (levels[code] ?? 'warning');
  const at = change.after.length === 0 ? undefined : (reading.part?.at ?? difference.at ?? FILE_START);
  const about = {
    at,
    field: difference.field,
    hosts: hosts.map(({ name }) => name),
    message: inOwnWords(sentence),
  };
  return {
    source: change.source,
    fault: code && severity !== 'off' ? { code, severity, ...about, ...APPROVAL } : undefined,
    sentence,
    changes: differences.slice(0, MAX_ITEMS).map(toShortChange),
    risk: riskOf(first, differences),
  };
}

function wordingOf({ sentence }: Difference): string {
  return withValues(sentence, String);
}

function joined(differences: readonly Difference[]): Sentence {
  return differences.flatMap(({ sentence }, index) => (index > 0 ? [' ', ...sentence] : sentence));
}

/** A reader takes a finding to be about the host that owns the file, so any other must be named. */
function inOtherHosts(hosts: readonly Host[], owner: Host | undefined): string {
  if (!owner || hosts.length === 0 || hosts.includes(owner)) return '';
  return ` This holds in ${inWords(hosts.map(({ title }) => title))}.`;
}

/** Where new definitions need no review, what they may do still does. */
function withAbilitiesApart(judgement: Judgement): Judgement[] {
  const { code, reading, difference, abilities = [] } = judgement;
  if (code !== 'definition-added') return [judgement];
  // A plugin that lies in this repository is judged by its own files.
  const apart = abilities.filter(({ kind }) => kind !== 'plugin' || reading.role.home === undefined);
  return [
    { code, reading, difference },
    ...apart.map((ability) => judge(reading, { ...ability, sentence: joined([difference, ability]) })),
  ];
}

function riskOf({ code, reading, difference }: Judgement, differences: readonly Difference[]): number {
  const runsCode = differences.some((each) => letsCodeRun(each, reading.role.host));
  switch (code) {
    case undefined:
      return RISK.none;
    case 'definition-removed':
      return RISK.removal;
    case 'model-changed':
      return RISK.addition;
    // A new file is plain to see in any diff, so it ranks below a quiet edit that gives as much.
    case 'definition-added':
    case 'definition-repaired':
      return runsCode ? RISK.wider : RISK.addition;
    default:
      return runsCode ? RISK.runsCode : difference.effect === 'widens' ? RISK.wider : RISK.unproved;
  }
}

const RUNNING_KINDS: readonly Difference['kind'][] = ['hook', 'server', 'command', 'program', 'plugin'];

function letsCodeRun({ kind, added = [], removed = [], after }: Difference, host: Host | undefined): boolean {
  if (RUNNING_KINDS.includes(kind) || after === 'bypassPermissions') return true;
  if (kind === 'tool' && added.length + removed.length === 0) return true;
  // What leaves a list of denials is gained.
  const gained = kind === 'denial' || (kind === 'tool' && added.length === 0) ? removed : added;
  return gained.some((item) => host?.tools?.shell.includes(toolOf(item).replace(/:.*/s, '')));
}
