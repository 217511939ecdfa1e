// The one comparison of two sets of capabilities. Whatever it cannot prove to add nothing counts as a change.

import { groupBy } from '../core/group-by.js';
import { type Capability, type CapabilityKind, type CapabilityOf, isOfKind } from './capability.js';
import type { Change, Difference } from './change.js';
import {
  compareCommands,
  compareHooks,
  comparePlugins,
  comparePrograms,
  compareServers,
} from './compare-programs.js';
import { compareAccess, compareDenials, comparePermissions, compareRules } from './compare-tools.js';
import {
  compareCeilings,
  compareModes,
  compareSettings,
  compareSwitches,
  compareUnknown,
  compareUnread,
} from './compare-values.js';
import { inOwnWords } from './sentence.js';

/** What a comparison of one capability finds. Its kind and place are those of the capability, unless it has its own. */
export type Found = Omit<Difference, 'kind'>;

/** One of the two sides is present. `subject` starts a sentence, as "The agent" does. */
export type Comparison<K extends CapabilityKind> = (
  before: CapabilityOf<K> | undefined,
  after: CapabilityOf<K> | undefined,
  subject: string,
) => Found[];

const COMPARISONS: { readonly [K in CapabilityKind]: Comparison<K> } = {
  tool: compareAccess,
  permission: comparePermissions,
  denial: compareDenials,
  rules: compareRules,
  switch: compareSwitches,
  ceiling: compareCeilings,
  hook: compareHooks,
  server: compareServers,
  command: compareCommands,
  plugin: comparePlugins,
  mode: compareModes,
  model: compareSettings,
  program: comparePrograms,
  setting: compareSettings,
  unknown: compareUnknown,
  unread: compareUnread,
};

export function compareCapabilities(
  before: readonly Capability[],
  after: readonly Capability[],
  subject: string,
): Difference[] {
  const [old, now] = [byId(before), byId(after)];
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((id) => {
    const [was, is] = [old.get(id), now.get(id)];
    const latest = is ?? was;
    if (!latest) return [];
    // A value that changes its shape, as from a list to a map, is not proved to narrow.
    const isReshaped = was && is && was.kind !== is.kind;
    const found = isReshaped ? compareSettings(was, is) : compareAs(latest.kind, was, is, subject);
    const field = is?.at || !was?.at ? latest.field : was.field;
    return found.map((each) => ({ kind: isReshaped ? 'setting' : latest.kind, field, at: is?.at, ...each }));
  });
}

function compareAs<K extends CapabilityKind>(
  kind: K,
  before: Capability | undefined,
  after: Capability | undefined,
  subject: string,
): Found[] {
  const [old, now] = [before, after].map((side) => (isOfKind(side, kind) ? side : undefined));
  return COMPARISONS[kind](old, now, subject);
}

/** A list may name one server twice. Each gets an ID of its own, so that neither hides behind the other. */
function byId(capabilities: readonly Capability[]): Map<string, Capability> {
  const groups = [...groupBy(capabilities, ({ id }) => id)];
  return new Map(
    groups.flatMap(([id, alike]) => alike.map((each, index) => [`${index} ${id}`, each] as const)),
  );
}

export function toChange({ field, effect, sentence, added, removed, before, after }: Difference): Change {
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
